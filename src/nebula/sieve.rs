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

use fearless_simd::{prelude::*, u64x8};

use super::columns::Columns;
use crate::{
    Options,
    simd::{dispatch, gate, inlined, repeat},
};

/// The tallest scan whose previous states have columns that fit a [`Set`]. It is also Foobar's.
const MAX_HEIGHT: usize = 9;
/// A shorter scan has so few columns that all are counted as fast as they could be sifted.
const MIN_HEIGHT: usize = 7;
/// The count of a longer scan seldom fits the 128 bits that `pairs` has for it.
const MAX_LENGTH: usize = 128;

/// A bit for each column of a previous state.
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

/// For each column of a previous state, the values that it has in any. `None` if the scan does not
/// suit the sieve: with under a third of its cells gas, too many columns would be left.
pub(super) fn useful_columns(scan: &Columns, options: &Options) -> Option<Vec<Set>> {
    let gas: usize = scan.gas.iter().map(|column| column.count_ones() as usize).sum();
    let suits = (MIN_HEIGHT..=MAX_HEIGHT).contains(&scan.height)
        && scan.gas.len() <= MAX_LENGTH
        && 3 * gas >= scan.height * scan.gas.len();
    suits.then(|| dispatch!(options.simd.level, simd => sift(simd, &scan.gas, scan.height)))
}

/// A [`Set`] in registers. Of a member's ten bits, six pick the bit, three the lane and one the half.
type Halves<S> = [u64x8<S>; 2];

#[inline(always)]
fn sift<S: Simd>(simd: S, gas: &[u32], height: usize) -> Vec<Set> {
    let all = Set(std::array::from_fn(|word| if 64 * word < 2 << height { u64::MAX } else { 0 }));
    let (mut sets, length) = (vec![all; gas.len() + 1], gas.len());
    let mut set: Halves<S> =
        [u64x8::from_slice(simd, &all.0[..8]), u64x8::from_slice(simd, &all.0[8..])];
    // Both passes are one loop, so that the unrolled `cross` is compiled once.
    for turn in 0..2 * length {
        let (x, to) = if turn < length {
            (length - 1 - turn, length - 1 - turn)
        } else {
            (turn - length, turn - length + 1)
        };
        set = cross(simd, set, gas[x], height);
        for (half, kept) in set.iter_mut().zip(sets[to].0.chunks_exact_mut(8)) {
            *half &= u64x8::from_slice(simd, kept);
            half.store_slice(kept);
        }
    }
    sets
}

/// The columns that give `gas` beside some member of `set`.
#[inline(always)]
fn cross<S: Simd>(simd: S, set: Halves<S>, gas: u32, height: usize) -> Halves<S> {
    // By the amount of gas in the last row. Before the first row, any amount may come next.
    let [mut none, mut one, mut two] = [set; 3];
    repeat::<10>(
        10,
        inlined!(|bit: usize| {
            if bit > height {
                return;
            }
            let mut next = [set; 3];
            let gas = u64x8::splat(simd, u64::from(gas << 1 >> bit & 1).wrapping_neg());
            for half in 0..2 {
                if bit > 0 {
                    [next[0][half], next[1][half], next[2][half]] =
                        leave_room(none[half], one[half], two[half], gas);
                }
                let is_set = with_bit(simd, bit, half);
                (none[half], two[half]) = (next[0][half] & !is_set, next[2][half] & is_set);
            }
            one = if bit == 9 {
                [next[1][1], next[1][0]]
            } else {
                [flip(next[1][0], bit), flip(next[1][1], bit)]
            };
        }),
    );
    [none[0] | one[0] | two[0], none[1] | one[1] | two[1]]
}

/// The members that allow 0, 1 and 2 cells of gas in the next row. The two rows together must hold
/// exactly one if the scan has `gas` there, and any other amount if not.
#[inline(always)]
fn leave_room<S: Simd>(
    none: u64x8<S>,
    one: u64x8<S>,
    two: u64x8<S>,
    gas: u64x8<S>,
) -> [u64x8<S>; 3] {
    let (not_one, not_none) = (none | two, one | two);
    [
        gate!(gas, one, not_one => (gas & one) | (!gas & not_one)),
        gate!(gas, none, not_none => (gas & none) | (!gas & not_none)),
        gate!(gas, one, not_one => !gas & (one | not_one)),
    ]
}

/// One half of the set of all columns that have `bit`.
#[inline(always)]
fn with_bit<S: Simd>(simd: S, bit: usize, half: usize) -> u64x8<S> {
    if bit < 6 {
        // 1010…, 1100…, 11110000… and so on.
        return u64x8::splat(simd, !(u64::MAX / ((1 << (1 << bit)) + 1)));
    }
    u64x8::from_fn(
        simd,
        inlined!(|lane: usize| ((8 * half + lane) as u64 >> (bit - 6) & 1).wrapping_neg()),
    )
}

/// Flips one of the nine low bits of each member, by swapping groups of bits or of lanes.
#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "the distance is at most 32")]
fn flip<S: Simd>(half: u64x8<S>, bit: usize) -> u64x8<S> {
    let simd = half.token();
    if bit >= 6 {
        return u64x8::from_fn(simd, inlined!(|lane: usize| half[lane ^ (1 << (bit - 6))]));
    }
    let (is_set, distance) = (with_bit(simd, bit, 0), (1_usize << bit) as u32);
    let (up, down) = (half << distance, half >> distance);
    gate!(is_set, up, down => (is_set & up) | (!is_set & down))
}
