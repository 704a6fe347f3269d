//! A yard laid out so that neighbours are at the same bit of different vectors.
//!
//! *Down.* Each lane owns `depth` consecutive rows, so the row below is simply the next vector.
//! Lanes shift only to join one lane's last row to the next one's first.
//!
//! *Across.* A strip of 128 columns is dealt into an even and an odd word. Each is one neighbour
//! of the other as it stands, and the second neighbour after a shift by one bit.
//!
//! ```text
//!           lane 0   lane 1   …         even  0 2 4 6 …    columns
//! rows[0]   row 0    row 13             odd   1 3 5 7 …
//! rows[1]   row 1    row 14             odd<<1  1 3 5 …    so column 2 sees 3 and 1
//!   …
//! rows[12]  row 12   row 25
//! ```
//!
//! With AVX-512 the puzzle's 100×100 lights are 26 vectors, and there are 32 registers.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::rule::{next, two_rows};
use crate::{
    Grid,
    simd::{Pair, Vector, add3},
};

/// The columns in a strip: one even and one odd word.
pub(super) const STRIP: usize = 128;

#[derive(Clone)]
pub(super) struct Yard<V: Vector> {
    simd: V::Simd,
    shape: Shape,
    /// One strip after the other, each `depth` long.
    rows: Vec<Row<V>>,
}

/// The even columns and the odd ones.
type Row<V> = [V; 2];

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shape {
    pub height: usize,
    pub width: usize,
    /// Whether the corners of the first row, and of the last, are stuck on.
    pub stuck: [bool; 2],
}

impl Shape {
    /// Odd, so that a strip is some pairs of rows and a last one that wraps around.
    #[inline(always)]
    fn depth<V: Vector>(self) -> usize {
        self.height.div_ceil(V::LEN) | 1
    }
}

impl<V: Vector> Yard<V> {
    /// Takes `shape.height` rows of `grid`, from row `top`.
    pub fn new(simd: V::Simd, grid: &Grid, top: usize, shape: Shape) -> Self {
        simd.vectorize(
            #[inline(always)]
            || {
                let depth = shape.depth::<V>();
                let mut rows = vec![[V::zero(simd); 2]; depth * shape.width.div_ceil(STRIP)];
                for (strip, rows) in rows.chunks_exact_mut(depth).enumerate() {
                    for (lane, first) in (0..shape.height).step_by(depth).enumerate() {
                        for (row, y) in rows.iter_mut().zip(first..shape.height) {
                            let words = &grid.row(top + y)[2 * strip..];
                            row[0][lane] = words[0];
                            row[1][lane] = words.get(1).copied().unwrap_or(0);
                        }
                    }
                    for row in rows {
                        *row = deal(*row);
                    }
                }
                fence(simd, &mut rows, shape);
                Self { simd, shape, rows }
            },
        )
    }

    pub fn run(&mut self, steps: u64) {
        let Self { simd, shape, ref mut rows } = *self;
        simd.vectorize(
            #[inline(always)]
            || match (
                shape.height,
                shape.width,
                shape.stuck,
                <&mut [_; 13]>::try_from(&mut rows[..]),
            ) {
                (100, 100, [false, false], Ok(rows)) => {
                    run_in_registers::<V, false>(simd, rows, steps);
                }
                (100, 100, [true, true], Ok(rows)) => {
                    run_in_registers::<V, true>(simd, rows, steps);
                }
                (_, ..=STRIP, ..) => run_narrow(simd, rows, shape, steps),
                _ => run_wide(simd, rows, shape, steps),
            },
        );
    }

    /// The lights that are on in rows `ys`.
    pub fn population(&self, ys: Range<usize>) -> u64 {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let (zero, depth) = (V::zero(self.simd), self.shape.depth::<V>());
                let mut total = zero;
                for strip in self.rows.chunks_exact(depth) {
                    let tops = V::from_fn(self.simd, |lane| (lane * depth) as u64);
                    for (r, [even, odd]) in (0..).zip(strip) {
                        let y: V = tops + V::splat(self.simd, r);
                        let counted = y.simd_ge(ys.start as u64) & y.simd_lt(ys.end as u64);
                        total += counted.select(even.count_ones() + odd.count_ones(), zero);
                    }
                }
                total.reduce_sum()
            },
        )
    }

    /// Writes rows `ys` into `grid`, where this yard's first row is row `top`.
    pub fn store(&self, ys: Range<usize>, grid: &mut Grid, top: usize) {
        let depth = self.shape.depth::<V>();
        self.simd.vectorize(
            #[inline(always)]
            || {
                for (i, &row) in self.rows.iter().enumerate() {
                    let words = gather(row);
                    for (lane, y) in (i % depth..ys.end).step_by(depth).enumerate() {
                        if y >= ys.start {
                            let strip = grid.row_mut(top + y)[2 * (i / depth)..].iter_mut();
                            strip.zip(words).for_each(|(word, vector)| *word = vector[lane]);
                        }
                    }
                }
            },
        );
    }

    /// Overwrites row `y` with row `from` of an equally wide yard.
    pub fn copy_row(&mut self, y: usize, other: &Self, from: usize) {
        let (depth, other_depth) = (self.shape.depth::<V>(), other.shape.depth::<V>());
        let sources = other.rows[from % other_depth..].iter().step_by(other_depth);
        for (row, source) in self.rows[y % depth..].iter_mut().step_by(depth).zip(sources) {
            row[0][y / depth] = source[0][from / other_depth];
            row[1][y / depth] = source[1][from / other_depth];
        }
    }
}

