//! Life's rule in eight three-input gates a light.
//!
//! Count the whole 3×3 block, the light included: it is on next if the total is 3, or 4 and it is
//! on now. The block is three columns of three, each added once (two gates) and used three times.
//! Two lights side by side have two of their columns in common:
//!
//! ```text
//! a b c d      b + c                4 gates, shared
//! a B C d      B from that and a    4 gates
//! a b c d      C from that and d    4 gates
//! ```
//!
//! A SAT solver found the wiring. Of the circuits of this size it is among the shallowest, two
//! gates deep in each half, which matters as much: a core overlaps only so many long chains.
//! The test below tries every block.

use crate::simd::{Pair, Vector, gate};

/// The sum of two columns, capped at 5, as `one + 2 × two + 2 × another_two`. In an even sum,
/// `another_two` is set only if `two` is.
#[derive(Clone, Copy)]
pub(super) struct TwoColumns<V> {
    one: V,
    two: V,
    another_two: V,
}

#[inline(always)]
pub(super) fn two_columns<V: Vector>(b: Pair<V>, c: Pair<V>) -> TwoColumns<V> {
    let (Pair { ones: b1, twos: b2 }, Pair { ones: c1, twos: c2 }) = (b, c);
    // Leave `b1` aside, and the rest is 0 to 5. From 3 up it fills `another_two`. At 2, 4 and 5 it
    // also fills `two`, and has no room left for a carry from the ones.
    let another_two = gate!(b2, c2, c1 => (b2 & c2) | ((b2 ^ c2) & c1));
    let full = gate!(b2, c2, c1 => (b2 & c2) | ((b2 ^ c2) & !c1));
    let one = gate!(b1, c1, full => (b1 ^ c1) | (b1 & full));
    let two = gate!(b1, c1, full => (b1 & c1) | full);
    TwoColumns { one, two, another_two }
}

/// The next state of `light`, which lies in one of the two shared columns.
#[inline(always)]
pub(super) fn next<V: Vector>(light: V, shared: TwoColumns<V>, third: Pair<V>) -> V {
    let (TwoColumns { one, two, another_two }, Pair { ones, twos }) = (shared, third);
    // On with exactly one two, if the ones come to 1, or to 2 for a light that is on.
    let ones_fit = gate!(ones, one, light => (one ^ ones) | (one & light));
    let one_two =
        gate!(two, another_two, twos => (two ^ another_two ^ twos) & !(two & another_two));
    // Or on already, with no ones and two twos. It counts itself, so it cannot have none.
    let uncrowded = gate!(twos, another_two, light => light & !(another_two & twos));
    gate!(ones_fit, one_two, uncrowded => !(ones_fit ^ one_two) & (ones_fit | uncrowded))
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Simd, dispatch, prelude::*};

    use super::*;
    use crate::{simd::add3, testing};

    fn check_block<S: Simd>(simd: S, block: u32) {
        let cell = |i: u32| S::u64s::splat(simd, if block >> i & 1 == 1 { u64::MAX } else { 0 });
        let [left, middle, right] = [0, 3, 6].map(|i| add3(cell(i), cell(i + 1), cell(i + 2)));
        let was_on = block >> 4 & 1;
        let neighbours = block.count_ones() - was_on;
        let expected =
            if neighbours == 3 || (neighbours == 2 && was_on == 1) { u64::MAX } else { 0 };
        assert_eq!(next(cell(4), two_columns(middle, right), left)[0], expected, "{block:09b}");
        assert_eq!(next(cell(4), two_columns(left, middle), right)[0], expected, "{block:09b}");
    }

    #[test]
    fn the_gates_follow_the_rule_on_every_block() {
        for options in testing::levels() {
            (0..1 << 9)
                .for_each(|block| dispatch!(options.simd.level, simd => check_block(simd, block)));
        }
    }
}
