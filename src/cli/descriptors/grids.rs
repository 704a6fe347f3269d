//! Between a grid and its clean rows.

use advent_automata::{Grid, Options, ParseError, harness::forms::Form};
use fastrand::Rng;

use super::Reading;

pub fn read(form: &Form, text: &str, options: &Options) -> Result<Reading, ParseError> {
    let reading = Grid::read(text.as_bytes(), options)?;
    let grid = &reading.grid;
    // Most large inputs are clean, and this spares them a second copy.
    let is_cell = |byte: u8| char::from(byte) == form.live || byte == b'.';
    let is_row = |line: &[u8]| {
        let cells = line.strip_suffix(b"\n");
        cells.is_some_and(|cells| cells.iter().fold(true, |all, &byte| all & is_cell(byte)))
    };
    let pitch = grid.width() + 1;
    let is_clean = text.len() == grid.height() * pitch && text.as_bytes().chunks(pitch).all(is_row);
    let clean = (!is_clean).then(|| rows_of(form, grid));
    Ok(Reading { clean, note: reading.note(), odd_size: form.odd_size(grid) })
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

/// A square with half of its cells alive, as the site's inputs are.
pub fn soup(form: &Form, random: &mut Rng) -> String {
    let side = form.side.unwrap_or(1);
    rows_of(form, &tabulate(side, side, |_, _| random.bool()))
}
