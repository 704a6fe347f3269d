//! Which columns belong to any previous state? Each answer is one bit, so all 1,024 columns of a
//! Foobar scan are two vectors.
//!
//! Most partial states are dead ends. One pass from the far end finds the columns from which a state
//! can be finished, and a pass back keeps those that can also be reached. Typically five are left.
//!
//! A set of old columns becomes a set of new ones a row at a time, each new cell taking the bit of
//! the old one beside it. All that the next row needs to know is how much gas those two hold:
//!
//! ```text
//! for each row:
//!     for amount in 0, 1, 2:
//!         next[amount] = the members whose last row leaves room for that amount in this one
//!     none = next[0] where the row's bit is clear     both cells are empty
//!     one  = next[1] with the row's bit flipped       the new cell differs from the old
//!     two  = next[2] where the row's bit is set       both cells have gas
//! ```

use fearless_simd::prelude::*;

use super::columns::Columns;
use crate::{
    Options,
    simd::{Vector, dispatch, gate, inlined, repeat, swap_lanes},
};

/// The tallest scan whose previous states have columns that fit a [`Set`]. It is also Foobar's.
const MAX_HEIGHT: usize = 9;
/// The least height that is sifted. A shorter scan has so few columns that all are counted as fast as they
/// could be sifted.
const MIN_HEIGHT: usize = 7;
/// The most columns of a scan that is sifted. The count of a longer scan seldom fits the 128 bits that
/// `pairs` has for it.
const MAX_LENGTH: usize = 128;

/// A set of columns of a previous state, with one bit for each possible column.
#[derive(Clone, Copy)]
pub(super) struct Set([u64; 16]);

impl Set {
    #[inline(always)]
    pub fn len(&self) -> u64 {
        let mut members = 0;
        for word in self.0 {
            members += u64::from(word.count_ones());
        }
        members
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "a member has ten bits")]
    pub fn list(&self, members: &mut Vec<u16>) {
        members.clear();
        // Most words are empty. Skipping them by a mask leaves fewer branches to mispredict.
        let mut occupied: u32 = 0;
        for (i, &word) in self.0.iter().enumerate() {
            occupied |= u32::from(word != 0) << i;
        }
        while occupied != 0 {
            let i = occupied.trailing_zeros();
            let mut word = self.0[i as usize];
            while word != 0 {
                members.push((64 * i + word.trailing_zeros()) as u16);
                word &= word - 1;
            }
            occupied &= occupied - 1;
        }
    }
}

/// Whether the sieve should be used for `scan`. Its size must be within the limits above, and at least a
/// third of its cells must be gas, or too many columns would be left.
pub(super) fn suits(scan: &Columns) -> bool {
    let gas: usize = scan.gas.iter().map(|column| column.count_ones() as usize).sum();
    (MIN_HEIGHT..=MAX_HEIGHT).contains(&scan.height)
        && scan.gas.len() <= MAX_LENGTH
        && 3 * gas >= scan.height * scan.gas.len()
}

/// Returns, for each column of a previous state, the values that it takes in at least one such state.
/// [`suits`] must have accepted the scan.
pub(super) fn useful_columns(scan: &Columns, options: &Options) -> Vec<Set> {
    dispatch!(options.simd.level, simd => sift(simd, &scan.gas, scan.height))
}

/// A [`Set`] in registers, with room for the narrowest vectors. Of a member's ten bits, the low
/// six pick the bit, and the others the lane and then the vector.
type Vectors<V> = [V; 8];

#[inline(always)]
fn sift<S: Simd>(simd: S, gas: &[u32], height: usize) -> Vec<Set> {
    sift_with::<S::u64s>(simd, gas, height)
}

