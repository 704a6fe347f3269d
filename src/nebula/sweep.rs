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

use crate::{options::Crew, simd::Vector};

/// The bits of a profile that a block covers: two such arrays fit the first-level cache.
const BLOCK_BITS: usize = 11;
/// The cells that a block takes at one go.
const BLOCK_CELLS: usize = 6;
/// Arrays of more words than this go block by block.
pub(super) const CACHED: usize = 1 << 15;

/// Adds `cells` cells, whose gas is in the low bits of `column`, to the counts in `from`, and
/// returns whichever of the two arrays then holds them.
#[inline(always)]
pub(super) fn in_cache<'a, V: Vector>(
    mut from: &'a mut [V],
    mut to: &'a mut [V],
    column: u32,
    cells: usize,
) -> &'a [V] {
    for y in 0..cells {
        if column >> y & 1 == 1 {
            add_cell::<V, true>(from, to);
        } else {
            add_cell::<V, false>(from, to);
        }
        mem::swap(&mut from, &mut to);
    }
    from
}

#[inline(always)]
fn add_cell<V: Vector, const GAS: bool>(from: &[V], to: &mut [V]) {
    let simd = from[0].token();
    let (zero, e) = (V::zero(simd), V::from_fn(simd, |lane| lane as u64 % 2).simd_eq(1));
    let quarter = from.len() / 4;
    let (a_clear, a_set) = from.split_at(2 * quarter);
    let (b_clear, b_set) = to.as_chunks_mut().0.split_at_mut(quarter);
    // `without` and `with` are the counts for `a`; the two results, for `f`.
    for ((out, &without), &with) in b_clear.iter_mut().zip(a_clear).zip(a_set) {
        *out = interleave(if GAS {
            [e.select(without, with), e.select(zero, without)]
        } else {
            [e.select(with, without), with + e.select(without, zero)]
        });
    }
    for ((out, &without), &with) in b_set.iter_mut().zip(&a_clear[quarter..]).zip(&a_set[quarter..])
    {
        *out = interleave(if GAS {
            [e.select(zero, without), zero]
        } else {
            [with + e.select(without, zero), with + without]
        });
    }
}

#[inline(always)]
pub(super) fn interleave<V: Vector>([a, b]: [V; 2]) -> [V; 2] {
    a.interleave(b).into()
}

/// The same for arrays far larger than the cache. A few cells only touch the first and last bits
/// of a profile, so the counts that agree on the middle bits are a small problem of their own.
pub(super) fn in_blocks<'a, V: Vector>(
    mut from: &'a mut [V],
    mut to: &'a mut [V],
    column: u32,
    cells: usize,
    crew: &Crew,
) -> &'a [V] {
    let simd = from[0].token();
    let block = (1 << BLOCK_BITS) / V::LEN;
    let share = (from.len() / block).div_ceil(crew.size());
    for y in (0..cells).step_by(BLOCK_CELLS) {
        let cells = BLOCK_CELLS.min(cells - y);
        // A block is one run of vectors from each setting of the first `cells + 1` bits.
        let (run, spacing) = (block >> (cells + 1), from.len() >> (cells + 1));
        let (first, second) = to.split_at_mut(from.len() / 2);
        let shares = first.chunks_mut(share * block / 2).zip(second.chunks_mut(share * block / 2));
        crew.map(shares.enumerate(), |(i, (first, second))| {
            simd.vectorize(
                #[inline(always)]
                || {
                    let mut scratch = vec![V::zero(simd); 2 * block];
                    let (near, far) = scratch.split_at_mut(block);
                    let halves = first.chunks_mut(block / 2).zip(second.chunks_mut(block / 2));
                    for (middle, (first, second)) in (i * share..).zip(halves) {
                        for (near, counts) in near.chunks_mut(run).zip(from.chunks(spacing)) {
                            near.copy_from_slice(&counts[middle * run..][..run]);
                        }
                        let done = in_cache(near, far, column >> y, cells);
                        first.copy_from_slice(&done[..block / 2]);
                        second.copy_from_slice(&done[block / 2..]);
                    }
                },
            );
        });
        mem::swap(&mut from, &mut to);
    }
    from
}
