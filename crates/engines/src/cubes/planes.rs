//! Steps one plane of each symmetry class.
//!
//! A 3×3×…×3 block is summed one axis at a time: first the 3×3 square within each plane, then three
//! planes along each extra axis. Choose the largest distance `d` of the class to be stepped, and
//! sum along its axis:
//!
//! ```text
//! partial[rest] = sum[rest + |d − 1|] + sum[rest + d] + sum[rest + (d + 1)]
//! ```
//!
//! That leaves the same problem with one axis fewer, still symmetric, and smaller yet since no
//! distance past `d + 1` matters any more. The last axis is a window that slides in registers.
//! Only the squares shift any bits. The rest takes whole vectors, a chunk at a time.

use std::{mem, ops::Range};

use super::{classes::Classes, count::Count, packing::Packing};
use crate::simd::{Vector, inlined, repeat, vectorized};

/// One step of all planes. They lie chunk by chunk, `stride` classes to each. `UNROLL` is 0, or
/// `reach + 1` to have the loops over distances written out.
#[derive(Clone, Copy)]
pub(super) struct Step<'a, V, const UNROLL: usize> {
    pub packing: Packing,
    pub classes: &'a Classes,
    pub axes: usize,
    /// The distance that this step reaches. Before the step, every cube at this distance or more is
    /// inactive.
    pub reach: usize,
    pub planes: &'a [V],
    pub stride: usize,
}

/// The classes of one chunk that are still to be stepped, in order of rank.
struct Cursor<'a, V> {
    active: &'a [V],
    next: &'a mut [V],
}

impl<V: Vector, const UNROLL: usize> Step<'_, V, UNROLL> {
    /// Fills `next` with these chunks. `AXES` is 0, or else `self.axes` if that is known, which
    /// spares the compiler the code for other numbers of them.
    #[inline(always)]
    pub fn chunks<const AXES: usize>(
        self,
        chunks: Range<usize>,
        next: &mut [V],
        sums: &mut [Count<V>],
    ) {
        let Self { packing, planes, stride, reach, .. } = self;
        // Each arm below gets a loop of its own, with only its own bookkeeping.
        macro_rules! each {
            (|$around:ident, $cursor:ident| $body:expr) => {
                for (i, chunk) in chunks.enumerate() {
                    let (active, next) = (&planes[chunk * stride..], &mut next[i * stride..]);
                    let $around = packing.around(planes, stride, chunk);
                    let $cursor = &mut Cursor { active, next };
                    $body;
                }
            };
        }
        if const { AXES == 0 } && self.axes == 0 {
            each!(|around, cursor| cursor.next[0] = around.square(0).rule(cursor.active[0]));
        } else if const { AXES < 2 } && self.axes == 1 {
            each!(|around, cursor| self.last_axis(reach, cursor, inlined!(|z| around.square(z))));
        } else if const { AXES != 1 } {
            let (squares, spare) = sums.split_at_mut(self.classes.below(self.axes, reach));
            each!(|around, cursor| {
                for (class, square) in squares.iter_mut().enumerate() {
                    *square = around.square(class);
                }
                self.axes(self.axes, reach, squares, spare, cursor);
            });
        }
    }

    /// Sums along `axes` axes, two or more, for the classes whose distances go up to `largest`.
    #[inline(always)]
    fn axes(
        self,
        axes: usize,
        largest: usize,
        sums: &[Count<V>],
        spare: &mut [Count<V>],
        cursor: &mut Cursor<V>,
    ) {
        if const { UNROLL == 0 } && axes > 2 {
            return self.many_axes(axes, largest, sums, spare, cursor);
        }
        let line = inlined!(|d: usize| {
            let partial =
                inlined!(|z| self.along(d, |side| sums[Classes::of_two(z, d + side - 1)]));
            self.last_axis(d, cursor, partial);
        });
        repeat::<UNROLL>(largest + 1, line);
    }

    /// Sums along three or more axes, by recursion. Recursion cannot be inlined, so this sets the
    /// instruction set anew.
    fn many_axes(
        self,
        axes: usize,
        largest: usize,
        sums: &[Count<V>],
        spare: &mut [Count<V>],
        cursor: &mut Cursor<V>,
    ) {
        vectorized!(self.planes[0].token(), {
            for d in 0..=largest {
                let (partials, spare) =
                    spare.split_at_mut(self.classes.below(axes - 1, self.reach.min(d + 2)));
                for (partial, with) in partials.iter_mut().zip(self.classes.extensions(axes - 1)) {
                    *partial = self.along(d, |side| sums[with[d + side - 1] as usize]);
                }
                self.axes(axes - 1, d, partials, spare, cursor);
            }
        });
    }

    /// Returns the sum at distance `d` and on both sides of it, which `at` gives for 0, 1 and 2. Distance
    /// −1 mirrors distance 1, and from `reach` on there is nothing to add.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn along(self, d: usize, at: impl Fn(usize) -> Count<V>) -> Count<V> {
        match (self.reach - d, d) {
            (0, _) => at(0),
            (1, 0) => at(1),
            (1, _) => at(0).plus(at(1)),
            (_, 0) => at(1).plus_twice(at(2)),
            _ => Count::sum(at(0), at(1), at(2)),
        }
    }

    /// Steps the next classes: those whose last distance goes from 0 to `largest`.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn last_axis(self, largest: usize, cursor: &mut Cursor<V>, at: impl Fn(usize) -> Count<V>) {
        let (next, active);
        (next, cursor.next) = mem::take(&mut cursor.next).split_at_mut(largest + 1);
        (active, cursor.active) = cursor.active.split_at(largest + 1);
        let mut here = at(0);
        let mut before = here;
        for z in 0..next.len() {
            let beyond = if z + 1 < self.reach { at(z + 1) } else { here };
            next[z] = self.along(z, |side| [before, here, beyond][side]).rule(active[z]);
            (before, here) = (here, beyond);
        }
    }
}
