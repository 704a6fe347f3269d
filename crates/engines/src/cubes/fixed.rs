//! The puzzle's own two parts, when a plane fits 512 bits.
//!
//! This is the same kernel, but with every size known it needs no tables and no allocation. With
//! AVX-512 the compiler also unrolls it into straight-line code. With AVX2 that would gain a
//! microsecond and add several seconds to the build, so there the steps stay a loop.

use fearless_simd::prelude::*;

use super::{
    STEPS,
    classes::{Classes, sides},
    count::Count,
    packing::Packing,
    planes::Step,
};
use crate::{
    Grid, SimdLevel,
    simd::{Vector, dispatch},
};

const REACH: usize = 6;
const CLASSES: usize = Classes::of_two(0, REACH + 1);

/// Whether this module can run the job. It declines vectors of two lanes, which would need four chunks, so
/// none of its code is compiled for them.
pub(super) fn suits(start: &Grid, axes: usize, steps: u64, simd: SimdLevel) -> bool {
    fn is_wide<S: Simd>(_: S) -> bool {
        S::u64s::LEN >= 4
    }
    matches!((axes, steps), (1 | 2, STEPS))
        && Packing::fits_512_bits(start, REACH)
        && dispatch!(simd.level, simd => is_wide(simd))
}

/// Counts the active cubes after six steps. [`suits`] must have accepted the job.
pub(super) fn count(start: &Grid, axes: usize, simd: SimdLevel) -> u64 {
    if axes == 1 {
        dispatch!(simd.level, simd => count_with::<_, 1>(simd, start))
    } else {
        dispatch!(simd.level, simd => count_with::<_, 2>(simd, start))
    }
}

#[inline(always)]
fn count_with<S: Simd, const AXES: usize>(simd: S, start: &Grid) -> u64 {
    count_in::<S::u64s, AXES>(simd, start)
}

#[inline(always)]
pub(super) fn count_in<V: Vector, const AXES: usize>(simd: V::Simd, start: &Grid) -> u64 {
    if const { V::LEN == 8 } {
        count_chunks::<V, AXES, 1>(simd, start)
    } else if const { V::LEN == 4 } {
        count_chunks::<V, AXES, 2>(simd, start)
    } else {
        unreachable!("narrow vectors do not suit")
    }
}

#[inline(always)]
fn count_chunks<V: Vector, const AXES: usize, const CHUNKS: usize>(
    simd: V::Simd,
    start: &Grid,
) -> u64 {
    let mut total = V::zero(simd);
    for planes in six_steps::<V, AXES, CHUNKS>(simd, start) {
        for w in 0..=REACH {
            if AXES == 1 {
                total += planes[w].count_ones() * u64::from(sides(w));
                continue;
            }
            for z in 0..=w {
                let orders = if z == w { 1 } else { 2 };
                total += planes[Classes::of_two(z, w)].count_ones()
                    * u64::from(orders * sides(z) * sides(w));
            }
        }
    }
    total.reduce_sum()
}

#[inline(always)]
fn six_steps<V: Vector, const AXES: usize, const CHUNKS: usize>(
    simd: V::Simd,
    start: &Grid,
) -> [[V; CLASSES]; CHUNKS] {
    let (classes, packing) = (&Classes::new(AXES, REACH), Packing::in_512_bits(REACH, V::LEN));
    let [mut a, mut b] = [[[V::zero(simd); CLASSES]; CHUNKS]; 2];
    let mut sums = [Count::zero(simd); Classes::of_two(0, REACH)];
    packing.load(start, a.as_flattened_mut(), CLASSES);
    if const { CHUNKS > 1 } {
        let (mut planes, mut next) = (a.as_flattened_mut(), b.as_flattened_mut());
        for reach in 1..=REACH {
            let step =
                Step::<V, 0> { packing, classes, axes: AXES, reach, planes, stride: CLASSES };
            step.chunks::<AXES>(0..CHUNKS, next, &mut sums);
            std::mem::swap(&mut planes, &mut next);
        }
        return a;
    }
    macro_rules! steps {
        ($($reach:literal: $from:ident -> $to:ident),*) => {$(
            Step::<V, { $reach + 1 }> { packing, classes, axes: AXES, reach: $reach, planes: $from.as_flattened(), stride: CLASSES }.chunks::<AXES>(0..CHUNKS, $to.as_flattened_mut(), &mut sums);
        )*};
    }
    steps!(1: a -> b, 2: b -> a, 3: a -> b, 4: b -> a, 5: a -> b, 6: b -> a);
    a
}
