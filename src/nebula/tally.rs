//! An exact count for each column of a previous state, as arrays of limbs.
//!
//! A sweep only adds, so it can take each limb on its own. It at most doubles a limb for each
//! cell of the column, and limbs leave that many bits free: carries wait until the column's end.
//! A new limb appears only when a count really needs it.

use fearless_simd::{prelude::*, u64x2};
use num_bigint::BigUint;

use super::{scan::Scan, sweep};
use crate::{Options, options::Crew, simd::Vector};

/// Takes a tally across `scan`. Before each column and after the last, `visit` sees the counts.
/// Once they are all zero it stops and returns zero.
pub(super) fn cross<S: Simd>(
    simd: S,
    scan: &Scan,
    options: &Options,
    visit: &mut dyn FnMut(&dyn Counts),
) -> BigUint {
    // A sweep needs a whole vector in each quarter of its profiles.
    if 1 << scan.height < S::u64s::LEN {
        Tally::<u64x2<S>>::new(simd, scan.height, options).cross(scan, options, visit)
    } else {
        Tally::<S::u64s>::new(simd, scan.height, options).cross(scan, options, visit)
    }
}

/// The number of ways to get this far, by last column. A column has row 0 in its highest bit.
pub(super) trait Counts {
    fn ending_in(&self, column: usize) -> BigUint;
    fn is_possible(&self, column: usize) -> bool;
}

struct Tally<V: Vector> {
    simd: V::Simd,
    height: usize,
    /// Least significant first.
    limbs: Vec<Vec<V>>,
    /// Two arrays of profiles, then one of carries.
    scratch: Vec<V>,
    crew: Crew,
}

impl<V: Vector> Tally<V> {
    fn new(simd: V::Simd, height: usize, options: &Options) -> Self {
        let vectors = (2 << height) / V::LEN;
        Self {
            simd,
            height,
            limbs: vec![vec![V::splat(simd, 1); vectors]],
            scratch: vec![V::zero(simd); 5 * vectors],
            crew: options.crew((4 << height) / sweep::CACHED),
        }
    }

    /// The bits that a limb uses between columns.
    #[expect(clippy::cast_possible_truncation, reason = "a column is short")]
    fn radix(&self) -> u32 {
        63 - self.height as u32
    }

    fn cross(
        mut self,
        scan: &Scan,
        options: &Options,
        visit: &mut dyn FnMut(&dyn Counts),
    ) -> BigUint {
        let (simd, length) = (self.simd, scan.columns.len() as u64);
        visit(&self);
        for (done, &column) in (1..).zip(&scan.columns) {
            if !simd.vectorize(
                #[inline(always)]
                || self.advance(column),
            ) {
                return BigUint::ZERO;
            }
            visit(&self);
            options.report(done * done, length * length);
        }
        // The free bits have room for the sum of all columns, too.
        self.join(|limb| limb.iter().fold(V::zero(simd), |sum, &counts| sum + counts).reduce_sum())
    }

    /// Crosses one column of the scan, and says whether any previous state is left.
    #[inline(always)]
    fn advance(&mut self, column: u32) -> bool {
        let (zero, radix, vectors) = (V::zero(self.simd), self.radix(), self.limbs[0].len());
        let (profiles, carries) = self.scratch.split_at_mut(4 * vectors);
        let (from, to) = profiles.split_at_mut(2 * vectors);
        let (mut any, mut top) = (zero, zero);
        for (i, limb) in self.limbs.iter_mut().enumerate() {
            // The new column's first cell is free.
            for (out, &counts) in from.as_chunks_mut().0.iter_mut().zip(&*limb) {
                *out = sweep::interleave([counts, counts]);
            }
            let swept = if from.len() * V::LEN <= sweep::CACHED {
                sweep::in_cache(from, to, column, self.height)
            } else {
                sweep::in_blocks(from, to, column, self.height, &self.crew)
            };
            // The old column's last cell has had its say.
            let (without, with) = swept.split_at(vectors);
            top = zero;
            for (((counts, carry), &without), &with) in
                limb.iter_mut().zip(&mut *carries).zip(without).zip(with)
            {
                let sum = if i == 0 { without + with } else { without + with + *carry };
                (*counts, *carry) = (sum & ((1 << radix) - 1), sum >> radix);
                top |= sum;
            }
            any |= top;
        }
        if !(top >> radix).same(zero) {
            self.limbs.push(carries.to_vec());
        }
        !any.same(zero)
    }

    /// The number that has `digit(limb)` in each limb's place.
    fn join(&self, digit: impl Fn(&[V]) -> u64) -> BigUint {
        self.limbs
            .iter()
            .rev()
            .fold(BigUint::ZERO, |high, limb| (high << self.radix()) + digit(limb))
    }
}

impl<V: Vector> Counts for Tally<V> {
    fn ending_in(&self, column: usize) -> BigUint {
        self.join(|limb| limb[column / V::LEN][column % V::LEN])
    }

    fn is_possible(&self, column: usize) -> bool {
        self.limbs.iter().any(|limb| limb[column / V::LEN][column % V::LEN] != 0)
    }
}
