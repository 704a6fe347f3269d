//! A rectangle of lights in the kernel's layout (see `step`), and the way to it from a [`Grid`] and back.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::step::{self, Dealt, Shape};
use crate::{
    Grid,
    simd::{Vector, vectorized},
};

#[derive(Clone)]
pub(super) struct Patch<V: Vector> {
    simd: V::Simd,
    shape: Shape,
    rows: Vec<Dealt<V>>,
}

impl<V: Vector> Patch<V> {
    /// Fills the patch with the rows of `grid` from row `top` on.
    pub fn load(&mut self, grid: &Grid, top: usize) {
        let Self { simd, shape, .. } = *self;
        vectorized!(simd, {
            let (depth, strips, stride) =
                (shape.depth::<V>(), shape.strips(), shape.width.div_ceil(64));
            let words = &grid.words()[top * stride..][..shape.height * stride];
            let mut rows = vec![[V::zero(simd); 2]; depth * strips];
            // First each lane's two words, side by side as the grid has them.
            for (lane, words) in words.chunks(depth * stride).enumerate() {
                let (half, at) = (2 * lane / V::LEN, 2 * lane % V::LEN);
                if stride % 2 == 0 {
                    for (row, pair) in rows.iter_mut().zip(words.as_chunks::<2>().0) {
                        row[half].as_mut_slice()[at..at + 2].copy_from_slice(pair);
                    }
                } else {
                    for (row, pair) in
                        rows.iter_mut().zip(words.chunks(stride).flat_map(|row| row.chunks(2)))
                    {
                        (row[half][at], row[half][at + 1]) =
                            (pair[0], pair.get(1).copied().unwrap_or(0));
                    }
                }
            }
            for row in &mut rows {
                *row = deal(row[0].deinterleave(row[1]).into());
            }
            step::keep_edges(&mut rows, shape);
            self.rows = rows;
        });
    }

    /// A patch that is still to be loaded, perhaps on another thread.
    pub fn unloaded(simd: V::Simd, shape: Shape) -> Self {
        Self { simd, shape, rows: Vec::new() }
    }

    #[inline(never)]
    pub fn run(&mut self, steps: u64) {
        vectorized!(self.simd, step::run(&mut self.rows, self.shape, steps));
    }

    /// The lights that are on in rows `ys`.
    pub fn population(&self, ys: Range<usize>) -> u64 {
        vectorized!(self.simd, {
            let mut total = V::zero(self.simd);
            for (r, strips) in (0..).zip(self.rows.chunks_exact(self.shape.strips())) {
                let counted = self.lanes_within(r, &ys);
                for &[even, odd] in strips {
                    total += (even & counted).count_ones() + (odd & counted).count_ones();
                }
            }
            total.reduce_sum()
        })
    }

    /// Whether rows `ys` are the same in a patch of the same shape.
    pub fn is_same(&self, other: &Self, ys: Range<usize>) -> bool {
        vectorized!(self.simd, {
            let strips = self.shape.strips();
            for (r, (ours, theirs)) in
                (0..).zip(self.rows.chunks_exact(strips).zip(other.rows.chunks_exact(strips)))
            {
                let mut differing = V::zero(self.simd);
                for (a, b) in ours.as_flattened().iter().zip(theirs.as_flattened()) {
                    differing |= *a ^ *b;
                }
                if !(differing & self.lanes_within(r, &ys)).same(V::zero(self.simd)) {
                    return false;
                }
            }
            true
        })
    }

    /// All bits in each lane whose row number `r` is one of rows `ys`, and none in the others.
    #[inline(always)]
    fn lanes_within(&self, r: u64, ys: &Range<usize>) -> V {
        let y = V::lane_numbers(self.simd) * self.shape.depth::<V>() as u64 + r;
        (y - ys.start as u64)
            .simd_lt(ys.len() as u64)
            .select(!V::zero(self.simd), V::zero(self.simd))
    }

    /// Writes rows `ys` into `grid`, where this patch's first row is row `top`.
    pub fn store(&self, ys: Range<usize>, grid: &mut Grid, top: usize) {
        let (depth, strips) = (self.shape.depth::<V>(), self.shape.strips());
        vectorized!(self.simd, {
            for (i, &row) in self.rows.iter().enumerate() {
                let words = gather(row);
                let lanes = (i / strips..ys.end).step_by(depth).enumerate();
                for (lane, y) in lanes.filter(|(_, y)| ys.contains(y)) {
                    let strip = grid.row_mut(top + y)[2 * (i % strips)..].iter_mut();
                    strip.zip(words).for_each(|(word, vector)| *word = vector[lane]);
                }
            }
        });
    }

    /// Rows `ys` strip by strip, for [`write_rows`](Self::write_rows) of an equally wide patch.
    pub fn read_rows(&self, ys: Range<usize>) -> Vec<Dealt<u64>> {
        let mut words = Vec::with_capacity(ys.len() * self.shape.strips());
        for (strips, lane) in ys.map(|y| self.locate(y)) {
            words.extend(self.rows[strips].iter().map(|[even, odd]| [even[lane], odd[lane]]));
        }
        words
    }

    pub fn write_rows(&mut self, first: usize, words: &[Dealt<u64>]) {
        for (y, words) in (first..).zip(words.chunks(self.shape.strips())) {
            let (strips, lane) = self.locate(y);
            for ([even, odd], &words) in self.rows[strips].iter_mut().zip(words) {
                [even[lane], odd[lane]] = words;
            }
        }
    }

    /// The strips that hold row `y`, and its lane.
    fn locate(&self, y: usize) -> (Range<usize>, usize) {
        let (depth, strips) = (self.shape.depth::<V>(), self.shape.strips());
        (y % depth * strips..(y % depth + 1) * strips, y / depth)
    }
}

/// Dealing a word's even bits to its low half and its odd bits to its high half takes five rounds.
/// Each swaps the middle two of every four groups of `size` bits; `mask` picks the second group.
pub(super) const ROUNDS: [(u32, u64); 5] = [
    (1, 0x2222_2222_2222_2222),
    (2, 0x0C0C_0C0C_0C0C_0C0C),
    (4, 0x00F0_00F0_00F0_00F0),
    (8, 0x0000_FF00_0000_FF00),
    (16, 0x0000_0000_FFFF_0000),
];

#[inline(always)]
fn swap_groups<V: Vector>(word: V, (size, mask): (u32, u64)) -> V {
    let differing = (word ^ (word >> size)) & mask;
    word ^ differing ^ (differing << size)
}

/// A sixth round, on the two words as one.
#[inline(always)]
fn swap_halves<V: Vector>([low, high]: Dealt<V>) -> Dealt<V> {
    let differing = ((low >> 32) ^ high) & u64::from(u32::MAX);
    [low ^ (differing << 32), high ^ differing]
}

/// From 128 columns in order to the even and the odd ones.
#[inline(always)]
fn deal<V: Vector>(mut row: Dealt<V>) -> Dealt<V> {
    for round in ROUNDS {
        row = [swap_groups(row[0], round), swap_groups(row[1], round)];
    }
    swap_halves(row)
}

/// Undoes [`deal`].
#[inline(always)]
fn gather<V: Vector>(row: Dealt<V>) -> Dealt<V> {
    let mut row = swap_halves(row);
    for round in ROUNDS.into_iter().rev() {
        row = [swap_groups(row[0], round), swap_groups(row[1], round)];
    }
    row
}
