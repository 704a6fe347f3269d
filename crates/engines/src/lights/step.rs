//! One step of a patch of lights, laid out so that neighbours are at the same bit of different vectors.
//!
//! *Down.* The rows are folded like a paper fan: down the first lane, up the second, and so on. The
//! rule is the same upside down, so a row's neighbours are simply the vectors before and after it.
//! At a fold they are in the next lane of the same vector, so a step can begin before the last has ended.
//!
//! *Across.* A strip of 128 columns is dealt into an even and an odd word. Two lights side by side
//! are then at the same bit and can share work. Each needs one more column, a shift away.
//!
//! ```text
//!           lane 0   lane 1   lane 2          odd << 1     1 3 …
//! rows[0]   row 0    row 25 ─ row 26          even       0 2 4 …     columns 2 and 3 share
//! rows[1]   row 1    row 24   row 27          odd        1 3 5 …     each other, and add
//!   …                                         even >> 1  2 4 6 …     1 and 4
//! rows[12]  row 12 ─ row 13   row 38 ─ …
//! ```
//!
//! With AVX-512 the puzzle's 100×100 lights are 26 vectors, and there are 32 registers.

use std::{mem, ops::Range};

use super::rule::{column, link, next};
use crate::simd::{Pair, Vector, has_three_inputs, inlined, repeat, swap_lanes, vectorized};

/// The columns in a strip.
pub(super) const STRIP: usize = 128;

/// The rows in each lane when the yard is kept in AVX-512's registers. Eight lanes of 13 hold the puzzle's
/// 100 rows.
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

    /// Returns the row that `lane` has in run `r`.
    #[inline(always)]
    pub fn row_number<V: Vector>(self, r: usize, lane: usize) -> usize {
        lane * self.depth::<V>() + self.folded::<V>(r, lane)
    }

    /// Returns the strips that hold row `y`, and its lane.
    #[inline(always)]
    pub fn locate<V: Vector>(self, y: usize) -> (Range<usize>, usize) {
        let lane = y / self.depth::<V>();
        let r = self.folded::<V>(y % self.depth::<V>(), lane);
        (r * self.strips()..(r + 1) * self.strips(), lane)
    }

    /// Converts between a run's number and a row's position within `lane`. Every other lane counts from the
    /// far end.
    #[inline(always)]
    fn folded<V: Vector>(self, r: usize, lane: usize) -> usize {
        if lane.is_multiple_of(2) { r } else { self.depth::<V>() - 1 - r }
    }
}

/// Advances a patch by `steps`, in place. `rows` must hold one spare row after the patch's own.
#[inline(never)]
pub(super) fn run<V: Vector>(rows: &mut [Dealt<V>], shape: Shape, steps: u64) {
    const FREE: Shape = Shape { height: 100, width: 100, stuck: [[false; 2]; 2] };
    const STUCK: Shape = Shape { stuck: [[true; 2]; 2], ..FREE };
    vectorized!(
        rows[0][0].token(),
        match shape {
            // With zero steps ruled out, the loops below need no branch around them, which would cost
            // registers.
            _ if steps == 0 => {}
            FREE => known_shape(rows, FREE, steps),
            STUCK => known_shape(rows, STUCK, steps),
            Shape { width: ..=STRIP, .. } => narrow::<V, 1>(rows, shape, steps),
            _ => wide(&mut rows[..shape.length::<V>()], shape, steps),
        }
    );
}

/// Steps a patch of the puzzle's own shape. With the shape known, the compiler drops the masks that it does
/// not need. With AVX-512 it also unrolls a whole step, and keeps all the lights in registers. With AVX2,
/// three rows at a time spare it moving the sums from one register to another.
#[inline(always)]
fn known_shape<V: Vector>(rows: &mut [Dealt<V>], shape: Shape, steps: u64) {
    if const { V::LEN == 2 } {
        narrow::<V, 1>(rows, shape, steps);
    } else if const { V::LEN == 4 } {
        narrow::<V, 3>(rows, shape, steps);
    } else {
        let mut local = [rows[0]; REGISTER_DEPTH + 1];
        local[..REGISTER_DEPTH].copy_from_slice(&rows[..REGISTER_DEPTH]);
        narrow::<V, { REGISTER_DEPTH - 1 }>(&mut local, shape, steps);
        rows[..REGISTER_DEPTH].copy_from_slice(&local[..REGISTER_DEPTH]);
    }
}

