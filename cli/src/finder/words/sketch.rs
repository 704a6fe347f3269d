//! A small grid in words, as a drawing, and as a list to paste into a test.

use std::ops::Range;

use itertools::Itertools;

use crate::{
    finder::inputs::{Slice, grids::grid_of},
    model::Language,
    report::units::counted,
};

/// The most live cells that are listed by position. The next two constants limit the area that is drawn.
const MOST_LISTED: u64 = 24;
const MOST_ROWS: usize = 20;
const MOST_COLUMNS: usize = 72;

/// Describes a grid, starting as in "a 5×5 grid with 3 live cells", to follow words such as "They differ on".
/// Any `next_step` is drawn beside the grid.
pub fn describe(rows: &str, next_step: &[Slice]) -> String {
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
        let window = format!("Here are rows {} and columns {}", bounds(&ys), bounds(&xs));
        let mut pictures = vec![cut_out(rows, &ys, &xs, 0)];
        if next_step.is_empty() {
            lines.push(format!("{window}:"));
        } else {
            let names = next_step.iter().filter_map(|slice| slice.name).join(" and at ");
            let place = if names.is_empty() { String::new() } else { format!(", at {names}") };
            lines.push(format!("{window}, and what one step should make of them{place}:"));
            pictures
                .extend(next_step.iter().map(|slice| cut_out(&slice.rows, &ys, &xs, slice.margin)));
        }
        lines.extend(side_by_side(&pictures));
    }
    lines.join("\n")
}

/// Draws pictures of one size, side by side as far as they fit.
pub fn gallery(pictures: &[String]) -> String {
    let width = pictures[0].find('\n').unwrap_or_default();
    let shelf = |pictures: &[String]| {
        let line = |y| pictures.iter().filter_map(|rows| rows.lines().nth(y)).join("   ");
        (0..pictures[0].lines().count()).map(|y| format!("    {}", line(y))).join("\n")
    };
    pictures.chunks((MOST_COLUMNS / (width + 3)).max(1)).map(shelf).join("\n\n")
}

/// Cuts the input's rows `ys` and columns `xs` out of a picture, with `margin` more cells on each side. The
/// picture itself reaches `margin` cells beyond the input.
fn cut_out<'a>(rows: &'a str, ys: &Range<usize>, xs: &Range<usize>, margin: usize) -> Vec<&'a str> {
    let drawn = rows.lines().take(ys.end + 2 * margin).skip(ys.start);
    drawn.map(|row| &row[xs.start..xs.end + 2 * margin]).collect()
}

/// Draws pictures side by side, centred on one line, with an arrow after the first.
fn side_by_side(pictures: &[Vec<&str>]) -> Vec<String> {
    let height = pictures.iter().map(Vec::len).max().unwrap_or(0);
    let line = |y: usize| {
        let mut line = String::new();
        for (position, picture) in pictures.iter().enumerate() {
            let row = y.checked_sub((height - picture.len()) / 2).and_then(|y| picture.get(y));
            line += if position == 1 && y == height / 2 { " -> " } else { "    " };
            line += &row.map_or_else(|| " ".repeat(picture[0].len()), ToString::to_string);
        }
        line
    };
    (0..height).map(line).collect()
}

/// Returns the rows or columns to draw: all of a short side, or else those with live cells and a margin.
/// Returns `None` if there are no live cells, or if that is more than `most`.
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

/// Writes a scan as the argument of a Foobar function.
pub fn as_list(rows: &str, language: Language) -> String {
    let [open, close, gas, none] = match language {
        Language::Python => ["[", "]", "True", "False"],
        Language::Java => ["{", "}", "true", "false"],
    };
    let cells = |row: &str| row.chars().map(|cell| if cell == '.' { none } else { gas }).join(", ");
    let rows = rows.lines().map(|row| format!("{open}{}{close}", cells(row)));
    format!("    {open}{}{close}", rows.format(",\n     "))
}
