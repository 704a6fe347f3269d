//! One step of a patch of lights, laid out so that neighbours are at the same bit of different vectors.
//!
//! *Down.* Each lane owns `depth` consecutive rows, so the row below is simply the next vector.
//! Lanes shift only to join one lane's last row to the next one's first.
//!
//! *Across.* A strip of 128 columns is dealt into an even and an odd word. Two lights side by side
//! are then at the same bit and can share work. Each needs one more column, a shift away.
//!
//! ```text
//!           lane 0   lane 1   …          odd << 1     1 3 …
//! rows[0]   row 0    row 13              even       0 2 4 …     columns 2 and 3 share
//! rows[1]   row 1    row 14              odd        1 3 5 …     each other, and add
//!   …                                    even >> 1  2 4 6 …     1 and 4
//! rows[12]  row 12   row 25
//! ```
//!
//! With AVX-512 the puzzle's 100×100 lights are 26 vectors, and there are 32 registers.

use std::mem;

use super::rule::{column, link, next};
use crate::simd::{Pair, Vector, inlined, repeat};

/// The columns in a strip.
pub(super) const STRIP: usize = 128;

/// The rows in each of AVX-512's eight lanes that hold the puzzle's 100, and still fit its registers.
const REGISTER_DEPTH: usize = 13;

/// One row of one strip for each lane: its even columns and its odd ones. A patch is `depth` runs of
/// these, each with all its strips from west to east.
pub(super) type Dealt<V> = [V; 2];

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shape {
    pub height: usize,
    pub width: usize,
    /// Whether each corner is stuck on: top and bottom, each west and east.
    pub stuck: [[bool; 2]; 2],
}

impl Shape {
    #[inline(always)]
    pub fn depth<V: Vector>(self) -> usize {
        self.height.div_ceil(V::LEN)
    }

    #[inline(always)]
    pub fn strips(self) -> usize {
        self.width.div_ceil(STRIP)
    }
}

#[inline(always)]
pub(super) fn run<V: Vector>(rows: &mut [Dealt<V>], shape: Shape, steps: u64) {
    const FREE: Shape = Shape { height: 100, width: 100, stuck: [[false; 2]; 2] };
    const STUCK: Shape = Shape { stuck: [[true; 2]; 2], ..FREE };
    match shape {
        // Ruling this out spares the loops below a way around them, which costs registers.
        _ if steps == 0 => {}
        FREE => known_shape(rows, FREE, steps),
        STUCK => known_shape(rows, STUCK, steps),
        Shape { width: ..=STRIP, .. } => {
            for _ in 0..steps {
                narrow::<V, 0>(rows, shape);
            }
        }
        _ => wide(rows, shape, steps),
    }
}

/// With the shape known, the compiler drops the masks that it does not need. With AVX-512 it also
/// unrolls a step, and keeps all the lights in registers.
#[inline(always)]
fn known_shape<V: Vector>(rows: &mut [Dealt<V>], shape: Shape, steps: u64) {
    if const { V::LEN < 8 } {
        let rows = &mut rows[..shape.depth::<V>()];
        for _ in 0..steps {
            narrow::<V, 0>(rows, shape);
        }
        return;
    }
    let mut local = [rows[0]; REGISTER_DEPTH];
    local.copy_from_slice(rows);
    for _ in 0..steps {
        // The last row is stepped after the loop.
        narrow::<V, { REGISTER_DEPTH - 1 }>(&mut local, shape);
    }
    rows.copy_from_slice(&local);
}

/// Steps a single strip in place.
#[inline(always)]
fn narrow<V: Vector, const UNROLL: usize>(rows: &mut [Dealt<V>], shape: Shape) {
    let (last, zero) = (rows.len() - 1, V::zero(rows[0][0].token()));
    let (dark, inside) = (Pair { ones: zero, twos: zero }, inside(zero, shape));
    let (mut above, mut here, beyond) =
        (links(lanes_above(rows[last]), rows[0]), rows[0], lanes_below(rows[0]));
    repeat::<UNROLL>(
        last,
        inlined!(|r| {
            let below = rows[r + 1];
            rows[r] = and(update(here, dark, columns(above, here, below), dark), inside);
            (above, here) = (links(here, below), below);
        }),
    );
    rows[last] = and(update(here, dark, columns(above, here, beyond), dark), inside);
    keep_edges(rows, shape);
}