#[inline(always)]
pub(super) fn sift_with<V: Vector>(simd: V::Simd, gas: &[u32], height: usize) -> Vec<Set> {
    let all = Set(std::array::from_fn(|word| if 64 * word < 2 << height { u64::MAX } else { 0 }));
    let (mut sets, length) = (vec![all; gas.len() + 1], gas.len());
    let mut set: Vectors<V> = [V::zero(simd); 8];
    for (vector, words) in set.iter_mut().zip(all.0.chunks_exact(V::LEN)) {
        *vector = V::from_slice(simd, words);
    }
    // Both passes are one loop, so that the unrolled `cross` is compiled only once.
    for turn in 0..2 * length {
        let is_going_back = turn < length;
        let x = if is_going_back { length - 1 - turn } else { turn - length };
        set = cross(set, gas[x], height);
        let Set(kept) = &mut sets[if is_going_back { x } else { x + 1 }];
        for (vector, kept) in set.iter_mut().zip(kept.chunks_exact_mut(V::LEN)) {
            *vector &= V::from_slice(simd, kept);
            vector.store_slice(kept);
        }
    }
    sets
}

/// Returns the columns that give `gas` beside some member of `set`.
#[inline(always)]
fn cross<V: Vector>(mut set: Vectors<V>, gas: u32, height: usize) -> Vectors<V> {
    let (simd, vectors) = (set[0].token(), 16 / V::LEN);
    // The members, by the cells of gas in the last row.
    let [mut none, mut one, mut two] = [set; 3];
    let row = inlined!(|bit: usize| {
        let gas = V::splat(simd, u64::from(gas << 1 >> bit & 1).wrapping_neg());
        let mut to_flip = set;
        for i in 0..vectors {
            // In the first row, any amount of gas will do.
            let room =
                if bit == 0 { [set[i]; 3] } else { leave_room(none[i], one[i], two[i], gas) };
            let is_set = with_bit::<V>(simd, bit, i);
            (none[i], to_flip[i], two[i]) = (room[0] & !is_set, room[1], room[2] & is_set);
        }
        for (i, one) in one[..vectors].iter_mut().enumerate() {
            *one = flip(&to_flip, bit, i);
        }
    });
    repeat::<{ MAX_HEIGHT + 1 }>(height + 1, row);
    for i in 0..vectors {
        set[i] = none[i] | one[i] | two[i];
    }
    set
}

/// Returns the members that allow 0, 1 and 2 cells of gas in the next row. The two rows together must hold
/// exactly one if the scan has `gas` there, and any other amount if not.
#[inline(always)]
fn leave_room<V: Vector>(none: V, one: V, two: V, gas: V) -> [V; 3] {
    let (not_one, not_none) = (none | two, one | two);
    [
        gate!(gas, one, not_one => (gas & one) | (!gas & not_one)),
        gate!(gas, none, not_none => (gas & none) | (!gas & not_none)),
        gate!(gas, one, not_one => !gas & (one | not_one)),
    ]
}

/// Returns vector `i` of the set of all columns that have `bit`.
#[inline(always)]
fn with_bit<V: Vector>(simd: V::Simd, bit: usize, i: usize) -> V {
    let word = |word: usize| match bit {
        // 1010…, 1100…, 11110000… and so on.
        ..6 => !(u64::MAX / ((1 << (1 << bit)) + 1)),
        _ => (word as u64 >> (bit - 6) & 1).wrapping_neg(),
    };
    let mut vector = V::zero(simd);
    for lane in 0..V::LEN {
        vector[lane] = word(V::LEN * i + lane);
    }
    vector
}

/// Returns vector `i` of `set` with `bit` flipped in each member. That swaps groups of bits, or whole
/// words.
#[inline(always)]
fn flip<V: Vector>(set: &Vectors<V>, bit: usize, i: usize) -> V {
    if bit < 6 {
        let (is_set, distance) = (with_bit::<V>(set[i].token(), bit, i), 1_u32 << bit);
        let (up, down) = (set[i] << distance, set[i] >> distance);
        return gate!(is_set, up, down => (is_set & up) | (!is_set & down));
    }
    swap_lanes(set, 1 << (bit - 6), i)
}
