//! The reader's fast path: rows of `#` (or `O`) and `.`, all with the same line end.
//!
//! Comparing 64 bytes with `#` gives a mask that already is a word of the grid. Comparing them
//! with `.` gives a second, and between them the two must cover the row. This path only says yes
//! or no: whatever it declines goes to the forgiving reader, which can say why.

use fearless_simd::{prelude::*, u8x64};

use super::Grid;
use crate::{SimdLevel, simd::dispatch};

pub(super) fn read(bytes: &[u8], simd: SimdLevel) -> Option<Grid> {
    dispatch!(simd.level, simd => read_with(simd, bytes))
}

#[inline(always)]
fn read_with<S: Simd>(simd: S, bytes: &[u8]) -> Option<Grid> {
    let length = bytes.iter().rposition(|byte| !matches!(byte, b'\r' | b'\n'))? + 1;
    let mut padded = [b'\n'; 64];
    let text = if bytes.len() >= 64 {
        bytes
    } else {
        padded[..bytes.len()].copy_from_slice(bytes);
        &padded
    };
    let width = first_line(simd, text).min(length);
    let end: &[u8] = if text.get(width) == Some(&b'\r') { b"\r\n" } else { b"\n" };
    let pitch = width + end.len();
    let height = (length + end.len()) / pitch;
    if width == 0 || height * pitch != length + end.len() || height.max(width) > Grid::MAX_SIDE {
        return None;
    }
    let mut grid = Grid::blank(height, width);
    for live in [b'#', b'O'] {
        // The same call, but for the puzzles' sizes the compiler knows the words in a row.
        let is_clean = match width.div_ceil(64) {
            1 => fill(simd, &mut grid, 1, text, end, live),
            2 => fill(simd, &mut grid, 2, text, end, live),
            stride => fill(simd, &mut grid, stride, text, end, live),
        };
        if is_clean {
            return Some(grid);
        }
    }
    None
}

#[inline(always)]
fn first_line<S: Simd>(simd: S, text: &[u8]) -> usize {
    for at in (0..text.len()).step_by(64) {
        let [feeds, returns] = find(simd, text, at, [b'\n', b'\r']);
        if feeds | returns != 0 {
            return at + (feeds | returns).trailing_zeros() as usize;
        }
    }
    text.len()
}

#[inline(always)]
fn fill<S: Simd>(
    simd: S,
    grid: &mut Grid,
    stride: usize,
    text: &[u8],
    end: &[u8],
    live: u8,
) -> bool {
    let (width, pitch) = (grid.width, grid.width + end.len());
    let in_last_word = u64::MAX >> (64 * stride - width);
    let (first, last_row) = (end[0], pitch * (grid.height - 1));
    let mut at = 0;
    for row in grid.words.chunks_exact_mut(stride) {
        // The same call, but for all rows except the last few the compiler sees that they fit.
        let strays = match text.get(at..at + 64 * stride) {
            Some(line) => fill_row(simd, row, line, 0, live, in_last_word),
            None => fill_row(simd, row, text, at, live, in_last_word),
        };
        if strays != 0
            || (at < last_row && (text[at + width] != first || text[at + pitch - 1] != b'\n'))
        {
            return false;
        }
        at += pitch;
    }
    true
}

/// Fills `row` from the text at `at`, and returns a bit for each byte that is no cell.
#[inline(always)]
fn fill_row<S: Simd>(
    simd: S,
    row: &mut [u64],
    text: &[u8],
    at: usize,
    live: u8,
    in_last_word: u64,
) -> u64 {
    let (mut strays, last) = (0, row.len() - 1);
    for (i, word) in row.iter_mut().enumerate() {
        let inside = if i == last { in_last_word } else { u64::MAX };
        let [alive, dead] = find(simd, text, at + 64 * i, [live, b'.']);
        *word = alive & inside;
        strays |= !(alive | dead) & inside;
    }
    strays
}

/// Where each of two bytes occurs among the 64 from `at`. Near the end of the text, which has 64
/// or more, it looks at the last 64 and shifts.
#[inline(always)]
fn find<S: Simd>(simd: S, text: &[u8], at: usize, [a, b]: [u8; 2]) -> [u64; 2] {
    let from = at.min(text.len() - 64);
    let bytes = u8x64::from_slice(simd, &text[from..from + 64]);
    [bytes.simd_eq(a).to_bitmask() >> (at - from), bytes.simd_eq(b).to_bitmask() >> (at - from)]
}
