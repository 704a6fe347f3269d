//! Takes a count for each profile down one column of the scan, a cell at a time and in place.
//!
//! A profile is the frontier of a half-built previous state: the new column down to here, then the
//! old column from here down. Read as a number, it is the count's index.
//!
//! ```text
//! old new
//!  .   d         profile  d e a b c      The block a b e f decides one cell of the scan.
//!  a   e    ──►           d e f b c      After that a is never needed again, so f takes its bit.
//!  b   f
//!  c
//! ```
//!
//! So the two counts that differ only in that bit make the two that replace them, and `e` and `b`
//! say how. As in a fast Fourier transform, the two lie half as far apart with each cell. The array
//! thus falls into halves that never meet again, until each fits the cache. Only for the last few
//! cells do the two share a vector.

use fearless_simd::prelude::*;

use crate::{
    pool::Pool,
    simd::{Vector, inlined, swap_lanes, vectorized},
};

/// The number of counts that fill half of a first-level cache.
const CACHED: usize = 1 << 11;

/// Crosses the column of the scan that holds `gas`, and adds the ways to each new column to `sums`.
/// The first bit of the `profiles` is `e`, and there are twice as many of them as of the sums.
#[inline(never)]
pub(super) fn cross<V: Vector>(profiles: &mut [V], sums: &mut [V], gas: u32, pool: &Pool) {
    vectorized!(profiles[0].token(), {
        let mut run = profiles.len() / 8;
        while run > 0 {
            // A run has all the counts that agree down to `b`, so its length is `b`'s bit.
            if gas as usize & (run * V::LEN) == 0 {
                add_cell(profiles, run, false);
            } else {
                add_cell(profiles, run, true);
            }
            if profiles.len() * V::LEN > CACHED {
                let (first, second) = profiles.split_at_mut(profiles.len() / 2);
                let (first_sums, second_sums) = sums.split_at_mut(sums.len() / 2);
                return pool.join(&mut || cross(first, first_sums, gas, pool), &mut || {
                    cross(second, second_sums, gas, pool);
                });
            }
            run /= 2;
        }
        add_last_cells(profiles, sums, gas);
    });
}

/// Takes the counts past one cell of the scan. The profiles are groups of eight runs, one for each value of
/// `e a b`. The compiler works out the rule for each, and a cell without gas is left with three additions
/// for the eight.
#[inline(always)]
fn add_cell<V: Vector>(profiles: &mut [V], run: usize, has_gas: bool) {
    let simd = profiles[0].token();
    let next = inlined!(|[e, b]: [u64; 2], without: V, with: V| {
        let rule = inlined!(|f: u64| Rule::new(V::splat(simd, e + b), V::splat(simd, f), has_gas));
        [rule(0).apply(without, with), rule(1).apply(with, without)]
    });
    for group in profiles.chunks_exact_mut(8 * run) {
        let [x000, x001, x010, x011, x100, x101, x110, x111] = eighths(group, run);
        for i in 0..run {
            [x000[i], x010[i]] = next([0, 0], x000[i], x010[i]);
            [x001[i], x011[i]] = next([0, 1], x001[i], x011[i]);
            [x100[i], x110[i]] = next([1, 0], x100[i], x110[i]);
            [x101[i], x111[i]] = next([1, 1], x101[i], x111[i]);
        }
    }
}

#[inline(always)]
fn eighths<V>(mut group: &mut [V], run: usize) -> [&mut [V]; 8] {
    std::array::from_fn(|_| group.split_off_mut(..run).expect("a group has eight runs"))
}

/// Takes the counts past the column's last few cells, and adds them to `sums`. Here `b` is a bit of the
/// lane, so each lane has its own rule. The rules repeat after four vectors.
#[inline(always)]
fn add_last_cells<V: Vector>(profiles: &[V], sums: &mut [V], gas: u32) {
    let simd = profiles[0].token();
    let cells = V::LEN.ilog2();
    let mut rules = [[Rule { same: V::zero(simd), other: V::zero(simd) }; 4]; 3];
    for (b, rules) in (0..cells).zip(&mut rules) {
        for (i, rule) in rules.iter_mut().enumerate() {
            let efb = (V::lane_numbers(simd) + (i * V::LEN) as u64) >> b;
            *rule = Rule::new(((efb >> 2) & 1) + (efb & 1), (efb >> 1) & 1, gas >> b & 1 == 1);
        }
    }
    for (&four, sums) in profiles.as_chunks::<4>().0.iter().zip(sums.as_chunks_mut::<2>().0) {
        let mut four = four;
        for b in (0..cells as usize).rev() {
            let old = four;
            for i in 0..4 {
                four[i] = rules[b][i].apply(old[i], swap_lanes(&old, 2 << b, i));
            }
        }
        // The old column's last cell is no longer needed, so the counts for its two values are added.
        for (sum, &[first, second]) in sums.iter_mut().zip(four.as_chunks().0) {
            let (without, with) = first.deinterleave(second);
            *sum += without + with;
        }
    }
}

/// Two masks that say which old counts go into a new one: the count in which `a` is the same as `f`, and
/// the other count.
#[derive(Clone, Copy)]
struct Rule<V> {
    same: V,
    other: V,
}

impl<V: Vector> Rule<V> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn new(e_and_b: V, f: V, has_gas: bool) -> Self {
        let zero = V::zero(f.token());
        let (if_one, if_not) = if has_gas { (!zero, zero) } else { (zero, !zero) };
        Self {
            same: (e_and_b + f + f).simd_eq(1).select(if_one, if_not),
            other: (e_and_b + 1).simd_eq(1).select(if_one, if_not),
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn apply(self, same: V, other: V) -> V {
        (same & self.same) + (other & self.other)
    }
}