impl<V: Vector> PartialEq for Yard<V> {
    fn eq(&self, other: &Self) -> bool {
        let pairs = self.rows.as_flattened().iter().zip(other.rows.as_flattened());
        self.simd.vectorize(
            #[inline(always)]
            || {
                pairs.into_iter().all(
                    #[inline(always)]
                    |(a, b)| a.same(*b),
                )
            },
        )
    }
}

/// The same code, but with the shape known the compiler unrolls it and never touches memory.
#[inline(always)]
fn run_in_registers<V: Vector, const STUCK: bool>(
    simd: V::Simd,
    rows: &mut [Row<V>; 13],
    steps: u64,
) {
    let mut local = *rows;
    run_narrow(simd, &mut local, Shape { height: 100, width: 100, stuck: [STUCK; 2] }, steps);
    *rows = local;
}

#[inline(always)]
fn run_narrow<V: Vector>(simd: V::Simd, rows: &mut [Row<V>], shape: Shape, steps: u64) {
    for _ in 0..steps {
        step::<V, false>(simd, &mut [], rows, &[]);
        fence(simd, rows, shape);
    }
}

#[inline(always)]
fn run_wide<V: Vector>(simd: V::Simd, rows: &mut [Row<V>], shape: Shape, steps: u64) {
    let depth = shape.depth::<V>();
    let dark = vec![[V::zero(simd); 2]; depth];
    let mut west = vec![V::zero(simd); depth];
    for _ in 0..steps {
        west.fill(V::zero(simd));
        for start in (0..rows.len()).step_by(depth) {
            let (strip, east) = rows[start..].split_at_mut(depth);
            step::<V, true>(simd, &mut west, strip, east.get(..depth).unwrap_or(&dark));
        }
        fence(simd, rows, shape);
    }
}

/// Steps one strip in place. If the yard is `WIDE`, `west` holds the old odd words of the strip
/// before, and is left holding this one's.
#[inline(always)]
fn step<V: Vector, const WIDE: bool>(
    simd: V::Simd,
    west: &mut [V],
    strip: &mut [Row<V>],
    east: &[Row<V>],
) {
    let (zero, last) = (V::zero(simd), strip.len() - 1);
    // The sum of each light and the two beside it.
    macro_rules! across {
        ($r:expr) => {{
            let [even, odd] = strip[$r];
            let left = if WIDE { (odd << 1) | (west[$r] >> 63) } else { odd << 1 };
            let right = if WIDE { (even >> 1) | (east[$r][0] << 63) } else { even >> 1 };
            [add3(even, odd, left), add3(even, odd, right)]
        }};
    }
    macro_rules! update {
        ($r:expr, $shared:expr, $third:expr) => {{
            let [even, odd] = strip[$r];
            strip[$r] = [next(even, $shared[0], $third[0]), next(odd, $shared[1], $third[1])];
            if WIDE {
                west[$r] = odd;
            }
        }};
    }
    let (mut above, mut here) = (across!(last), across!(0));
    let mut beyond = here;
    for i in 0..2 {
        let (Pair { ones, twos }, first) = (above[i], here[i]);
        above[i] = Pair { ones: ones.previous_lanes(zero), twos: twos.previous_lanes(zero) };
        beyond[i] = Pair { ones: first.ones.next_lanes(zero), twos: first.twos.next_lanes(zero) };
    }
    for pair in 0..last / 2 {
        let r = 2 * pair;
        let (second, below) = (across!(r + 1), across!(r + 2));
        let shared = [two_rows(here[0], second[0]), two_rows(here[1], second[1])];
        update!(r, shared, above);
        update!(r + 1, shared, below);
        (above, here) = (second, below);
    }
    let shared = [two_rows(above[0], here[0]), two_rows(above[1], here[1])];
    update!(last, shared, beyond);
}

/// Puts out the column and the row just past the edge, beyond which nothing can then come on,
/// and lights the stuck corners.
#[inline(always)]
fn fence<V: Vector>(simd: V::Simd, rows: &mut [Row<V>], shape: Shape) {
    let (Shape { height, width, stuck }, depth) = (shape, shape.depth::<V>());
    let bit = |x: usize| 1 << (x % STRIP / 2);
    if width % STRIP != 0 {
        for row in &mut rows[width / STRIP * depth..] {
            row[width % 2] &= !bit(width);
        }
    }
    let keep = !V::only(simd, height / depth, u64::MAX);
    for strip in 0..width.div_ceil(STRIP) {
        let row = &mut rows[strip * depth + height % depth];
        *row = [row[0] & keep, row[1] & keep];
    }
    for (y, stuck) in [(0, stuck[0]), (height - 1, stuck[1])] {
        if stuck {
            for x in [0, width - 1] {
                rows[x / STRIP * depth + y % depth][x % 2] |= V::only(simd, y / depth, bit(x));
            }
        }
    }
}

/// Dealing a word's even bits to its low half and its odd bits to its high half takes five rounds.
/// Each swaps the middle two of every four groups of `size` bits; `mask` picks the second group.
const ROUNDS: [(u32, u64); 5] = [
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
fn swap_halves<V: Vector>([low, high]: Row<V>) -> Row<V> {
    let differing = ((low >> 32) ^ high) & u64::from(u32::MAX);
    [low ^ (differing << 32), high ^ differing]
}

/// From 128 columns in order to the even and the odd ones.
#[inline(always)]
fn deal<V: Vector>(mut row: Row<V>) -> Row<V> {
    for round in ROUNDS {
        row = [swap_groups(row[0], round), swap_groups(row[1], round)];
    }
    swap_halves(row)
}

/// Undoes [`deal`].
#[inline(always)]
fn gather<V: Vector>(row: Row<V>) -> Row<V> {
    let mut row = swap_halves(row);
    for round in ROUNDS.into_iter().rev() {
        row = [swap_groups(row[0], round), swap_groups(row[1], round)];
    }
    row
}
