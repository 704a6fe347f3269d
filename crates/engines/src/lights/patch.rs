//! A rectangle of lights in the kernel's layout (see `step`), and the way to it from a [`Grid`] and back.

use std::ops::{DerefMut, Range};

use fearless_simd::prelude::*;

use super::step::{self, Dealt, Edges, Shape};
use crate::{
    Grid,
    simd::{Vector, from_le_bytes, to_le_bytes, vectorized},
};

#[derive(Clone)]
pub(super) struct Patch<V: Vector, Room = Vec<Dealt<V>>> {
    simd: V::Simd,
    shape: Shape,
    /// The rows, and after them at least the spare one that a step needs.
    room: Room,
}

impl<V: Vector> Patch<V> {
    /// Makes a patch with no memory yet. `make_room` allocates that later, perhaps on another thread.
    pub fn without_room(simd: V::Simd, shape: Shape) -> Self {
        Self { simd, shape, room: Vec::new() }
    }

    pub fn make_room(&mut self) {
        self.room = vec![[V::zero(self.simd); 2]; self.shape.length::<V>() + 1];
    }
}

impl<V: Vector, Room: DerefMut<Target = [Dealt<V>]>> Patch<V, Room> {
    pub fn new(simd: V::Simd, shape: Shape, room: Room) -> Self {
        Self { simd, shape, room }
    }

    /// Fills the patch with the rows of `grid` from row `top` on.
    pub fn load(&mut self, grid: &Grid, top: usize) {
        load(&mut self.room, self.shape, grid, top);
    }

    pub fn run(&mut self, steps: u64) {
        step::run(&mut self.room, self.shape, steps);
    }

    #[inline(always)]
    fn rows(&self) -> &[Dealt<V>] {
        &self.room[..self.shape.length::<V>()]
    }

