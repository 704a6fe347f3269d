//! Takes a count for each profile down one column of the scan, a cell at a time.
//!
//! A profile is the frontier of a half-built previous state: the old column from here down, then
//! the new column down to here. Read as a number, oldest cell first, it is the count's index.
//!
//! ```text
//! old new
//!  .   d         profile  a b c d e      The block a b e f decides one cell of the scan.
//!  a   e    ──►           b c d e f      After that a is never needed again.
//!  b   f
//!  c
//! ```
//!
//! So each new count is the sum of at most two old ones, those with `a` = 0 and `a` = 1, which lie
//! half the array apart. `b` picks the quarter, `e` is the parity of the lane, and appending `f`
//! interleaves two vectors. There are no tables and no gathers, and no work on pairs of columns.

use std::mem;

use fearless_simd::prelude::*;
use itertools::izip;

use crate::{
    crew::Crew,
    simd::{Vector, vectorized},
};

/// The bits of a profile that a slab covers: two such arrays fit the first-level cache.
const SLAB_BITS: usize = 11;
/// The cells that a slab takes at one go.
const SLAB_CELLS: usize = 6;
/// Arrays of more words than this go slab by slab.
pub(super) const CACHED: usize = 1 << 15;

/// Adds `cells` cells, whose gas is in the low bits of `column` with the first cell highest, to the
/// counts in `from`. Returns whichever of the two arrays then holds them.
#[inline(never)]
pub(super) fn in_cache<'a, V: Vector>(
    from: &'a mut [V],
    to: &'a mut [V],
    column: u32,
    cells: usize,
) -> &'a [V] {
    vectorized!(from[0].token(), add_cells(from, to, column, cells))
}

#[inline(always)]
fn add_cells<'a, V: Vector>(
    mut from: &'a mut [V],
    mut to: &'a mut [V],
    column: u32,
    cells: usize,
) -> &'a [V] {
    let mut left = cells;
    while left > 0 {
        // Stores are the bottleneck, and two cells at a time need half as many.
        let in_pairs = left > 1 && from.len() >= 8;
        left -= 1 + usize::from(in_pairs);
        match (in_pairs, column >> left & 0b11) {
            (true, 0b00) => add_two_cells(from, to, [false, false]),
            (true, 0b01) => add_two_cells(from, to, [false, true]),
            (true, 0b10) => add_two_cells(from, to, [true, false]),
            (true, _) => add_two_cells(from, to, [true, true]),
            (false, 0b00 | 0b10) => add_cell(from, to, false),
            (false, _) => add_cell(from, to, true),
        }
        mem::swap(&mut from, &mut to);
    }
    from
}

#[inline(always)]
fn add_cell<V: Vector>(from: &[V], to: &mut [V], gas: bool) {
    let quarter = from.len() / 4;
    let (b_clear, b_set) = to.as_chunks_mut().0.split_at_mut(quarter);
    let [x00, x01, x10, x11] = split(from);
    for i in 0..quarter {
        b_clear[i] = block(gas, false, x00[i], x10[i]);
        b_set[i] = block(gas, true, x01[i], x11[i]);
    }
}

/// The first cell's `b` is the second one's `a`, and the profile's third bit, `c`, is its `b`.
#[inline(always)]
fn add_two_cells<V: Vector>(from: &[V], to: &mut [V], gas: [bool; 2]) {
    #[inline(always)]
    fn half<V: Vector>(
        [x00, x01, x10, x11]: [&[V]; 4],
        to: &mut [[V; 4]],
        gas: [bool; 2],
        c: bool,
    ) {
        for (out, &x00, &x01, &x10, &x11) in izip!(to, x00, x01, x10, x11) {
            let (without, with) = (block(gas[0], false, x00, x10), block(gas[0], true, x01, x11));
            [out[0], out[1]] = block(gas[1], c, without[0], with[0]);
            [out[2], out[3]] = block(gas[1], c, without[1], with[1]);
        }
    }
    let (c_clear, c_set) = to.as_chunks_mut().0.split_at_mut(from.len() / 8);
    let [x000, x001, x010, x011, x100, x101, x110, x111] = split(from);
    half([x000, x010, x100, x110], c_clear, gas, false);
    half([x001, x011, x101, x111], c_set, gas, true);
}

/// The counts by the first bits of their profiles.
#[inline(always)]
fn split<V, const N: usize>(counts: &[V]) -> [&[V]; N] {
    let length = counts.len() / N;
    std::array::from_fn(|i| &counts[i * length..][..length])
}

/// From the counts without and with `a`, those without and with `f` for which the block is right.
#[cfg_attr(not(unoptimised), inline(always))]
fn block<V: Vector>(gas: bool, b: bool, without: V, with: V) -> [V; 2] {
    let simd = with.token();
    let (zero, e) = (V::zero(simd), (V::lane_numbers(simd) & 1).simd_eq(1));
    let [f_clear, f_set] = match (gas, b) {
        (true, false) => [e.select(without, with), e.select(zero, without)],
        (true, true) => [e.select(zero, without), zero],
        (false, false) => [e.select(with, without), with + e.select(without, zero)],
        (false, true) => [with + e.select(without, zero), with + without],
    };
    f_clear.interleave(f_set).into()
}

/// The same for arrays far larger than the cache. A few cells only touch the first and last bits
/// of a profile, so the counts that agree on the middle bits are a small problem of their own.
pub(super) fn in_slabs<'a, V: Vector>(
    mut from: &'a mut [V],
    mut to: &'a mut [V],
    column: u32,
    cells: usize,
    crew: &Crew,
) -> &'a [V] {
    let simd = from[0].token();
    let size = (1 << SLAB_BITS) / V::LEN;
    let share = (from.len() / size).div_ceil(crew.size());
    for left in (1..=cells).rev().step_by(SLAB_CELLS) {
        let cells = SLAB_CELLS.min(left);
        // A slab is one run of vectors from each setting of the first `cells + 1` bits.
        let (run, spacing) = (size >> (cells + 1), from.len() >> (cells + 1));
        let (first, second) = to.split_at_mut(from.len() / 2);
        let shares = first.chunks_mut(share * size / 2).zip(second.chunks_mut(share * size / 2));
        crew.share(shares.enumerate(), &|(i, (first, second))| {
            vectorized!(simd, {
                let mut scratch = vec![V::zero(simd); 2 * size];
                let (near, far) = scratch.split_at_mut(size);
                let halves = first.chunks_mut(size / 2).zip(second.chunks_mut(size / 2));
                for (middle, (first, second)) in (i * share..).zip(halves) {
                    for (near, counts) in near.chunks_mut(run).zip(from.chunks(spacing)) {
                        near.copy_from_slice(&counts[middle * run..][..run]);
                    }
                    let done = in_cache(near, far, column >> (left - cells), cells);
                    first.copy_from_slice(&done[..size / 2]);
                    second.copy_from_slice(&done[size / 2..]);
                }
            });
        });
        mem::swap(&mut from, &mut to);
    }
    from
}
