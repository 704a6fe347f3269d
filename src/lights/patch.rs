//! A rectangle of lights in the kernel's layout (see `step`), and the way to it from a [`Grid`] and back.

use std::ops::{DerefMut, Range};

use fearless_simd::prelude::*;

use super::step::{self, Dealt, Edges, Shape};
use crate::{
    Grid,
    simd::{Vector, vectorized},
};

#[derive(Clone)]
pub(super) struct Patch<V: Vector, Room = Vec<Dealt<V>>> {
    simd: V::Simd,
    shape: Shape,
    /// The rows, and after them at least the spare one that a step needs.
    room: Room,
}

impl<V: Vector> Patch<V> {
    /// A patch that is still to be made, perhaps on another thread.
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

    /// The lights that are on in rows `ys`.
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
            for (i, &row) in self.rows().iter().enumerate() {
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
            words.extend(self.room[strips].iter().map(|[even, odd]| [even[lane], odd[lane]]));
        }
        words
    }

    pub fn write_rows(&mut self, first: usize, words: &[Dealt<u64>]) {
        for (y, words) in (first..).zip(words.chunks(self.shape.strips())) {
            let (strips, lane) = self.locate(y);
            for ([even, odd], &words) in self.room[strips].iter_mut().zip(words) {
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

/// The `rows` must be dark. This is no method, so that it is compiled only once for both kinds of room.
#[inline(never)]
fn load<V: Vector>(rows: &mut [Dealt<V>], shape: Shape, grid: &Grid, top: usize) {
    let simd = rows[0][0].token();
    vectorized!(simd, {
        let (depth, strips, stride) =
            (shape.depth::<V>(), shape.strips(), shape.width.div_ceil(64));
        let words = &grid.words()[top * stride..][..shape.height * stride];
        let own = &mut rows[..depth * strips];
        // First each lane's two words, side by side as the grid has them.
        for (lane, words) in words.chunks(depth * stride).enumerate() {
            let (half, at) = (2 * lane / V::LEN, 2 * lane % V::LEN);
            if stride % 2 == 0 {
                for (row, pair) in own.iter_mut().zip(words.as_chunks::<2>().0) {
                    row[half].as_mut_slice()[at..at + 2].copy_from_slice(pair);
                }
            } else {
                let pairs = words.chunks(stride).flat_map(|row| row.chunks(2));
                for (row, pair) in own.iter_mut().zip(pairs) {
                    row[half][at] = pair[0];
                    row[half][at + 1] = pair.get(1).copied().unwrap_or(0);
                }
            }
        }
        for row in own {
            *row = deal(row[0].deinterleave(row[1]).into());
        }
        Edges::new(V::zero(simd), shape).keep(rows);
    });
}

/// A column's number has a bit that picks the word, and six for its place there. Each round exchanges the
/// word's bit with one of those, from the highest down. So the lowest bit ends up picking the word.
const EXCHANGES: [(u32, u64); 6] = [
    (32, 0x0000_0000_FFFF_FFFF),
    (16, 0x0000_FFFF_0000_FFFF),
    (8, 0x00FF_00FF_00FF_00FF),
    (4, 0x0F0F_0F0F_0F0F_0F0F),
    (2, 0x3333_3333_3333_3333),
    (1, 0x5555_5555_5555_5555),
];

#[inline(always)]
fn exchange<V: Vector>([low, high]: Dealt<V>, (size, mask): (u32, u64)) -> Dealt<V> {
    let differing = ((low >> size) ^ high) & mask;
    [low ^ (differing << size), high ^ differing]
}

/// From 128 columns in order to the even and the odd ones.
#[inline(always)]
fn deal<V: Vector>(mut row: Dealt<V>) -> Dealt<V> {
    for round in EXCHANGES {
        row = exchange(row, round);
    }
    row
}

/// Undoes [`deal`].
#[inline(always)]
fn gather<V: Vector>(mut row: Dealt<V>) -> Dealt<V> {
    for round in EXCHANGES.into_iter().rev() {
        row = exchange(row, round);
    }
    row
}
