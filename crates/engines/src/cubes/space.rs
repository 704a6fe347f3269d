//! A run of the plane kernel: what it will cost, its memory and threads, and its result.

use std::{iter::repeat_n, mem, ops::Range};

use fearless_simd::prelude::*;
use smallvec::SmallVec;

use super::{Slices, classes::Classes, count::Count, packing::Packing, planes::Step};
use crate::{
    Grid, LimitError, Options,
    limit::MEMORY,
    simd::{Vector, dispatch, vectorized},
};

/// The work budget, in sums of 512 cubes.
const BUDGET: u64 = 1 << 32;

/// The fewest sums for which a thread is worth starting.
const WORK_PER_THREAD: u64 = 1 << 18;

/// A buffer that stays on the stack for a small job, since an aligned allocation costs as much as several
/// steps.
type Buffer<T> = SmallVec<[T; 128]>;

/// A function that receives the planes after the last step.
type Finish<'a, V> = &'a mut dyn FnMut(Packing, &Classes, &[V]);

/// A job that is known to fit the budgets.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    start: &'a Grid,
    axes: usize,
    steps: usize,
    /// The job's cost, in sums of 512 cubes.
    pub work: u64,
}

/// Returns `C(n + k, k)`, the number of classes of `k` distances up to `n`, or `u64::MAX` on an overflow.
#[inline(always)]
fn multisets(n: usize, k: usize) -> u64 {
    let (small, large) = (n.min(k) as u64, n.max(k) as u64);
    (1..=small)
        .try_fold(1_u64, |ways, i| Some(ways.checked_mul(large + i)? / i))
        .unwrap_or(u64::MAX)
}

/// Returns the number of chunks of 512 cubes in a plane, and the number of sums that it takes to step them.
#[inline(always)]
fn chunks_and_work(start: &Grid, axes: usize, steps: usize) -> (u64, u64) {
    let chunks = Packing::new(start, steps, 8).chunks() as u64;
    // Step `t` has `multisets(t, axes)` classes, and those of all steps add up to this. Each takes
    // one sum for its 3×3 square, and one for each extra axis.
    let classes_stepped = multisets(steps + 1, axes + 1);
    (chunks, classes_stepped.saturating_mul(chunks * (axes as u64 + 1)))
}

#[cold]
fn most_steps(start: &Grid, axes: usize) -> usize {
    (1..=usize::from(u16::MAX))
        .take_while(|&steps| chunks_and_work(start, axes, steps).1 <= BUDGET)
        .count()
}

impl<'a> Job<'a> {
    pub fn new(start: &'a Grid, axes: usize, steps: u64) -> Result<Self, LimitError> {
        let refuse = |limit| super::refusal(start, axes, steps, limit);
        let too_long = || {
            refuse(format!(
                "the work budget covers at most {} steps from this start",
                most_steps(start, axes)
            ))
        };
        let steps = usize::from(u16::try_from(steps).map_err(|_| too_long())?);
        let (chunks, work) = chunks_and_work(start, axes, steps);
        if work > BUDGET {
            return Err(too_long());
        }

        // The planes are held before and after a step, and the threads' partial sums may take as
        // much as one such copy. One thread's sums, of three vectors each, and the ranks are extra.
        let (planes, partial_sums) = (chunks * multisets(steps, axes), multisets(steps + 1, axes));
        let vectors = 3 * planes + 4 * partial_sums;

        // The count must fit 128 bits. A job that large is past one budget or the other anyway,
        // unless it takes very few steps, and then the automaton takes it.
        let cubes = (0..axes).try_fold(u128::from(512 * chunks), |cubes, _| {
            cubes.checked_mul(2 * steps.max(1) as u128 + 1)
        });
        if vectors > MEMORY / 64 || cubes.is_none() {
            return Err(refuse(format!("the memory budget is {} GiB", MEMORY >> 30)));
        }
        Ok(Self { start, axes, steps, work })
    }

