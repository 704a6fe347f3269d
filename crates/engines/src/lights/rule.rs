//! Life's rule as a circuit, with one design for CPUs that have three-input gates and one for others.
//!
//! Count the whole 3×3 block, the light included: it is on next if the total is 3, or 4 and it is
//! on now. The block is three columns of three, each added once and used three times. Two lights
//! side by side have two of their columns in common:
//!
//! ```text
//!                                   three inputs   two inputs
//! a b c d      adding a column           2              3
//! a B C d      b + c, shared             4              6
//! a b c d      B from that and a         4             10
//!              gates for each light      8             16
//! ```
//!
//! The gates after the columns were found by search, and not derived, so do not expect to follow them
//! one by one. A SAT solver found the wiring for three inputs, and a random walk through equivalent
//! circuits found the other. Their proof is the test below, which tries all 4,096 ways to light the
//! twelve cells. Both circuits are among the shallowest of their size. That matters as much as the
//! number of gates, since a core can overlap only so many long chains of them.

use crate::simd::{Pair, Vector, add3, gate, has_three_inputs, inlined};

/// Returns what [`column`] needs to know of the light above. With three-input gates that is the light
/// itself, and otherwise it is whether the light differs from this one.
#[inline(always)]
pub(super) fn link<V: Vector>(above: V, here: V) -> V {
    if const { has_three_inputs::<V>() } { above } else { above ^ here }
}

/// Adds three lights, one above the other. With two-input gates it is in Gray code: `twos`
/// is set for 1 and 2, where the lights are not all alike. Each link then serves two columns.
#[inline(always)]
pub(super) fn column<V: Vector>(link: V, here: V, below: V) -> Pair<V> {
    if const { has_three_inputs::<V>() } {
        add3(link, here, below)
    } else {
        Pair { ones: link ^ below, twos: link | (here ^ below) }
    }
}

/// Returns the next state of the lights in the middle two of four columns.
#[inline(always)]
pub(super) fn next<V: Vector>(lights: [V; 2], [a, b, c, d]: [Pair<V>; 4]) -> [V; 2] {
    if const { has_three_inputs::<V>() } {
        let shared = two_columns(b, c);
        [with_three_inputs(lights[0], shared, a), with_three_inputs(lights[1], shared, d)]
    } else {
        with_two_inputs(lights, [a, b, c, d])
    }
}

/// Does the work of [`next`] with two-input gates. All columns are in Gray code.
/// The `ones` of `a` and `d` are only compared with their neighbours'.
#[inline(always)]
fn with_two_inputs<V: Vector>(lights: [V; 2], [a, b, c, d]: [Pair<V>; 4]) -> [V; 2] {
    let odd = b.ones ^ c.ones;
    let c_has_two = c.ones ^ c.twos;
    let twist = b.twos ^ c_has_two;
    let is_uneven = odd | twist;
    let both_have_two = c_has_two & !(twist ^ b.ones);

    // `unlike` compares the ones of the light's own column and the outer one. The total's last two
    // bits, in `ends_in_1_or_2` and its parity, tell 3 and 4 from all else but 7, 8 and an unlit 0.
    let decide = inlined!(|light: V, unlike: V, other: Pair<V>, ends_in_1_or_2: V| {
        let is_odd_or_on = light | (unlike ^ other.ones);
        // This is set for every 3 and 4, and clear for every 7 and 8.
        let is_uncrowded = both_have_two ^ (unlike | is_uneven);
        !ends_in_1_or_2 & is_odd_or_on & is_uncrowded
    });
    let b_unlike_a = a.ones ^ b.ones;
    let c_unlike_d = d.ones ^ c.ones;
    [
        decide(lights[0], b_unlike_a, c, a.twos ^ (odd & !b_unlike_a) ^ twist),
        decide(lights[1], c_unlike_d, b, d.twos ^ (odd & c_unlike_d) ^ twist),
    ]
}

/// The sum of two columns, capped at 5, as `one + 2 × two + 2 × another_two`. In an even sum,
/// `another_two` is set only if `two` is.
#[derive(Clone, Copy)]
struct TwoColumns<V> {
    one: V,
    two: V,
    another_two: V,
}

#[inline(always)]
fn two_columns<V: Vector>(b: Pair<V>, c: Pair<V>) -> TwoColumns<V> {
    let (Pair { ones: b1, twos: b2 }, Pair { ones: c1, twos: c2 }) = (b, c);
    // Leave `b1` aside, and the rest is 0 to 5. From 3 up it fills `another_two`. At 2, 4 and 5 it
    // also fills `two`, and has no room left for a carry from the ones.
    let another_two = gate!(b2, c2, c1 => (b2 & c2) | ((b2 ^ c2) & c1));
    let full = gate!(b2, c2, c1 => (b2 & c2) | ((b2 ^ c2) & !c1));
    let one = gate!(b1, c1, full => (b1 ^ c1) | (b1 & full));
    let two = gate!(b1, c1, full => (b1 & c1) | full);
    TwoColumns { one, two, another_two }
}

/// Returns the next state of `light`, which lies in one of the two shared columns.
#[inline(always)]
fn with_three_inputs<V: Vector>(light: V, shared: TwoColumns<V>, third: Pair<V>) -> V {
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
    use std::marker::PhantomData;

    use super::*;
    use crate::testing::for_each_vector;

    /// `lights` holds four columns of three.
    fn check<V: Vector>(_: PhantomData<V>, simd: V::Simd, lights: u32) {
        let light = |i: u32| V::splat(simd, if lights >> i & 1 == 1 { u64::MAX } else { 0 });
        let columns =
            [0, 3, 6, 9].map(|i| column(link(light(i), light(i + 1)), light(i + 1), light(i + 2)));
        let expected = [lights, lights >> 3].map(|block| {
            let was_on = block >> 4 & 1;
            let neighbours = (block & 0o777).count_ones() - was_on;
            if neighbours == 3 || (neighbours == 2 && was_on == 1) { u64::MAX } else { 0 }
        });
        assert_eq!(
            next([light(4), light(7)], columns).map(|light| light[0]),
            expected,
            "{lights:012b}"
        );
    }

    #[test]
    fn the_gates_follow_the_rule_on_every_two_blocks() {
        for lights in 0..1 << 12 {
            for_each_vector!(check(lights));
        }
    }
}