/// Steps several strips in place, keeping the links to the row above as it was.
#[inline(always)]
fn wide<V: Vector>(rows: &mut [Dealt<V>], shape: Shape, steps: u64) {
    let (strips, zero) = (shape.strips(), V::zero(rows[0][0].token()));
    let (dark, inside) = (Pair { ones: zero, twos: zero }, inside(zero, shape));
    let mut spare = vec![[zero; 2]; 2 * strips];
    let (above, beyond) = spare.split_at_mut(strips);
    for _ in 0..steps {
        for strip in 0..strips {
            above[strip] = links(lanes_above(rows[rows.len() - strips + strip]), rows[strip]);
            beyond[strip] = lanes_below(rows[strip]);
        }
        for start in (0..rows.len()).step_by(strips) {
            let (here, rest) = rows[start..].split_at_mut(strips);
            let below = rest.get(..strips).unwrap_or(&beyond[..strips]);
            let (mut west, mut lights) = (dark, here[0]);
            let mut sums = descend(&mut above[0], lights, below[0]);
            for strip in 1..strips {
                let coming = here[strip];
                let east = descend(&mut above[strip], coming, below[strip]);
                here[strip - 1] = update(lights, west, sums, east[0]);
                (west, lights, sums) = (sums[1], coming, east);
            }
            here[strips - 1] = and(update(lights, west, sums, dark), inside);
        }
        keep_edges(rows, shape);
    }
}

#[inline(always)]
fn links<V: Vector>(above: Dealt<V>, here: Dealt<V>) -> Dealt<V> {
    [link(above[0], here[0]), link(above[1], here[1])]
}

/// Sums the columns, and moves the links in `above` down a row.
#[inline(always)]
fn descend<V: Vector>(above: &mut Dealt<V>, here: Dealt<V>, below: Dealt<V>) -> [Pair<V>; 2] {
    columns(mem::replace(above, links(here, below)), here, below)
}

/// The sum of each light and those above and below it.
#[cfg_attr(not(unoptimised), inline(always))]
fn columns<V: Vector>(above: Dealt<V>, here: Dealt<V>, below: Dealt<V>) -> [Pair<V>; 2] {
    [column(above[0], here[0], below[0]), column(above[1], here[1], below[1])]
}

/// `west` and `east` are the nearest column sums of the strips on either side.
#[cfg_attr(not(unoptimised), inline(always))]
fn update<V: Vector>(
    lights: Dealt<V>,
    west: Pair<V>,
    [even, odd]: [Pair<V>; 2],
    east: Pair<V>,
) -> Dealt<V> {
    next(lights, [odd.to_the_left(west), even, odd, even.to_the_right(east)])
}

#[inline(always)]
fn lanes_above<V: Vector>([even, odd]: Dealt<V>) -> Dealt<V> {
    let zero = V::zero(even.token());
    [even.previous_lanes(zero), odd.previous_lanes(zero)]
}

#[inline(always)]
fn lanes_below<V: Vector>([even, odd]: Dealt<V>) -> Dealt<V> {
    let zero = V::zero(even.token());
    [even.next_lanes(zero), odd.next_lanes(zero)]
}

#[inline(always)]
fn and<V: Vector>(a: Dealt<V>, b: Dealt<V>) -> Dealt<V> {
    [a[0] & b[0], a[1] & b[1]]
}

/// A mask for the last strip. With the first column past the edge kept dark, the rest stay so.
#[inline(always)]
fn inside<V: Vector>(zero: V, Shape { width, .. }: Shape) -> Dealt<V> {
    let mut mask = [!zero; 2];
    if width % STRIP != 0 {
        mask[width % 2] ^= bit(width);
    }
    mask
}

/// Turns off the first row past the edge, and lights the stuck corners.
#[inline(always)]
pub(super) fn keep_edges<V: Vector>(rows: &mut [Dealt<V>], shape: Shape) {
    let Shape { height, width, stuck } = shape;
    let (simd, depth, strips) = (rows[0][0].token(), shape.depth::<V>(), shape.strips());
    let keep = !V::only(simd, height / depth, u64::MAX);
    for row in &mut rows[height % depth * strips..][..strips] {
        *row = and(*row, [keep; 2]);
    }
    for (y, [west, east]) in [(0, stuck[0]), (height - 1, stuck[1])] {
        for (x, is_stuck) in [(0, west), (width - 1, east)] {
            if is_stuck {
                rows[y % depth * strips + x / STRIP][x % 2] |= V::only(simd, y / depth, bit(x));
            }
        }
    }
}

#[inline(always)]
fn bit(column: usize) -> u64 {
    1 << (column % STRIP / 2)
}
