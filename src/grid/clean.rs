//! The reader's fast path: rows of `#` (or `O`) and `.`, all with the same line end.
//!
//! Comparing 64 bytes with `#` gives a mask that already is a word of the grid. Comparing them
//! with `.` gives a second, and between them the two must cover the row. This path only says yes
//! or no: whatever it declines goes to the forgiving reader, which can say why.

use fearless_simd::{prelude::*, u8x64};

use super::Grid;
use crate::{
    SimdLevel,
    simd::{dispatch, inlined},
};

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
    let width = memchr::memchr2(b'\n', b'\r', text).unwrap_or(length);
    let end: &[u8] = if text.get(width) == Some(&b'\r') { b"\r\n" } else { b"\n" };
    let pitch = width + end.len();
    let height = (length + end.len()) / pitch;
    if width == 0 || height * pitch != length + end.len() || height.max(width) > Grid::MAX_SIDE {
        return None;
    }
    let ends_right =
        |y: usize| text[y * pitch - end.len()] == end[0] && text[y * pitch - 1] == b'\n';
    if !(1..height).all(ends_right) {
        return None;
    }

    let live = memchr::memchr2(b'#', b'O', text).map_or(b'#', |at| text[at]);
    let mut grid = Grid::blank(height, width);
    let mut fill = inlined!(|stride: usize| {
        let spare = 64 * stride - width;
        let mut rows = grid.words.chunks_exact_mut(stride);
        let (mut at, mut strays) = (0, 0);
        // The same call twice, but for all rows except the last few the compiler sees that they fit.
        while let Some(line) = text.get(at..at + 64 * stride)
            && let Some(row) = rows.next()
        {
            strays |= fill_row(simd, row, line, 0, live, spare);
            at += pitch;
        }
        for row in rows {
            strays |= fill_row(simd, row, text, at, live, spare);
            at += pitch;
        }
        strays
    });
    // For the puzzles' sizes, the compiler then knows the words in a row.
    let strays = match width.div_ceil(64) {
        1 => fill(1),
        2 => fill(2),
        stride => fill(stride),
    };
    (strays == 0).then_some(grid)
}

/// Fills `row` from the text at `at`, and returns a bit for each byte that is no cell.
#[inline(always)]
fn fill_row<S: Simd>(
    simd: S,
    row: &mut [u64],
    text: &[u8],
    at: usize,
    live: u8,
    spare: usize,
) -> u64 {
    let (mut strays, last) = (0, row.len() - 1);
    for (i, word) in row.iter_mut().enumerate() {
        // Near the end of the text, which has 64 bytes or more, it looks at the last 64 and shifts.
        let (at, inside) = (at + 64 * i, if i == last { u64::MAX >> spare } else { u64::MAX });
        let from = at.min(text.len() - 64);
        let bytes = u8x64::from_slice(simd, &text[from..from + 64]);
        *word = bytes.simd_eq(live).to_bitmask() >> (at - from) & inside;
        strays |= !(*word | bytes.simd_eq(b'.').to_bitmask() >> (at - from)) & inside;
    }
    strays
}