    pub fn count(self, options: &Options) -> u128 {
        let mut total = 0;
        dispatch!(options.simd.level, simd => self.run(simd, options, &mut |_, classes, planes| {
            total = vectorized!(simd, count(planes, &classes.weights(self.axes)));
        }));
        total
    }

    pub fn slices(self, options: &Options) -> Slices {
        let mut grids = Vec::new();
        dispatch!(options.simd.level, simd => self.run(simd, options, &mut |packing, _, planes| {
            let stride = planes.len() / packing.chunks();
            grids = (0..stride).map(|class| packing.to_grid(&planes[class..], stride)).collect();
        }));
        let Self { axes, steps, .. } = self;
        Slices { axes, steps, classes: Classes::new(axes, steps), grids }
    }

    /// Runs all the steps, and passes the planes to `finish`. `finish` is a trait object, so that counting
    /// and slicing share one copy of the kernel.
    #[inline(never)]
    fn run<S: Simd>(self, simd: S, options: &Options, finish: Finish<S::u64s>) {
        vectorized!(simd, self.run_with(simd, options, finish));
    }

    #[inline(always)]
    fn run_with<V: Vector>(self, simd: V::Simd, options: &Options, finish: Finish<V>) {
        let Self { start, axes, steps, work } = self;
        let (packing, classes) = (Packing::new(start, steps, V::LEN), Classes::new(axes, steps));
        let stride = classes.below(axes, steps + 1);
        let mut buffer: Buffer<V> = Buffer::new();
        buffer.extend(repeat_n(V::zero(simd), 2 * packing.chunks() * stride));
        let (mut planes, mut next) = buffer.split_at_mut(packing.chunks() * stride);
        packing.load(start, planes, stride);

        // Each thread needs its own partial sums, for every number of axes that is still to sum.
        let sums_each = 1 + (2..=axes).map(|size| classes.below(size, steps)).sum::<usize>();
        let threads = usize::try_from(work / WORK_PER_THREAD).unwrap_or(usize::MAX);
        // A sum is three vectors, and the memory budget allows the threads one copy of the planes.
        let affordable = || planes.len() / (3 * sums_each);
        let pool = options.pool(if threads > 1 { threads.min(affordable()) } else { 1 });
        let mut sums: SmallVec<[Count<V>; 32]> = SmallVec::new();
        sums.extend(repeat_n(Count::zero(simd), sums_each * pool.size()));
        for reach in 1..=steps {
            let step = Step::<V, 0> { packing, classes: &classes, axes, reach, planes, stride };
            if pool.size() == 1 {
                step_chunks(&step, 0..packing.chunks(), next, &mut sums);
            } else {
                let share = packing.chunks().div_ceil(pool.size());
                let shares = next.chunks_mut(share * stride).zip(sums.chunks_mut(sums_each));
                pool.share(shares.enumerate(), &|(i, (next, sums))| {
                    let chunks = i * share..packing.chunks().min((i + 1) * share);
                    step_chunks(&step, chunks, next, sums);
                });
            }
            mem::swap(&mut planes, &mut next);
            if threads > 0 {
                options.report(multisets(reach, axes + 1), multisets(steps, axes + 1));
            }
        }
        finish(packing, &classes, planes);
    }
}

/// Steps some chunks of all planes. This is the one copy of the kernel, which is the slowest part of this
/// module to compile.
#[inline(never)]
fn step_chunks<V: Vector>(
    step: &Step<V, 0>,
    chunks: Range<usize>,
    next: &mut [V],
    sums: &mut [Count<V>],
) {
    vectorized!(next[0].token(), step.chunks::<0>(chunks, next, sums));
}

#[inline(always)]
fn count<V: Vector>(planes: &[V], weights: &[u128]) -> u128 {
    let mut total = 0;
    for (class, weight) in weights.iter().enumerate() {
        let mut active = V::zero(planes[0].token());
        for cubes in planes[class..].iter().step_by(weights.len()) {
            active += cubes.count_ones();
        }
        total += weight * u128::from(active.reduce_sum());
    }
    total
}
