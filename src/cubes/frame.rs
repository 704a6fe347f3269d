//! A plane packed into as few vectors as will hold it.
//!
//! The frame is the start plus a margin for each step, so nothing reaches its edge before the end
//! and no shift needs a mask. Rows are dealt to `depth` vectors first, then to lanes, then side by
//! side within a lane. The puzzle's 20×20 frame is one 512-bit vector:
//!
//! ```text
//!         bits 0–19   20–39    40–59
//! lane 0    row 0     row 8    row 16
//! lane 1    row 1     row 9    row 17
//!   …
//! lane 7    row 7     row 15
//! ```
//!
//! A frame wider than a lane is cut into strips of 64 columns. A *place* is one vector's worth.

use super::count::Count;
use crate::{
    Grid,
    simd::{Pair, Vector, add3},
};

#[derive(Clone, Copy)]
pub(super) struct Frame {
    margin: usize,
    height: usize,
    width: usize,
    lanes: usize,
    depth: usize,
    strips: usize,
}

impl Frame {
    #[inline(always)]
    pub fn new(start: &Grid, margin: usize, lanes: usize) -> Self {
        let (height, width) = (start.height() + 2 * margin, start.width() + 2 * margin);
        let side_by_side = (64 / width).max(1);
        Self {
            margin,
            height,
            width,
            lanes,
            depth: height.div_ceil(lanes * side_by_side),
            strips: width.div_ceil(64),
        }
    }

    #[inline(always)]
    pub fn places(self) -> usize {
        self.depth * self.strips
    }

    /// The same frame if it is one place, in a form from which the compiler can see that.
    #[inline(always)]
    pub fn if_one_place(self) -> Option<Self> {
        (self.places() == 1).then_some(Self { depth: 1, strips: 1, ..self })
    }

    /// The place, lane and bit of a cell.
    #[inline(always)]
    fn locate(self, y: usize, x: usize) -> (usize, usize, usize) {
        let slot = y / self.depth;
        (
            x / 64 * self.depth + y % self.depth,
            slot % self.lanes,
            slot / self.lanes * self.width + x % 64,
        )
    }

    /// Puts `start` in the middle of a blank plane whose places lie `stride` apart.
    #[inline(always)]
    pub fn load<V: Vector>(self, start: &Grid, plane: &mut [V], stride: usize) {
        let simd = plane[0].token();
        for y in 0..start.height() {
            for (i, &word) in start.row(y).iter().enumerate() {
                let (place, lane, bit) = self.locate(self.margin + y, self.margin + 64 * i);
                plane[place * stride] |= V::only(simd, lane, word << bit);
                let spilled = word >> 1 >> (63 - bit);
                if spilled != 0 {
                    plane[(place + self.depth) * stride] |= V::only(simd, lane, spilled);
                }
            }
        }
    }

    pub fn to_grid<V: Vector>(self, plane: &[V], stride: usize) -> Grid {
        Grid::tabulate(self.height, self.width, |y, x| {
            let (place, lane, bit) = self.locate(y, x);
            plane[place * stride][lane] >> bit & 1 == 1
        })
    }

    /// For each of the planes that lie interleaved, `stride` to a place, the count of each 3×3
    /// square at `place`.
    #[inline(always)]
    pub fn squares<V: Vector>(
        self,
        planes: &[V],
        stride: usize,
        place: usize,
        counts: &mut [Count<V>],
    ) {
        let zero = V::zero(planes[0].token());
        let none = Pair { ones: zero, twos: zero };
        let (strip, row) = (place / self.depth, place % self.depth);
        for (class, count) in counts.iter_mut().enumerate() {
            let planes = &planes[class..];
            let here = self.column(planes, stride, strip, row);
            let west = if strip > 0 { self.column(planes, stride, strip - 1, row) } else { none };
            let east = if strip + 1 < self.strips {
                self.column(planes, stride, strip + 1, row)
            } else {
                none
            };
            let left = Pair {
                ones: (here.ones << 1) | (west.ones >> 63),
                twos: (here.twos << 1) | (west.twos >> 63),
            };
            let right = Pair {
                ones: (here.ones >> 1) | (east.ones << 63),
                twos: (here.twos >> 1) | (east.twos << 63),
            };
            *count = Count::of_pairs(left, here, right);
        }
    }

    /// The sum of each cell and those above and below it.
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "it is below 64")]
    fn column<V: Vector>(self, plane: &[V], stride: usize, strip: usize, row: usize) -> Pair<V> {
        let (first, last) = (strip * self.depth, self.depth - 1);
        let above = plane[(first + if row == 0 { last } else { row - 1 }) * stride];
        let below = plane[(first + if row == last { 0 } else { row + 1 }) * stride];
        // Past the last lane come the rows alongside. If there are none, this moves blank margin.
        let alongside = (self.width % 64) as u32;
        add3(
            if row == 0 { above.previous_lanes(above << alongside) } else { above },
            plane[(first + row) * stride],
            if row == last { below.next_lanes(below >> alongside) } else { below },
        )
    }
}
