//! Between a grid and its clean rows.

use advent_automata::{Grid, harness::forms::Form};
use fastrand::Rng;

/// Whether the text that `grid` was read from is its clean rows already. Most large inputs are, and
/// this spares them a second copy.
pub fn is_clean(form: &Form, text: &str, grid: &Grid) -> bool {
    let is_cell = |byte: u8| char::from(byte) == form.live || byte == b'.';
    let is_row = |line: &[u8]| {
        let cells = line.strip_suffix(b"\n");
        // Unlike `all`, a fold has no early exit, and so is vectorised.
        cells.is_some_and(|cells| cells.iter().fold(true, |all, &byte| all & is_cell(byte)))
    };
    let pitch = grid.width() + 1;
    text.len() == grid.height() * pitch && text.as_bytes().chunks(pitch).all(is_row)
}

pub fn rows_of(form: &Form, grid: &Grid) -> String {
    grid.drawn_with(form.live).to_string()
}

pub fn grid_of(rows: &str) -> Grid {
    rows.parse().expect("clean rows are a grid")
}

/// For sizes that some grid already has, or that a puzzle sets.
pub fn tabulate(height: usize, width: usize, alive: impl FnMut(usize, usize) -> bool) -> Grid {
    Grid::from_fn(height, width, alive).expect("the size is within the limits")
}

/// Half of its cells are alive, as in the site's inputs.
pub fn soup(height: usize, width: usize, random: &mut Rng) -> Grid {
    tabulate(height, width, |_, _| random.bool())
}

/// Blocks and beehives. They last under rules by which a soup dies out.
pub fn still_lifes(height: usize, width: usize) -> Grid {
    const TILE: [&[u8; 8]; 8] = [
        b"##......",
        b"##......",
        b"........",
        b"........",
        b"...##...",
        b"..#..#..",
        b"...##...",
        b"........",
    ];
    tabulate(height, width, |y, x| TILE[y % 8][x % 8] == b'#')
}
