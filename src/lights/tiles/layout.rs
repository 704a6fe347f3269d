//! Where each tile lies in the yard, and which tiles have any light on.

use std::ops::Range;

use super::{HALO, HEIGHT, WIDTH};
use crate::{
    Grid,
    lights::{Corners, step::Shape},
};

/// A tile's extent along one side of the yard.
#[derive(Clone)]
pub(super) struct Span {
    pub start: usize,
    pub length: usize,
    /// The part that is not halo, counted from `start`. There is no halo at a wall.
    pub own: Range<usize>,
}

/// Spans of `length` that cover `side`, each overlapping the next by both their halos.
fn spans(side: usize, length: usize) -> Vec<Span> {
    let pitch = length - 2 * HALO;
    let last = side.saturating_sub(length).div_ceil(pitch);
    let span = |i: usize| {
        let length = length.min(side - i * pitch);
        let own = if i == 0 { 0 } else { HALO }..if i == last { length } else { length - HALO };
        Span { start: i * pitch, length, own }
    };
    (0..=last).map(span).collect()
}

pub(in crate::lights) struct Layout {
    corners: Corners,
    pub(super) rows: Vec<Span>,
    pub(super) columns: Vec<Span>,
    /// For each tile, in reading order, whether it may have a light on.
    pub(super) is_lit: Vec<bool>,
}

impl Layout {
    /// `None` as soon as the lit tiles are more than `are_few` allows.
    pub fn sparse(grid: &Grid, corners: Corners, are_few: impl Fn(usize) -> bool) -> Option<Self> {
        let (rows, columns) = (spans(grid.height(), HEIGHT), spans(grid.width(), WIDTH));
        let (mut layout, mut lit) = (Self { corners, rows, columns, is_lit: Vec::new() }, 0);
        for (y, rows) in layout.rows.iter().enumerate() {
            let mut any: Vec<u64> = grid.row(rows.start).to_vec();
            for row in rows.start + 1..rows.start + rows.length {
                any.iter_mut().zip(grid.row(row)).for_each(|(any, word)| *any |= word);
            }
            for (x, columns) in layout.columns.iter().enumerate() {
                let has_light = (0..WIDTH).step_by(64).any(|x| bits(&any, columns.start + x) != 0);
                let is_lit = has_light || layout.shape(y, x).stuck != [[false; 2]; 2];
                layout.is_lit.push(is_lit);
                lit += usize::from(is_lit);
            }
            if !are_few(lit) {
                return None;
            }
        }
        Some(layout)
    }

    pub(super) fn shape(&self, y: usize, x: usize) -> Shape {
        let is_stuck = self.corners == Corners::Stuck;
        let sides = [x == 0, x + 1 == self.columns.len()];
        let stuck =
            [y == 0, y + 1 == self.rows.len()].map(|end| sides.map(|side| is_stuck && end && side));
        Shape { height: self.rows[y].length, width: self.columns[x].length, stuck }
    }
}

/// The 64 cells of a row from column `x` on.
fn bits(row: &[u64], x: usize) -> u64 {
    let word = |i: usize| row.get(x / 64 + i).copied().unwrap_or(0);
    word(0) >> (x % 64) | word(1) << 1 << (63 - x % 64)
}

/// A copy of one tile's part of `grid`. A tile that is narrower than its words ends at the wall.
pub(super) fn cut(grid: &Grid, rows: &Span, columns: &Span) -> Grid {
    let mut part = Grid::blank(rows.length, columns.length);
    for y in 0..rows.length {
        for (word, x) in part.row_mut(y).iter_mut().zip((columns.start..).step_by(64)) {
            *word = bits(grid.row(rows.start + y), x);
        }
    }
    part
}

/// Turns on in `grid` the lights of a part that [`cut`] would give.
pub(super) fn paste(grid: &mut Grid, rows: &Span, columns: &Span, part: &Grid) {
    for y in 0..rows.length {
        let row = grid.row_mut(rows.start + y);
        for (&word, x) in part.row(y).iter().zip((columns.start..).step_by(64)) {
            row[x / 64] |= word << (x % 64);
            if let Some(next) = row.get_mut(x / 64 + 1) {
                *next |= word >> 1 >> (63 - x % 64);
            }
        }
    }
}
