//! A plane packed into as few vectors as will hold it.
//!
//! The plane is the start plus a margin for each step, so nothing reaches its edge before the end
//! and no shift needs a mask. Rows are dealt to `depth` vectors first, then to lanes, then side by
//! side within a lane. The puzzle's 20×20 plane is one 512-bit vector:
//!
//! ```text
//!         bits 0–19   20–39    40–59
//! lane 0    row 0     row 8    row 16
//! lane 1    row 1     row 9    row 17
//!   …
//! lane 7    row 7     row 15
//! ```
//!
//! A plane wider than a lane is cut into strips of 64 columns. A *chunk* is one vector's worth.

use super::count::Count;
use crate::{
    Grid,
    simd::{Pair, Vector, add3},
};

#[derive(Clone, Copy)]
pub(super) struct Packing {
    margin: usize,
    height: usize,
    width: usize,
    lanes: usize,
    depth: usize,
    strips: usize,
}

impl Packing {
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
    pub fn chunks(self) -> usize {
        self.depth * self.strips
    }

    /// Returns a packing whose shape does not depend on the start's: three rows to each of eight lanes.
    #[inline(always)]
    pub fn in_512_bits(margin: usize, lanes: usize) -> Self {
        Self { margin, height: 3 * 8, width: 64 / 3, lanes, depth: 8 / lanes, strips: 1 }
    }

    #[inline(always)]
    pub fn fits_512_bits(start: &Grid, margin: usize) -> bool {
        let Self { height, width, .. } = Self::in_512_bits(margin, 8);
        start.height() + 2 * margin <= height && start.width() + 2 * margin <= width
    }

    /// Returns the chunk, lane and bit of a cell.
    #[inline(always)]
    fn locate(self, y: usize, x: usize) -> (usize, usize, usize) {
        // Each run of `depth` rows has a lane, and then a range of bits in it, to itself.
        let run = y / self.depth;
        (
            x / 64 * self.depth + y % self.depth,
            run % self.lanes,
            run / self.lanes * self.width + x % 64,
        )
    }

    /// Puts `start` in the middle of a blank plane whose chunks lie `stride` apart.
    #[inline(always)]
    pub fn load<V: Vector>(self, start: &Grid, plane: &mut [V], stride: usize) {
        let simd = plane[0].token();
        for y in 0..start.height() {
            for (i, &word) in start.row(y).iter().enumerate() {
                let (chunk, lane, bit) = self.locate(self.margin + y, self.margin + 64 * i);
                plane[chunk * stride] |= V::only(simd, lane, word << bit);
                let spilled = word >> 1 >> (63 - bit);
                if spilled != 0 {
                    plane[(chunk + self.depth) * stride] |= V::only(simd, lane, spilled);
                }
            }
        }
    }

    pub fn to_grid<V: Vector>(self, plane: &[V], stride: usize) -> Grid {
        Grid::tabulate(self.height, self.width, |y, x| {
            let (chunk, lane, bit) = self.locate(y, x);
            plane[chunk * stride][lane] >> bit & 1 == 1
        })
    }

    /// Finds the chunks that surround `chunk`. The planes lie interleaved, with `stride` vectors for each
    /// chunk.
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "it is below 64")]
    pub fn around<V>(self, planes: &[V], stride: usize, chunk: usize) -> Around<'_, V> {
        let (strip, row) =
            if self.strips == 1 { (0, chunk) } else { (chunk / self.depth, chunk % self.depth) };
        let last = self.depth - 1;
        let (above, below) = (
            if row == 0 { chunk + last } else { chunk - 1 },
            if row == last { chunk - last } else { chunk + 1 },
        );
        Around {
            planes,
            rows: [above * stride, chunk * stride, below * stride],
            next_strip: self.depth * stride,
            has_strip: [strip > 0, strip + 1 < self.strips],
            wraps: [row == 0, row == last],
            alongside: (self.width % 64) as u32,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Around<'a, V> {
    planes: &'a [V],
    /// The offsets in `planes` of the rows above, of this chunk's rows, and of the rows below.
    rows: [usize; 3],
    next_strip: usize,
    /// Whether there is another strip to the west, and to the east.
    has_strip: [bool; 2],
    /// Whether the rows above, and those below, are in the next lane over.
    wraps: [bool; 2],
    /// The shift, in bits, to the rows that lie alongside in a lane, which follow those of the last lane.
    /// If there are no such rows, the shift moves only blank margin.
    alongside: u32,
}

impl<V: Vector> Around<'_, V> {
    /// Returns the count of each 3×3 square in the plane of one class.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn square(&self, class: usize) -> Count<V> {
        let here = self.column(class);
        let zero = V::zero(here.ones.token());
        let none = Pair { ones: zero, twos: zero };
        let west =
            if self.has_strip[0] { self.column(class.wrapping_sub(self.next_strip)) } else { none };
        let east = if self.has_strip[1] { self.column(class + self.next_strip) } else { none };
        Count::of_pairs(here.to_the_left(west), here, here.to_the_right(east))
    }

    #[inline(always)]
    fn column(&self, offset: usize) -> Pair<V> {
        let at = |i: usize| self.rows[i].wrapping_add(offset);
        let (above, below) = (self.planes[at(0)], self.planes[at(2)]);
        add3(
            if self.wraps[0] { above.previous_lanes(above << self.alongside) } else { above },
            self.planes[at(1)],
            if self.wraps[1] { below.next_lanes(below >> self.alongside) } else { below },
        )
    }
}
