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

use std::{mem, ops::Range};

use super::rule::{column, link, next};
use crate::simd::{Pair, Vector, inlined, repeat, vectorized};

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

    #[inline(always)]
    pub fn length<V: Vector>(self) -> usize {
        self.depth::<V>() * self.strips()
    }
}

/// After the patch's own `rows` comes a spare one.
#[inline(never)]
pub(super) fn run<V: Vector>(rows: &mut [Dealt<V>], shape: Shape, steps: u64) {
    const FREE: Shape = Shape { height: 100, width: 100, stuck: [[false; 2]; 2] };
    const STUCK: Shape = Shape { stuck: [[true; 2]; 2], ..FREE };
    vectorized!(
        rows[0][0].token(),
        match shape {
            // Ruling this out spares the loops below a way around them, which costs registers.
            _ if steps == 0 => {}
            FREE => known_shape(rows, FREE, steps),
            STUCK => known_shape(rows, STUCK, steps),
            Shape { width: ..=STRIP, .. } => narrow::<V, 1>(rows, shape, steps),
            _ => wide(&mut rows[..shape.length::<V>()], shape, steps),
        }
    );
}

/// With the shape known, the compiler drops the masks that it does not need. With AVX-512 it also
/// unrolls a whole step, and keeps all the lights in registers. With AVX2, two rows at a time spare it
/// moving the sums from one register to another.
#[inline(always)]
fn known_shape<V: Vector>(rows: &mut [Dealt<V>], shape: Shape, steps: u64) {
    if const { V::LEN == 2 } {
        narrow::<V, 1>(rows, shape, steps);
    } else if const { V::LEN == 4 } {
        narrow::<V, 2>(rows, shape, steps);
    } else {
        let mut local = [rows[0]; REGISTER_DEPTH + 1];
        local[..REGISTER_DEPTH].copy_from_slice(&rows[..REGISTER_DEPTH]);
        narrow::<V, { REGISTER_DEPTH - 1 }>(&mut local, shape, steps);
        rows[..REGISTER_DEPTH].copy_from_slice(&local[..REGISTER_DEPTH]);
    }
}

/// Steps a single strip in place. The rows but the last are taken `GROUP` at a time. Their columns are summed one row ahead, so that the core has those gates to work on
/// while it waits for the end of the rule's long chain.
#[inline(always)]
fn narrow<V: Vector, const GROUP: usize>(rows: &mut [Dealt<V>], shape: Shape, steps: u64) {
    let (last, zero) = (shape.depth::<V>() - 1, V::zero(rows[0][0].token()));
    let (dark, inside) = (Pair { ones: zero, twos: zero }, inside(zero, shape));
    let (rows, edges) = (&mut rows[..last + 2], Edges::new(zero, shape));
    for _ in 0..steps {
        rows[last + 1] = lanes_below(rows[0]);
        let mut above = links(lanes_above(rows[last]), rows[0]);
        let mut sums = descend(&mut above, rows[0], rows[1]);
        let mut step_row = inlined!(|r: usize| {
            if const { V::LEN < 8 } {
                let coming = descend(&mut above, rows[r + 1], rows[r + 2]);
                rows[r] = and(update(rows[r], dark, sums, dark), inside);
                sums = coming;
            } else {
                // With the whole yard in registers, none are left for a second row of sums.
                rows[r] = and(update(rows[r], dark, sums, dark), inside);
                sums = descend(&mut above, rows[r + 1], rows[r + 2]);
            }
        });
        for group in 0..last / GROUP {
            repeat::<GROUP>(GROUP, inlined!(|i| step_row(GROUP * group + i)));
        }
        rows[last] = and(update(rows[last], dark, sums, dark), inside);
        edges.keep(rows);
    }
}

/// Steps several strips in place, keeping the links to the row above as it was.
#[inline(always)]
fn wide<V: Vector>(rows: &mut [Dealt<V>], shape: Shape, steps: u64) {
    let (strips, zero) = (shape.strips(), V::zero(rows[0][0].token()));
    let (dark, inside) = (Pair { ones: zero, twos: zero }, inside(zero, shape));
    let mut spare = vec![[zero; 2]; 2 * strips];
    let (above, beyond) = spare.split_at_mut(strips);
    let edges = Edges::new(zero, shape);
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
        edges.keep(rows);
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

/// What must be put right after each step.
pub(super) struct Edges<V> {
    /// The strips that hold the first row past the edge, unless that is past the last lane.
    dark_strips: Range<usize>,
    other_lanes: V,
    /// For each stuck corner, its strip, its word and its light.
    corners: [Option<(usize, usize, V)>; 4],
}

impl<V: Vector> Edges<V> {
    #[inline(always)]
    pub fn new(zero: V, shape: Shape) -> Self {
        let Shape { height, width, stuck } = shape;
        let (depth, strips) = (shape.depth::<V>(), shape.strips());
        let mut edges = Self { dark_strips: 0..0, other_lanes: !zero, corners: [None; 4] };
        if height / depth < V::LEN {
            edges.dark_strips = height % depth * strips..(height % depth + 1) * strips;
            edges.other_lanes[height / depth] = 0;
        }
        let places = [(0, 0), (0, width - 1), (height - 1, 0), (height - 1, width - 1)];
        for (i, (y, x)) in places.into_iter().enumerate() {
            if stuck[i / 2][i % 2] {
                let light = V::only(zero.token(), y / depth, bit(x));
                edges.corners[i] = Some((y % depth * strips + x / STRIP, x % 2, light));
            }
        }
        edges
    }

    #[inline(always)]
    pub fn keep(&self, rows: &mut [Dealt<V>]) {
        for strip in &mut rows[self.dark_strips.clone()] {
            *strip = and(*strip, [self.other_lanes; 2]);
        }
        #[expect(clippy::manual_flatten, reason = "the compiler does not see through `flatten`")]
        for corner in self.corners {
            if let Some((strip, word, light)) = corner {
                rows[strip][word] |= light;
            }
        }
    }
}

#[inline(always)]
fn bit(column: usize) -> u64 {
    1 << (column % STRIP / 2)
}
