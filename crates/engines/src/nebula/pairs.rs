//! Counts the previous states of a sifted scan, by trying its few useful columns against each other.
//!
//! A block has exactly one cell of gas if one of its columns has one and the other has none. Those
//! are two masks of 16 bits for each column, so a vector tries a new column beside 32 old ones.

use std::mem;

use fearless_simd::{prelude::*, u16x32};

use super::{columns::Columns, sieve::Set};
use crate::{
    Options,
    simd::{dispatch, inlined},
};

const LANES: usize = 32;

/// Counts the previous states. Returns `None` if the `useful` columns are too many, or if the count does
/// not fit 128 bits.
pub(super) fn count(scan: &Columns, useful: &[Set], options: &Options) -> Option<u128> {
    dispatch!(options.simd.level, simd => count_with(simd, scan, useful))
}

#[inline(always)]
fn count_with<S: Simd>(simd: S, scan: &Columns, useful: &[Set]) -> Option<u128> {
    // A `tally` is the cheaper once more columns than this are useful, on average.
    let most_useful = 32 + (2 << scan.height) / 14;
    let mut total = 0;
    for set in useful {
        total += set.len();
    }
    if total > most_useful * useful.len() as u64 {
        return None;
    }
    let rows: u16 = (1 << scan.height) - 1;
    let (mut lefts, mut rights) = (Vec::with_capacity(128), Vec::with_capacity(128));
    useful[0].list(&mut lefts);
    let (mut ways, mut next): (Vec<u128>, Vec<u128>) =
        (vec![1; lefts.len()], Vec::with_capacity(128));
    let mut has_overflowed = false;
    for (&gas, set) in scan.gas.iter().zip(&useful[1..]) {
        set.list(&mut rights);
        next.clear();
        next.resize(rights.len(), 0);
        let (gas, length) = (u16x32::splat(simd, u16::try_from(gas).ok()?), lefts.len());
        lefts.resize(length.next_multiple_of(LANES), 0);
        for (lefts, ways) in lefts.chunks_exact(LANES).zip(ways.chunks(LANES)) {
            let left = u16x32::from_slice(simd, lefts);
            let (one, none) = ((left ^ (left >> 1)) & rows, !(left | (left >> 1)) & rows);
            let beside = inlined!(|right: u16| {
                let right = u16x32::splat(simd, right);
                let exactly_one = (one & !(right | (right >> 1))) | (none & (right ^ (right >> 1)));
                // The whole mask would take `pext`, which is very slow on AMD's CPUs before Zen 3.
                let (low, high) = simd.split_mask16x32(exactly_one.simd_eq(gas));
                (low.to_bitmask() | high.to_bitmask() << 16) & ((1 << ways.len()) - 1)
            });
            for (&right, sum) in rights.iter().zip(&mut next) {
                let mut fitting = beside(right);
                while fitting != 0 {
                    let overflows;
                    (*sum, overflows) =
                        sum.overflowing_add(ways[fitting.trailing_zeros() as usize]);
                    has_overflowed |= overflows;
                    fitting &= fitting - 1;
                }
            }
        }
        if has_overflowed {
            return None;
        }
        mem::swap(&mut lefts, &mut rights);
        mem::swap(&mut ways, &mut next);
    }
    ways.into_iter().try_fold(0, u128::checked_add)
}
