//! The puzzle's own two parts, when a plane is one vector.
//!
//! This is the same kernel, but with every size known the compiler unrolls it into straight-line
//! code, without tables, indexing or allocation.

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

#[inline]
pub(super) fn count(start: &Grid, axes: usize, steps: u64, simd: SimdLevel) -> Option<u64> {
    match (axes, steps) {
        (1, STEPS) => dispatch!(simd.level, simd => count_with::<_, 1>(simd, start)),
        (2, STEPS) => dispatch!(simd.level, simd => count_with::<_, 2>(simd, start)),
        _ => None,
    }
}

#[inline(always)]
fn count_with<S: Simd, const AXES: usize>(simd: S, start: &Grid) -> Option<u64> {
    count_in::<S::u64s, AXES>(simd, start)
}

#[inline(always)]
pub(super) fn count_in<V: Vector, const AXES: usize>(simd: V::Simd, start: &Grid) -> Option<u64> {
    // Narrower vectors cannot hold a plane, and are spared all this code.
    if const { V::LEN < 8 } {
        return None;
    }
    let packing = Packing::one_chunk(start, REACH, V::LEN)?;
    let planes = six_steps::<V, AXES>(simd, start, packing);
    let mut total = V::zero(simd);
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
    Some(total.reduce_sum())
}

#[inline(always)]
fn six_steps<V: Vector, const AXES: usize>(
    simd: V::Simd,
    start: &Grid,
    packing: Packing,
) -> [V; CLASSES] {
    let classes = &Classes::new(AXES, REACH);
    let (mut a, mut b) = ([V::zero(simd); CLASSES], [V::zero(simd); CLASSES]);
    let mut sums = [Count::zero(simd); Classes::of_two(0, REACH)];
    packing.load(start, &mut a, CLASSES);
    macro_rules! steps {
        ($($reach:literal: $from:ident -> $to:ident),*) => {$(
            Step::<V, { $reach + 1 }> { packing, classes, axes: AXES, reach: $reach, planes: &$from, stride: CLASSES }.chunks::<AXES>(0..1, &mut $to, &mut sums);
        )*};
    }
    steps!(1: a -> b, 2: b -> a, 3: a -> b, 4: b -> a, 5: a -> b, 6: b -> a);
    a
}