/// Steps a single strip in place. The rows but the last are taken `GROUP` at a time. Their columns are
/// summed one row ahead, so that the core has those gates to work on while it waits for the end of
/// the rule's long chain.
#[inline(always)]
fn narrow<V: Vector, const GROUP: usize>(rows: &mut [Dealt<V>], shape: Shape, steps: u64) {
    let last = shape.depth::<V>() - 1;
    let zero = V::zero(rows[0][0].token());
    let inside = inside(zero, shape);
    let rows = &mut rows[..last + 2];
    let edges = Edges::new(zero, shape);
    for _ in 0..steps {
        rows[last + 1] = after_last(rows[last]);
        let mut above = links(before_first(rows[0]), rows[0]);
        let mut sums = descend(&mut above, rows[0], rows[1]);
        let mut step_row = inlined!(|r: usize| {
            if const { V::LEN < 8 } {
                let coming = descend(&mut above, rows[r + 1], rows[r + 2]);
                rows[r] = and(update_alone(rows[r], sums, shape.width), inside);
                sums = coming;
            } else {
                // With the whole yard in registers, none are left for a second row of sums.
                rows[r] = and(update_alone(rows[r], sums, shape.width), inside);
                sums = descend(&mut above, rows[r + 1], rows[r + 2]);
            }
        });
        for group in 0..last / GROUP {
            repeat::<GROUP>(GROUP, inlined!(|i| step_row(GROUP * group + i)));
        }
        rows[last] = and(update_alone(rows[last], sums, shape.width), inside);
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
            above[strip] = links(before_first(rows[strip]), rows[strip]);
            beyond[strip] = after_last(rows[rows.len() - strips + strip]);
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

/// Returns the sum of each light and those above and below it.
#[cfg_attr(not(unoptimised), inline(always))]
fn columns<V: Vector>(above: Dealt<V>, here: Dealt<V>, below: Dealt<V>) -> [Pair<V>; 2] {
    [column(above[0], here[0], below[0]), column(above[1], here[1], below[1])]
}

/// Returns the next state of one row of a strip. `west` and `east` are the nearest column sums of the
/// strips on either side.
#[cfg_attr(not(unoptimised), inline(always))]
fn update<V: Vector>(
    lights: Dealt<V>,
    west: Pair<V>,
    [even, odd]: [Pair<V>; 2],
    east: Pair<V>,
) -> Dealt<V> {
    next(lights, [odd.to_the_left(west), even, odd, even.to_the_right(east)])
}

/// Does the work of [`update`] for a strip that has no other beside it.
#[cfg_attr(not(unoptimised), inline(always))]
fn update_alone<V: Vector>(lights: Dealt<V>, [even, odd]: [Pair<V>; 2], width: usize) -> Dealt<V> {
    let left = Pair { ones: odd.ones << 1, twos: odd.twos << 1 };
    let mut right = Pair { ones: even.ones >> 1, twos: even.twos >> 1 };
    if const { !has_three_inputs::<V>() } && width < STRIP {
        // The rule asks how `right` differs from `odd`. One place along, that is how `even` differs
        // from `left`, which it asks anyway. Put so, the `odd` cancels out and a gate is saved.
        // In a full strip, the last column has no place beyond it.
        right.ones = odd.ones ^ ((left.ones ^ even.ones) >> 1);
    }
    next(lights, [left, even, odd, right])
}

/// Returns the rows across the fold from the first run. Lane 1 meets 2, 3 meets 4, and the outer lanes meet
/// lights that are off.
#[inline(always)]
fn before_first<V: Vector>(first: Dealt<V>) -> Dealt<V> {
    let across_folds = inlined!(|lights: V| {
        let mut before = V::zero(lights.token());
        for lane in 1..V::LEN - 1 {
            before[lane] = lights[if lane % 2 == 1 { lane + 1 } else { lane - 1 }];
        }
        before
    });
    [across_folds(first[0]), across_folds(first[1])]
}

/// Returns the rows across the fold from the last run. Lane 0 meets 1, 2 meets 3, and so on.
#[inline(always)]
fn after_last<V: Vector>(last: Dealt<V>) -> Dealt<V> {
    [swap_lanes(&last, 1, 0), swap_lanes(&last, 1, 1)]
}

#[inline(always)]
fn and<V: Vector>(a: Dealt<V>, b: Dealt<V>) -> Dealt<V> {
    [a[0] & b[0], a[1] & b[1]]
}

/// Returns a mask for the last strip, which turns off the first column past the edge. While that column
/// stays dark, so do those beyond it.
#[inline(always)]
fn inside<V: Vector>(zero: V, Shape { width, .. }: Shape) -> Dealt<V> {
    let mut mask = [!zero; 2];
    if width % STRIP != 0 {
        mask[width % 2] ^= bit(width);
    }
    mask
}

/// The lights that must be corrected after each step: the row below the patch, and the stuck corners.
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
        let mut edges = Self { dark_strips: 0..0, other_lanes: !zero, corners: [None; 4] };
        let (strips, lane) = shape.locate::<V>(height);
        if lane < V::LEN {
            edges.dark_strips = strips;
            edges.other_lanes[lane] = 0;
        }
        let places = [(0, 0), (0, width - 1), (height - 1, 0), (height - 1, width - 1)];
        for (i, (y, x)) in places.into_iter().enumerate() {
            if stuck[i / 2][i % 2] {
                let (strips, lane) = shape.locate::<V>(y);
                let light = V::only(zero.token(), lane, bit(x));
                edges.corners[i] = Some((strips.start + x / STRIP, x % 2, light));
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
