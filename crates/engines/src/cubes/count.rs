//! Counting active cubes in three bit planes. The rule treats all counts from 5 up alike.

use crate::simd::{Pair, Vector, add3, gate};

/// A count at every bit position: exact up to 4, and any of 5, 6 or 7 for more.
#[derive(Clone, Copy)]
pub(super) struct Count<V> {
    ones: V,
    twos: V,
    fours: V,
}

impl<V: Vector> Count<V> {
    #[inline(always)]
    pub fn zero(simd: V::Simd) -> Self {
        Self { ones: V::zero(simd), twos: V::zero(simd), fours: V::zero(simd) }
    }

    #[inline(always)]
    pub fn of_pairs(a: Pair<V>, b: Pair<V>, c: Pair<V>) -> Self {
        let Pair { ones, twos: carry } = add3(a.ones, b.ones, c.ones);
        let Pair { ones: two, twos: four } = add3(a.twos, b.twos, c.twos);
        // A four and any two make 6 or more, so the twos bit may stay set whatever the carry.
        let twos = gate!(carry, two, four => (carry ^ two) | (two & four));
        Self { ones, twos, fours: gate!(carry, two, four => (carry & two) | four) }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn sum(a: Self, b: Self, c: Self) -> Self {
        let Self { ones, twos, fours } = Self::of_pairs(a.low(), b.low(), c.low());
        let (a, b, c) = (a.fours, b.fours, c.fours);
        let (any, several) = (gate!(a, b, c => a | b | c), add3(a, b, c).twos);
        // A count with two fours is too large to matter, so it is stored as 5 or more.
        Self {
            ones: ones | several,
            twos: gate!(twos, any, fours => twos | (any & fours)),
            fours: any | fours,
        }
    }

    /// Adds two counts, in fewer gates than [`sum`](Self::sum) needs for three.
    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        let Pair { ones: two, twos: four } = add3(self.ones & other.ones, self.twos, other.twos);
        Self::with_fours(self.ones ^ other.ones, two, [four, self.fours, other.fours])
    }

    /// Adds `other` twice, in fewer gates than [`sum`](Self::sum) would need.
    #[inline(always)]
    pub fn plus_twice(self, other: Self) -> Self {
        let (a, b, too_many) = (self.twos, other.ones, other.fours);
        let two = gate!(a, b, too_many => (a ^ b) | too_many);
        Self::with_fours(
            self.ones,
            two,
            [gate!(b, a, too_many => (a & b) | too_many), self.fours, other.twos],
        )
    }

    #[inline(always)]
    fn with_fours(ones: V, twos: V, [a, b, c]: [V; 3]) -> Self {
        Self { ones, twos: twos | add3(a, b, c).twos, fours: gate!(a, b, c => a | b | c) }
    }

    /// Returns the cubes that are active after the step. The count includes the cube itself, so it must be
    /// 3, or 4 for a cube that is `active`.
    #[inline(always)]
    pub fn rule(self, active: V) -> V {
        let Self { ones, twos, fours } = self;
        let three_or_four = gate!(ones, twos, fours => (ones ^ fours) & (twos ^ fours));
        gate!(three_or_four, ones, active => three_or_four & (ones | active))
    }

    #[inline(always)]
    fn low(self) -> Pair<V> {
        Pair { ones: self.ones, twos: self.twos }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::prelude::*;

    use super::*;
    use crate::{simd::dispatch, testing};

    fn check<S: Simd>(simd: S, terms: [u64; 3]) {
        let bit = |n: u64| S::u64s::splat(simd, n & 1);
        let [a, b, c] =
            terms.map(|n| Count { ones: bit(n), twos: bit(n >> 1), fours: bit(n >> 2) });
        let [first, second, third] = terms;
        for (sum, exact) in [
            (Count::sum(a, b, c), first + second + third),
            (a.plus(b), first + second),
            (a.plus_twice(b), first + 2 * second),
        ] {
            assert_eq!(
                (sum.ones[0] + 2 * sum.twos[0] + 4 * sum.fours[0]).min(5),
                exact.min(5),
                "{terms:?}"
            );
            assert_eq!(sum.rule(bit(0))[0] == 1, exact == 3);
            assert_eq!(sum.rule(bit(1))[0] == 1, exact == 3 || exact == 4);
        }
    }

    #[test]
    fn the_gates_add_and_judge_every_three_counts() {
        for options in testing::levels() {
            for terms in itertools::iproduct!(0..8, 0..8, 0..8) {
                dispatch!(options.simd.level, simd => check(simd, terms.into()));
            }
        }
    }
}