    /// Counts the lights that are on in rows `ys`.
    pub fn population(&self, ys: Range<usize>) -> u64 {
        vectorized!(self.simd, {
            let mut total = V::zero(self.simd);
            for (r, strips) in (0..).zip(self.rows().chunks_exact(self.shape.strips())) {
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
                (0..).zip(self.rows().chunks_exact(strips).zip(other.rows().chunks_exact(strips)))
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

    /// Returns a mask of the lanes whose row in run `r` is one of rows `ys`.
    #[inline(always)]
    fn lanes_within(&self, r: usize, ys: &Range<usize>) -> V {
        let mut y = V::zero(self.simd);
        for lane in 0..V::LEN {
            y[lane] = self.shape.row_number::<V>(r, lane) as u64;
        }
        (y - ys.start as u64)
            .simd_lt(ys.len() as u64)
            .select(!V::zero(self.simd), V::zero(self.simd))
    }

    /// Writes rows `ys` into `grid`, where this patch's first row is row `top`.
    pub fn store(&self, ys: Range<usize>, grid: &mut Grid, top: usize) {
        let strips = self.shape.strips();
        vectorized!(self.simd, {
            for (i, &row) in self.rows().iter().enumerate() {
                let halves = gather(row);
                for lane in 0..V::LEN {
                    let y = self.shape.row_number::<V>(i / strips, lane);
                    if ys.contains(&y) {
                        let (half, at) = side_by_side::<V>(lane);
                        let words = grid.row_mut(top + y)[2 * (i % strips)..].iter_mut();
                        for (word, &gathered) in words.zip(&halves[half].as_slice()[at..at + 2]) {
                            *word = gathered;
                        }
                    }
                }
            }
        });
    }

    /// Copies out rows `ys` strip by strip, for [`write_rows`](Self::write_rows) of an equally wide patch.
    pub fn read_rows(&self, ys: Range<usize>) -> Vec<Dealt<u64>> {
        let mut words = Vec::with_capacity(ys.len() * self.shape.strips());
        for (strips, lane) in ys.map(|y| self.shape.locate::<V>(y)) {
            words.extend(self.room[strips].iter().map(|[even, odd]| [even[lane], odd[lane]]));
        }
        words
    }

    pub fn write_rows(&mut self, first: usize, words: &[Dealt<u64>]) {
        for (y, words) in (first..).zip(words.chunks(self.shape.strips())) {
            let (strips, lane) = self.shape.locate::<V>(y);
            for ([even, odd], &words) in self.room[strips].iter_mut().zip(words) {
                [even[lane], odd[lane]] = words;
            }
        }
    }
}

/// Fills `rows` with the rows of `grid` from row `top` on. This is not a method, so that it is compiled
/// only once for both types of `Room`.
#[inline(never)]
fn load<V: Vector>(rows: &mut [Dealt<V>], shape: Shape, grid: &Grid, top: usize) {
    let simd = rows[0][0].token();
    vectorized!(simd, {
        let stride = shape.width.div_ceil(64);
        let words = &grid.words()[top * stride..][..shape.height * stride];
        match stride {
            // For the puzzle's yard, the compiler then knows the words in a row.
            2 => fill(rows, shape, words, 2),
            _ => fill(rows, shape, words, stride),
        }
        Edges::new(V::zero(simd), shape).keep(rows);
    });
}

#[inline(always)]
fn fill<V: Vector>(rows: &mut [Dealt<V>], shape: Shape, words: &[u64], stride: usize) {
    let strips = stride.div_ceil(2);
    for (r, run) in rows[..shape.depth::<V>() * strips].chunks_exact_mut(strips).enumerate() {
        for (strip, dealt) in run.iter_mut().enumerate() {
            let mut halves = [V::zero(dealt[0].token()); 2];
            for lane in 0..V::LEN {
                let y = shape.row_number::<V>(r, lane);
                let Some(row) = words.get(y * stride..(y + 1) * stride) else { continue };
                let (half, at) = side_by_side::<V>(lane);
                match &row[2 * strip..] {
                    [last] => halves[half][at] = *last,
                    more => halves[half].as_mut_slice()[at..at + 2].copy_from_slice(&more[..2]),
                }
            }
            *dealt = deal(halves);
        }
    }
}

/// Returns the vector that holds a lane's two words before they are dealt, and their place in it. At that
/// point the two lie side by side, as in the grid.
#[inline(always)]
fn side_by_side<V: Vector>(lane: usize) -> (usize, usize) {
    (2 * lane / V::LEN, 2 * lane % V::LEN)
}

/// Splits 128 columns into the even and the odd ones. First the bytes are dealt, and then the two words
/// exchange nibbles, pairs of bits and single bits.
#[inline(always)]
fn deal<V: Vector>(halves: [V; 2]) -> Dealt<V> {
    let (even, odd) = to_le_bytes(halves[0]).deinterleave(to_le_bytes(halves[1]));
    let mut row = [from_le_bytes(even), from_le_bytes(odd)];
    for round in EXCHANGES {
        row = exchange(row, round);
    }
    row
}

/// Undoes [`deal`].
#[inline(always)]
fn gather<V: Vector>(mut row: Dealt<V>) -> [V; 2] {
    for round in EXCHANGES.into_iter().rev() {
        row = exchange(row, round);
    }
    let (first, second) = to_le_bytes(row[0]).interleave(to_le_bytes(row[1]));
    [from_le_bytes(first), from_le_bytes(second)]
}

/// The rounds of [`deal`]. Each has the size of the groups of bits, and a mask of every other group.
const EXCHANGES: [(u32, u64); 3] =
    [(4, 0x0F0F_0F0F_0F0F_0F0F), (2, 0x3333_3333_3333_3333), (1, 0x5555_5555_5555_5555)];

/// Gives `even` the even groups of both words, and `odd` the odd ones.
#[inline(always)]
fn exchange<V: Vector>([even, odd]: Dealt<V>, (size, mask): (u32, u64)) -> Dealt<V> {
    let differing = ((even >> size) ^ odd) & mask;
    [even ^ (differing << size), odd ^ differing]
}
