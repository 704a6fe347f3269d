//! Grids for a terminal.

use std::{
    io::{self, Write},
    ops::RangeInclusive,
};

use advent_automata::{Grid, LimitError, cubes::Slices, nebula::GasMap};
use harness::past_the_limit;
use itertools::{Itertools, iproduct};

use super::canvas::Size;

/// The most cubes that [`slices`] may have to print.
const MAX_CUBES: u64 = 1 << 28;

/// Returns the zoom at which [`half_blocks`] fits in `window` characters. At zoom 3, a dot stands for 3×3
/// lights.
pub fn zoom_to_fit(grid: &Grid, window: Size) -> usize {
    grid.width().div_ceil(window.width.max(1)).max(grid.height().div_ceil(2 * window.height.max(1)))
}

/// Draws a grid as lines of text, in which each character is two dots, one above the other. A dot stands
/// for `zoom`×`zoom` lights, and is on if any of them is.
pub fn half_blocks(grid: &Grid, zoom: usize) -> Vec<String> {
    let dot = |y: usize, x: usize| {
        iproduct!(0..zoom, 0..zoom).any(|(dy, dx)| grid.get(y * zoom + dy, x * zoom + dx))
    };
    let block = |y: usize, x: usize| {
        [' ', '▀', '▄', '█'][usize::from(dot(2 * y, x)) + 2 * usize::from(dot(2 * y + 1, x))]
    };
    (0..grid.height().div_ceil(2 * zoom))
        .map(|y| (0..grid.width().div_ceil(zoom)).map(|x| block(y, x)).collect())
        .collect()
}

pub fn check_slices(start: &Grid, dims: u64, steps: u64) -> Result<(), LimitError> {
    let sides =
        [start.height() as u64, start.width() as u64].into_iter().chain((2..dims).map(|_| 1));
    let grown = sides.map(|side| steps.saturating_mul(2).saturating_add(side));
    if grown.fold(1, u64::saturating_mul) > MAX_CUBES {
        let job = format_args!("printing {steps} steps in {dims} dimensions");
        return Err(past_the_limit(job, format_args!("they may reach at most {MAX_CUBES} cubes")));
    }
    Ok(())
}

/// Writes the smallest box around the active cubes, slice by slice. The top left of the starting grid is x
/// = y = 0.
#[expect(clippy::cast_possible_wrap, reason = "`check_slices` keeps sides short")]
pub fn slices(out: &mut dyn Write, slices: &Slices, dims: u64) -> io::Result<()> {
    let margin = slices.margin() as i64;
    let has_w = dims > 3;
    let slice = |z: i64, w: i64| slices.get(&[z, w][..=usize::from(has_w)]);
    let mut reach = 0;
    let mut low = [usize::MAX; 2];
    let mut high = [0; 2];
    // The other slices are mirror images of these.
    for (z, w) in iproduct!(0..=margin, 0..=margin).filter(|&(z, w)| w == 0 || (has_w && w <= z)) {
        for (y, x) in slice(z, w).into_iter().flat_map(Grid::live_cells) {
            reach = reach.max(z);
            low = [y.min(low[0]), x.min(low[1])];
            high = [y.max(high[0]), x.max(high[1])];
        }
    }
    let [ys, xs] = [0, 1].map(|axis| low[axis]..=high[axis]);
    if ys.is_empty() {
        return writeln!(out, "No cube is active.");
    }
    let range = |range: &RangeInclusive<usize>| {
        format!("{}..{}", *range.start() as i64 - margin, *range.end() as i64 - margin)
    };
    let ws = if has_w { -reach..=reach } else { 0..=0 };
    for (position, (w, z)) in iproduct!(ws, -reach..=reach).enumerate() {
        let gap = if position > 0 { "\n" } else { "" };
        let and_w = if has_w { format!(", w={w}") } else { String::new() };
        writeln!(out, "{gap}z={z}{and_w} (x={}, y={})", range(&xs), range(&ys))?;
        let cubes = slice(z, w);
        for y in ys.clone() {
            let row = xs
                .clone()
                .map(|x| if cubes.is_some_and(|cubes| cubes.get(y, x)) { '#' } else { '.' });
            writeln!(out, "{}", row.collect::<String>())?;
        }
    }
    Ok(())
}

pub fn gas_map(out: &mut dyn Write, map: &GasMap) -> io::Result<()> {
    for row in map.rows() {
        // Two characters make a square, where a narrow terminal has room for them.
        let width = if row.len() <= 40 { 2 } else { 1 };
        let shades = row.iter().map(|count| match map.share(count) {
            ..=0.0 => "·",
            1.0.. => "█",
            share if share < 1.0 / 3.0 => "░",
            share if share < 2.0 / 3.0 => "▒",
            _ => "▓",
        });
        writeln!(out, "{}", shades.map(|shade| shade.repeat(width)).format(""))?;
    }
    writeln!(out, "\nPrevious states: {}", map.total())?;
    writeln!(out, "With gas in a cell: · none  ░ under 1/3  ▒ under 2/3  ▓ more  █ all")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_blocks_fit_the_window() {
        let grid: Grid = "##..\n#.#.\n...#".parse().unwrap();
        let fitted = |width, height| half_blocks(&grid, zoom_to_fit(&grid, Size { width, height }));
        assert_eq!(fitted(80, 24), ["█▀▄ ", "   ▀"]);
        assert_eq!(fitted(3, 24), ["▀█"]);
        assert_eq!(fitted(0, 0), ["▀"]);
    }
}
