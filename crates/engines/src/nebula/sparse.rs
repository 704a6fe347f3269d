//! Counts by following only the possible columns, for as long as they are few.
//!
//! Gas rules out most of the past: of the 1,024 columns of a Foobar scan, some 60 stay possible.
//! A *path* is a possible old column, in the high half of a word, with as much of a new column as
//! has been chosen in the low half. A cell with gas leaves no choice, so a whole run of them is
//! done in registers. A cell without may fork a path, and a vector compress packs the survivors.
//! Counts move only at the column's end.

use std::mem;

use fearless_simd::prelude::*;

use crate::simd::Vector;

pub(super) struct Sparse {
    height: usize,
    /// The columns whose count is not zero, if they are known.
    possible: Option<Vec<u32>>,
    /// The counts for the next column. All are zero between columns.
    next: Vec<u64>,
    paths: Vec<u64>,
    spare: Vec<u64>,
}

impl Sparse {
    pub fn new(height: usize) -> Self {
        Self { height, possible: None, next: Vec::new(), paths: Vec::new(), spare: Vec::new() }
    }

    /// Returns the most paths worth following. Past about this many, a sweep over all profiles is cheaper.
    fn most_paths(&self) -> usize {
        4 << self.height
    }

    /// Takes `counts` across one column of the scan and returns the union of their bits, or
    /// leaves them as they are if there are too many paths.
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "a path's halves are columns")]
    pub fn advance<V: Vector>(
        &mut self,
        simd: V::Simd,
        counts: &mut Vec<u64>,
        gas: u32,
    ) -> Option<u64> {
        let mut possible = self.possible.take().unwrap_or_else(|| nonzero(counts));
        let length = self.follow::<V>(simd, &possible, gas)?;
        self.next.resize(counts.len(), 0);
        let (next, firsts, mut found, mut bits) = (&mut self.next[..], &mut self.spare[..], 0, 0);
        for &path in &self.paths[..length] {
            let count = &mut next[path as u32 as usize];
            // The path is always written, but kept only if it is its column's first, so no branch can be
            // mispredicted.
            firsts[found] = path;
            found += usize::from(*count == 0);
            *count += counts[(path >> 32) as usize];
            bits |= *count;
        }
        for &old in &possible {
            counts[old as usize] = 0;
        }
        mem::swap(counts, &mut self.next);
        possible.clear();
        possible.extend(self.spare[..found].iter().map(|&path| path as u32));
        self.possible = Some(possible);
        Some(bits)
    }

    /// Puts every whole path from the `possible` columns in `paths`, and returns their number.
    #[inline(always)]
    fn follow<V: Vector>(&mut self, simd: V::Simd, possible: &[u32], gas: u32) -> Option<usize> {
        let (height, mut length) = (self.height, 2 * possible.len());
        // On average a cell with gas halves the paths, and one without makes three of two.
        let empty_cells = (!gas << (32 - height)).count_ones();
        if (length as u64 * 3_u64.pow(empty_cells)) >> height > self.most_paths() as u64 / 2 {
            return None;
        }
        make_room(&mut self.paths, length + V::LEN);
        for (pair, &old) in self.paths.as_chunks_mut().0.iter_mut().zip(possible) {
            *pair = [u64::from(old) << 32, u64::from(old) << 32 | 1 << height];
        }
        // Row 0 is the highest bit, so `left` is also the bit of the last cell chosen.
        let mut left = height;
        while left > 0 {
            let run = (gas << (32 - left)).leading_ones() as usize;
            make_room(&mut self.spare, 2 * length + 2 * V::LEN);
            length = extend::<V>(simd, &self.paths, length, &mut self.spare, left, run);
            if length > self.most_paths() {
                return None;
            }
            mem::swap(&mut self.paths, &mut self.spare);
            left = left.saturating_sub(run + 1);
        }
        make_room(&mut self.spare, length);
        Some(length)
    }
}

#[inline(always)]
fn make_room(words: &mut Vec<u64>, length: usize) {
    if words.len() < length {
        words.resize(length, 0);
    }
}

fn nonzero(counts: &[u64]) -> Vec<u32> {
    let (mut columns, mut found) = (vec![0; counts.len()], 0);
    for (column, &count) in (0..).zip(counts) {
        columns[found] = column;
        found += usize::from(count != 0);
    }
    columns.truncate(found);
    columns
}

/// Takes the first `length` paths through `run` cells with gas and then, unless that was all that
/// was `left`, one without. Returns how many paths that puts in `to`.
#[inline(always)]
fn extend<V: Vector>(
    simd: V::Simd,
    paths: &[u64],
    length: usize,
    to: &mut [u64],
    left: usize,
    run: usize,
) -> usize {
    // The bits of the new cells that this chooses. `empty` is 0 if the run ends the column.
    let last_of_run = 1_u64 << (left - run);
    let (gassy, empty) = ((1 << left) - last_of_run, last_of_run >> 1);
    let mut filled = 0;
    for start in (0..length).step_by(V::LEN) {
        let mut path = V::from_slice(simd, &paths[start..start + V::LEN]);
        // 1. Line up each block's two old cells with the new cell that completes the block.
        let (old, old_above) = (path >> 32, path >> 33);
        let (either_old, both_old) = (old | old_above, old & old_above);

        // 2. A block with gas needs exactly one cell, so the new one is set if no other is.
        for bit in (left - run..left).rev() {
            path |= !(either_old | (path >> 1)) & (1 << bit);
        }

        // 3. Drop the paths in which such a block had two already, and the lanes past the end.
        let new_above = path >> 1;
        let (some, several) = (either_old | new_above, both_old | (either_old & new_above));
        let is_a_path = V::lane_numbers(simd).simd_lt((length - start) as u64);
        let fits = (several & gassy).simd_eq(0) & is_a_path;
        if empty == 0 {
            filled += keep(path, fits, &mut to[filled..]);
            continue;
        }

        // 4. A block without gas may have any number but one. Its new cell may be clear unless the
        //    others hold exactly one, and may be set unless they hold none.
        filled += keep(path, fits & (some & !several & empty).simd_eq(0), &mut to[filled..]);
        filled += keep(path | empty, fits & (some & empty).simd_ne(0), &mut to[filled..]);
    }
    filled
}

#[inline(always)]
fn keep<V: Vector>(paths: V, fits: V::Mask, to: &mut [u64]) -> usize {
    let kept = fits.to_bitmask();
    if const { V::LEN == 2 } {
        // Two plain stores are quicker than a shuffle, which SSE2 does not even have.
        to[0] = paths[0];
        to[usize::from(kept & 1 == 1)] = paths[1];
        return usize::from(kept & 1 == 1) + usize::from(kept >= 2);
    }
    paths.compress(fits).store_slice(&mut to[..V::LEN]);
    kept.count_ones() as usize
}
