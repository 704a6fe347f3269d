//! Life's rule in eight three-input gates a light.
//!
//! Count the whole 3×3 block, the light included: it is on next if the total is 3, or 4 and it is
//! on now. The block is three rows of three, each added once (two gates) and used three times.
//! Two lights, one above the other, have two of their rows in common:
//!
//! ```text
//! a a a ─────────────────┐
//! b B b ─┐               ├─ B   4 gates
//!        ├─ b + c ───────┤      4 gates, shared
//! c C c ─┘               ├─ C   4 gates
//! d d d ─────────────────┘
//! ```
//!
//! A SAT solver found the wiring. It is this short because the total is never formed, and because
//! a light that is on cannot have a total of 0. The test below tries every block.

use crate::simd::{Pair, Vector, gate};

/// The sum of two rows of three, as `odd + 2 × twos`. `twos` is in Gray code:
///
/// | `twos` | 0 | 1 | 2 | 3 |
/// | --- | --- | --- | --- | --- |
/// | `high`, `middle` | 0, 0 | 0, 1 | 1, 1 | 1, 0 |
///
/// A sum of 6 is passed off as 7, which is just as deadly and saves [`next`] a case.
#[derive(Clone, Copy)]
pub(super) struct TwoRows<V> {
    odd: V,
    middle: V,
    high: V,
}

#[inline(always)]
pub(super) fn two_rows<V: Vector>(b: Pair<V>, c: Pair<V>) -> TwoRows<V> {
    let (Pair { ones: b1, twos: b2 }, Pair { ones: c1, twos: c2 }) = (b, c);
    // There are three candidates for a two: `b2`, `c2` and the carry. If the last two disagree,
    // `b2` has the casting vote.
    let split = gate!(b1, c1, c2 => (b1 & c1) ^ c2);
    let high = gate!(split, b2, c2 => c2 ^ (split & (b2 ^ c2)));
    let middle = gate!(split, b2, high => split | (b2 ^ high));
    let odd = gate!(b1, c1, middle => (b1 ^ c1) | (b1 & !middle));
    TwoRows { odd, middle, high }
}

/// The next state of `light`, which lies in one of the two shared rows.
#[inline(always)]
pub(super) fn next<V: Vector>(light: V, shared: TwoRows<V>, third: Pair<V>) -> V {
    let (TwoRows { odd, middle, high }, Pair { ones, twos }) = (shared, third);
    // The ones come to 1, or to 2 for a light that is on: exactly one two then keeps it on.
    // Otherwise only a light that is on can last, on exactly two twos.
    let needs_one = gate!(odd, ones, light => (odd ^ ones) | (odd & light));
    // Clear if the twos that `middle` and `twos` stand for could be as many as are needed.
    let parity = gate!(middle, twos, needs_one => middle ^ twos ^ needs_one);
    let wanted = gate!(needs_one, light, parity => needs_one | (light ^ parity));
    // With `high` set, `middle` counts backwards, and so all is reversed.
    gate!(high, parity, wanted => (high ^ wanted) & (parity ^ wanted))
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Simd, dispatch, prelude::*};

    use super::*;
    use crate::{simd::add3, testing};

    fn check_block<S: Simd>(simd: S, block: u32) {
        let cell = |i: u32| S::u64s::splat(simd, if block >> i & 1 == 1 { u64::MAX } else { 0 });
        let [top, middle, bottom] = [0, 3, 6].map(|i| add3(cell(i), cell(i + 1), cell(i + 2)));
        let was_on = block >> 4 & 1;
        let neighbours = block.count_ones() - was_on;
        let expected =
            if neighbours == 3 || (neighbours == 2 && was_on == 1) { u64::MAX } else { 0 };
        assert_eq!(next(cell(4), two_rows(middle, bottom), top)[0], expected, "{block:09b}");
        assert_eq!(next(cell(4), two_rows(top, middle), bottom)[0], expected, "{block:09b}");
    }

    #[test]
    fn the_gates_follow_the_rule_on_every_block() {
        for options in testing::levels() {
            (0..1 << 9)
                .for_each(|block| dispatch!(options.simd.level, simd => check_block(simd, block)));
        }
    }
}
