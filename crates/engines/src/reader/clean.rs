//! The reader's fast path: rows of `#` (or `O`) and `.`, all with the same line end.
//!
//! Comparing 64 bytes with `#` gives a mask that already is a word of the grid. Comparing them
//! with `.` gives a second, and between them the two must cover the row. This path only says yes
//! or no: whatever it declines goes to the forgiving reader, which can say why.

use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::Grid;
use crate::{SimdLevel, simd::dispatch};

pub(super) fn read(bytes: &[u8], simd: SimdLevel) -> Option<Grid> {
    dispatch!(simd.level, simd => read_with(simd, bytes))
}

#[inline(always)]
fn read_with<S: Simd>(simd: S, bytes: &[u8]) -> Option<Grid> {
    // A flood of blank lines is left to the forgiving reader, which counts them faster.
    let line_ends = bytes.iter().rev().take(64).position(|byte| !matches!(byte, b'\r' | b'\n'))?;
    let length = bytes.len() - line_ends;
    let mut padded = [b'\n'; 64];
    let text = if bytes.len() >= 64 {
        bytes
    } else {
        padded[..bytes.len()].copy_from_slice(bytes);
        &padded
    };
    let width = find_either(simd, text, [b'\n', b'\r']).unwrap_or(length);
    let end: &[u8] = if text.get(width) == Some(&b'\r') { b"\r\n" } else { b"\n" };
    let pitch = width + end.len();
    let height = (length + end.len()) / pitch;
    if width == 0 || height * pitch != length + end.len() || height.max(width) > Grid::MAX_SIDE {
        return None;
    }
    let starts_with_end = |line: &[u8]| line[0] == end[0] && line[end.len() - 1] == b'\n';
    if !text[width..length].chunks_exact(pitch).all(starts_with_end) {
        return None;
    }

    let live = find_either(simd, text, [b'#', b'O']).map_or(b'#', |at| text[at]);
    let mut grid = Grid::blank(height, width);
    let is_clean = match width {
        ..=64 => fill_narrow(simd, &mut grid, text, pitch, live),
        // For the puzzle's yard, the compiler then knows the words in a row.
        65..=128 => fill_wide(simd, &mut grid, 2, text, pitch, live),
        _ => fill_wide(simd, &mut grid, width.div_ceil(64), text, pitch, live),
    };
    is_clean.then_some(grid)
}

/// Finds the first of two bytes in a text of 64 bytes or more. The first call of `memchr` would take
/// longer than reading a puzzle's grid, since it chooses its instructions anew and has pages of its own.
#[inline(always)]
fn find_either<S: Simd>(simd: S, text: &[u8], [one, other]: [u8; 2]) -> Option<usize> {
    for start in (0..text.len()).step_by(64) {
        let from = start.min(text.len() - 64);
        let bytes = u8x64::from_slice(simd, &text[from..from + 64]);
        let found = (bytes.simd_eq(one) | bytes.simd_eq(other)).to_bitmask();
        if found != 0 {
            return Some(from + found.trailing_zeros() as usize);
        }
    }
    None
}

/// Reads rows of up to 64 cells, and returns whether they held nothing else.
#[inline(always)]
fn fill_narrow<S: Simd>(simd: S, grid: &mut Grid, text: &[u8], pitch: usize, live: u8) -> bool {
    let inside = u64::MAX >> (64 - grid.width());
    let mut strays = 0;
    for (y, word) in grid.words_mut().iter_mut().enumerate() {
        // Near the end of the text, which has 64 bytes or more, it looks at the last 64 and shifts.
        let from = (y * pitch).min(text.len() - 64);
        let shift = y * pitch - from;
        let bytes = u8x64::from_slice(simd, &text[from..from + 64]);
        *word = bytes.simd_eq(live).to_bitmask() >> shift & inside;
        strays |= !(*word | bytes.simd_eq(b'.').to_bitmask() >> shift) & inside;
    }
    strays == 0
}

/// Does the same as [`fill_narrow`] for longer rows, of `stride` words each.
#[inline(always)]
fn fill_wide<S: Simd>(
    simd: S,
    grid: &mut Grid,
    stride: usize,
    text: &[u8],
    pitch: usize,
    live: u8,
) -> bool {
    let width = grid.width();
    let mut are_cells = mask8x64::splat(simd, true);
    for (y, row) in grid.words_mut().chunks_exact_mut(stride).enumerate() {
        let line = &text[y * pitch..][..width];
        for (i, word) in row.iter_mut().enumerate() {
            // The last word looks at the row's last 64 bytes, and shifts.
            let from = (64 * i).min(width - 64);
            let bytes = u8x64::from_slice(simd, &line[from..from + 64]);
            are_cells &= bytes.simd_eq(live) | bytes.simd_eq(b'.');
            *word = bytes.simd_eq(live).to_bitmask() >> (64 * i - from);
        }
    }
    are_cells.all_true()
}
