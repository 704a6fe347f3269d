//! The reader's fast path: rows of `#` (or `O`) and `.`, all with the same line end.
//!
//! Comparing 64 bytes with `#` gives a mask that already is a word of the grid. Comparing them
//! with `.` gives a second, and between them the two must cover the row. This path only says yes
//! or no: whatever it declines goes to the forgiving reader, which can say why.

use fearless_simd::{dispatch, prelude::*, u8x64};

use super::Grid;
use crate::SimdLevel;

pub(super) fn read(bytes: &[u8], simd: SimdLevel) -> Option<Grid> {
    dispatch!(simd.level, simd => read_with(simd, bytes))
}

#[inline(always)]
fn read_with<S: Simd>(simd: S, bytes: &[u8]) -> Option<Grid> {
    let length = bytes.iter().rposition(|byte| !matches!(byte, b'\r' | b'\n'))? + 1;
    let text = &bytes[..length];
    let width = first_line(simd, text)?;
    let end: &[u8] = if text.get(width) == Some(&b'\r') { b"\r\n" } else { b"\n" };
    let pitch = width + end.len();
    let height = (length + end.len()) / pitch;
    if width == 0 || height * pitch != length + end.len() || height.max(width) > Grid::MAX_SIDE {
        return None;
    }
    let mut grid = Grid::blank(height, width);
    for live in [b'#', b'O'] {
        if fill(simd, &mut grid, text, end, live) {
            return Some(grid);
        }
    }
    None
}

/// The length of the first line, if it is short enough to be a row.
#[inline(always)]
fn first_line<S: Simd>(simd: S, text: &[u8]) -> Option<usize> {
    for at in (0..=Grid::MAX_SIDE).step_by(64) {
        // Padding makes the end of the text a line end too.
        let bytes = load(simd, text, at);
        let ends = (bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r')).to_bitmask();
        if ends != 0 {
            return Some(at + ends.trailing_zeros() as usize);
        }
    }
    None
}

#[inline(always)]
fn fill<S: Simd>(simd: S, grid: &mut Grid, text: &[u8], end: &[u8], live: u8) -> bool {
    let (width, stride) = (grid.width, grid.width.div_ceil(64));
    let in_last_word = u64::MAX >> (64 * stride - width);
    let mut at = 0;
    for row in grid.words.chunks_exact_mut(stride) {
        let mut strays = 0;
        for (i, word) in row.iter_mut().enumerate() {
            let inside = if i + 1 == stride { in_last_word } else { u64::MAX };
            let bytes = load(simd, text, at + 64 * i);
            *word = bytes.simd_eq(live).to_bitmask() & inside;
            strays |= !(*word | bytes.simd_eq(b'.').to_bitmask()) & inside;
        }
        at += width + end.len();
        let ended = at > text.len() || (text[at - end.len()] == end[0] && text[at - 1] == b'\n');
        if strays != 0 || !ended {
            return false;
        }
    }
    true
}

/// The 64 bytes from `at`, with line feeds past the end.
#[inline(always)]
fn load<S: Simd>(simd: S, text: &[u8], at: usize) -> u8x64<S> {
    if let Some(bytes) = text.get(at..at + 64) {
        return u8x64::from_slice(simd, bytes);
    }
    let mut padded = [b'\n'; 64];
    padded[..text.len() - at].copy_from_slice(&text[at..]);
    u8x64::simd_from(simd, padded)
}
