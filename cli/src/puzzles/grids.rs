//! Between a grid and its clean rows.

use advent_automata::Grid;
use fastrand::Rng;
use harness::Form;

/// The height and width of a text that is clean rows, as most large inputs are.
pub fn size_if_clean(form: &Form, text: &[u8]) -> Option<(usize, usize)> {
    let live = u8::try_from(form.live).ok()?;
    let width = memchr::memchr(b'\n', text)?;
    let height = text.len() / (width + 1);
    let count = |cell: u8, line: &[u8]| memchr::memchr_iter(cell, line).count();
    let is_row = |line: &[u8]| {
        line.get(width) == Some(&b'\n') && count(live, line) + count(b'.', line) == width
    };
    let is_within_limits = width > 0 && height.max(width) <= Grid::MAX_SIDE;
    (is_within_limits && text.chunks(width + 1).all(is_row)).then_some((height, width))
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
