//! A small grid in words, as a drawing, and as a list to paste into a test.

use std::ops::Range;

use itertools::Itertools;

use super::units::counted;
use crate::{model::Language, puzzles::grids::grid_of};

/// More live cells than this are not listed, and a larger box around them is not drawn.
const MOST_LISTED: u64 = 24;
const MOST_ROWS: usize = 20;
const MOST_COLUMNS: usize = 72;

/// This goes on from words such as "They differ on".
pub fn describe(rows: &str) -> String {
    let grid = grid_of(rows);
    let height = grid.height();
    let is_an = height.to_string().starts_with('8') || [11, 18].contains(&height);
    let opening = format!("{} {height}×{} grid with", if is_an { "an" } else { "a" }, grid.width());
    let population = grid.population();
    if population == 0 {
        return format!("{opening} no live cells.");
    }
    let mut lines = vec![format!("{opening} {}.", counted(population, "live cell"))];
    let listed = || grid.live_cells().map(|(y, x)| format!("({y}, {x})")).join(", ");
    if population == 1 {
        lines.push(format!("It is at {}, as a row and a column from 0.", listed()));
    } else if population <= MOST_LISTED {
        lines.push(format!("Their rows and columns, from 0, are {}.", listed()));
    }
    if let Some(ys) = span_to_draw(grid.live_cells().map(|(y, _)| y), height, MOST_ROWS)
        && let Some(xs) =
            span_to_draw(grid.live_cells().map(|(_, x)| x), grid.width(), MOST_COLUMNS)
    {
        lines.push(format!("Here are rows {} and columns {}:", bounds(&ys), bounds(&xs)));
        let drawn = rows.lines().take(ys.end).skip(ys.start);
        lines.extend(drawn.map(|row| format!("    {}", &row[xs.clone()])));
    }
    lines.join("\n")
}

/// A short side is drawn whole, and of a long one only the live cells with a margin.
fn span_to_draw(
    live: impl Iterator<Item = usize>,
    side: usize,
    most: usize,
) -> Option<Range<usize>> {
    let (low, high) = live.minmax().into_option()?;
    let span = if side <= most { 0..side } else { low.saturating_sub(1)..side.min(high + 2) };
    (span.len() <= most).then_some(span)
}

fn bounds(span: &Range<usize>) -> String {
    format!("{} to {}", span.start, span.end - 1)
}

/// A scan as the argument of a Foobar function.
pub fn as_list(rows: &str, language: Language) -> String {
    let [open, close, gas, none] = match language {
        Language::Python => ["[", "]", "True", "False"],
        Language::Java => ["{", "}", "true", "false"],
    };
    let cells = |row: &str| row.chars().map(|cell| if cell == '.' { none } else { gas }).join(", ");
    let rows = rows.lines().map(|row| format!("{open}{}{close}", cells(row)));
    format!("    {open}{}{close}", rows.format(",\n     "))
}
