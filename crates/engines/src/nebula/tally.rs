//! An exact count for each column of a previous state, as arrays of limbs.
//!
//! A sweep only adds, so it can take each limb on its own. It at most doubles a limb for each
//! cell of the column, and limbs leave that many bits free: carries wait until the column's end.
//! A new limb appears only when a count really needs it.

use std::mem;

use fearless_simd::{Level, prelude::*};
use itertools::izip;
use num_bigint::BigUint;

use super::{
    columns::{Columns, SHARED_HEIGHT},
    sparse::Sparse,
    sweep,
};
use crate::{
    Options,
    pool::Pool,
    simd::{Vector, dispatch},
};

/// The number of ways to get as far as some column of a previous state, for each value of that
/// column. A column has row 0 in its highest bit.
#[derive(Clone)]
pub(super) struct Tally {
    height: usize,
    /// The digits of the counts, least significant first. Each limb holds one digit for every column.
    limbs: Vec<Vec<u64>>,
}

impl Tally {
    /// Returns the tally for either end of the scan, where each column is possible in one way.
    pub fn at_the_edge(scan: &Columns) -> Self {
        Self { height: scan.height, limbs: vec![vec![1; 2 << scan.height]] }
    }

    /// Returns the number of bits that a limb may use between columns.
    #[expect(clippy::cast_possible_truncation, reason = "a column is short")]
    fn radix(&self) -> u32 {
        63 - self.height as u32
    }

    pub fn ways(&self, column: usize) -> BigUint {
        self.join(|limb| limb[column].into())
    }

    /// Returns the columns whose count is not zero.
    pub fn possible(&self) -> impl Iterator<Item = usize> {
        (0..2 << self.height).filter(|&column| self.limbs.iter().any(|limb| limb[column] != 0))
    }

    /// Counts the previous states, given the tally that has reached the same column from the other end.
    pub fn meet(&self, other: &Self) -> BigUint {
        let dot = |a: &[u64], b: &[u64]| {
            a.iter().zip(b).map(|(&a, &b)| u128::from(a) * u128::from(b)).sum::<u128>()
        };
        self.join(|ours| other.join(|theirs| dot(ours, theirs).into()))
    }

    /// Returns the number that has `digit(limb)` in each limb's place.
    fn join(&self, digit: impl Fn(&[u64]) -> BigUint) -> BigUint {
        self.limbs
            .iter()
            .rev()
            .fold(BigUint::ZERO, |high, limb| (high << self.radix()) + digit(limb))
    }

    /// Crosses `columns` of the scan, calling `visit` after each. Stops once nothing is possible.
    pub fn cross(&mut self, columns: &[u32], options: &Options, visit: &mut dyn FnMut(&Self)) {
        // A sweep needs four vectors of profiles, and the widest has 8 lanes.
        let level = if self.height < 3 { Level::baseline() } else { options.simd.level };
        dispatch!(level, simd => self.cross_with(simd, columns, options, visit));
    }

    #[inline(always)]
    fn cross_with<S: Simd>(
        &mut self,
        simd: S,
        columns: &[u32],
        options: &Options,
        visit: &mut dyn FnMut(&Self),
    ) {
        let (length, radix) = (self.limbs[0].len(), self.radix());
        let mut sparse = Sparse::new(self.height);
        let mut dense: Option<(Vec<S::u64s>, Pool)> = None;
        for &column in columns {
            let followed = if let [counts] = &mut self.limbs[..] {
                sparse.advance::<S::u64s>(simd, counts, column)
            } else {
                // Counts seldom shrink to one limb again, so free the large buffers of `sparse`.
                sparse = Sparse::new(self.height);
                None
            };
            let is_possible = if let Some(bits) = followed {
                if bits >> radix != 0 {
                    let split =
                        |count: &mut u64| mem::replace(count, *count & ((1 << radix) - 1)) >> radix;
                    let high = self.limbs[0].iter_mut().map(split).collect();
                    self.limbs.push(high);
                }
                bits != 0
            } else {
                // A carry for each column, and then a count for each profile.
                let (scratch, pool) = dense.get_or_insert_with(|| {
                    (
                        vec![S::u64s::zero(simd); 3 * length / S::u64s::LEN],
                        options.pool(if self.height < SHARED_HEIGHT { 1 } else { usize::MAX }),
                    )
                });
                self.sweep(column, scratch, pool)
            };
            visit(self);
            if !is_possible {
                break;
            }
        }
    }

    /// Crosses one column of the scan, and says whether any previous state is left.
    #[inline(always)]
    fn sweep<V: Vector>(&mut self, column: u32, scratch: &mut [V], pool: &Pool) -> bool {
        let simd = scratch[0].token();
        let radix = self.radix();
        let zero = V::zero(simd);
        let (carries, profiles) = scratch.split_at_mut(scratch.len() / 3);
        let (mut any, mut top) = (zero, zero);
        carries.fill(zero);
        for limb in &mut self.limbs {
            // The new column's first cell may be either value.
            let (clear, set) = profiles.split_at_mut(carries.len());
            for (clear, set, counts) in izip!(clear, set, limb.chunks_exact(V::LEN)) {
                *clear = V::from_slice(simd, counts);
                *set = *clear;
            }
            sweep::cross(profiles, carries, column, pool);
            top = zero;
            for (counts, sum) in limb.chunks_exact_mut(V::LEN).zip(&mut *carries) {
                top |= *sum;
                (*sum & ((1 << radix) - 1)).store_slice(counts);
                *sum >>= radix;
            }
            any |= top;
        }
        if !(top >> radix).same(zero) {
            self.limbs.push(carries.iter().flat_map(|carry| carry.to_array()).collect());
        }
        !any.same(zero)
    }
}
