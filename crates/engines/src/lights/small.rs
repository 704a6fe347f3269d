//! A job such as the puzzle's: one patch on the stack, with no threads and no search for a repeat.

use fearless_simd::prelude::*;

use super::{
    Corners,
    cycle::STRIDE,
    patch::Patch,
    step::{STRIP, Shape},
};
use crate::{Grid, simd::Vector};

/// The most rows that a lane may hold. With AVX2 this is a little more than the puzzle needs.
const MOST_DEPTH: usize = 26;

#[inline(always)]
pub(super) fn suits<S: Simd>(_: S, start: &Grid, steps: u64) -> bool {
    start.height() <= MOST_DEPTH * S::u64s::LEN && start.width() <= STRIP && steps <= STRIDE
}

/// Counts the lights that are on after `steps`. [`suits`] must have accepted the job.
#[inline(always)]
pub(super) fn count<S: Simd>(simd: S, start: &Grid, corners: Corners, steps: u64) -> u64 {
    let stuck = [[corners == Corners::Stuck; 2]; 2];
    let shape = Shape { height: start.height(), width: start.width(), stuck };
    let mut room = [[S::u64s::zero(simd); 2]; MOST_DEPTH + 1];
    let mut patch = Patch::new(simd, shape, &mut room[..]);
    patch.load(start, 0);
    patch.run(steps);
    patch.population(0..shape.height)
}
