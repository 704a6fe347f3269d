//! Steps one plane of each symmetry class.
//!
//! A 3×3×…×3 block is summed one axis at a time: first the 3×3 square within each plane, then three
//! planes along each extra axis. Half way, a sum is still symmetric in the axes that are done, and
//! in those that are not, so it is kept once for each pair of classes (done, to do). Summing along
//! the next axis moves one distance `d` from the second class to the first:
//!
//! ```text
//! sum[done + d][rest] = sum[done][rest + |d − 1|] + sum[done][rest + d] + sum[done][rest + (d + 1)]
//! ```
//!
//! Only the first sum shifts any bits. The others take whole vectors, a place at a time.

use std::mem;

use fearless_simd::{Simd, dispatch};

use super::{classes::Classes, count::Count, frame::Frame};
use crate::{Grid, LimitError, Options, limit::MEMORY, simd::Vector};

/// The work budget, in sums of 512 cubes.
const BUDGET: u64 = 1 << 32;

/// A job that is known to fit the budgets.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    start: &'a Grid,
    axes: usize,
    steps: usize,
    /// In sums of 512 cubes.
    pub work: u64,
}

/// `C(n + k, k)`, or `u64::MAX` if that is too large to matter.
#[inline(always)]
fn multisets(n: usize, k: usize) -> u64 {
    let (small, large) = (n.min(k) as u64, n.max(k) as u64);
    (1..=small)
        .try_fold(1_u64, |ways, i| Some(ways.checked_mul(large + i)? / i))
        .unwrap_or(u64::MAX)
}

/// The most pairs of classes that the sums of one place need at once.
#[inline(always)]
fn widest(axes: usize, steps: usize) -> u64 {
    let pairs =
        |done| multisets(steps, done).saturating_mul(multisets(steps.max(1) - 1, axes - done));
    (0..=axes).map(pairs).fold(0, u64::max)
}

impl<'a> Job<'a> {
    #[inline(always)]
    pub fn new(start: &'a Grid, axes: usize, steps: u64) -> Result<Self, LimitError> {
        let refuse = |limit| super::refusal(start, axes, steps, limit);
        let too_long = || refuse(format!("the work budget is {BUDGET} sums of 512 cubes"));
        let steps = usize::from(u16::try_from(steps).map_err(|_| too_long())?);
        let places = Frame::new(start, steps, 8).places() as u64;
        // Step t takes C(2t + axes, axes) sums a place, and the steps up to it half of this.
        let work = multisets(2 * steps, axes + 1).saturating_mul(places) / 2;
        if work > BUDGET {
            return Err(too_long());
        }
        // Twice the planes, twice the sums, and as much as the planes again for threads.
        let vectors = 3 * places * multisets(steps, axes) + 6 * widest(axes, steps);
        let cubes =
            (0..axes).try_fold(512 * places, |cubes, _| cubes.checked_mul(2 * steps as u64 + 1));
        if vectors > MEMORY / 64 || cubes.is_none() {
            return Err(refuse(format!("the memory budget is {} GiB", MEMORY >> 30)));
        }
        Ok(Self { start, axes, steps, work })
    }

    #[inline(always)]
    pub fn count(self, options: &Options) -> u64 {
        dispatch!(options.simd.level, simd => self.count_with(simd, options))
    }

    #[inline(always)]
    fn count_with<S: Simd>(self, simd: S, options: &Options) -> u64 {
        use fearless_simd::SimdBase;
        let frame = Frame::new(self.start, self.steps, S::u64s::LEN);
        // The same code, but the compiler knows the shape of the puzzle's own two parts.
        match (self.axes, self.steps, frame.if_one_place()) {
            (1, 6, Some(frame)) => {
                Self { axes: 1, steps: 6, ..self }.run::<S::u64s>(simd, frame, options).count()
            }
            (2, 6, Some(frame)) => {
                Self { axes: 2, steps: 6, ..self }.run::<S::u64s>(simd, frame, options).count()
            }
            _ => self.run::<S::u64s>(simd, frame, options).count(),
        }
    }

    /// One grid a class, each the size of the frame.
    pub fn grids(self, options: &Options) -> (Classes, Vec<Grid>) {
        #[inline(always)]
        fn with<S: Simd>(simd: S, job: Job, options: &Options) -> (Classes, Vec<Grid>) {
            let frame =
                Frame::new(job.start, job.steps, <S::u64s as fearless_simd::SimdBase<S>>::LEN);
            let Space { classes, planes, stride, .. } = job.run::<S::u64s>(simd, frame, options);
            (classes, (0..stride).map(|class| frame.to_grid(&planes[class..], stride)).collect())
        }
        dispatch!(options.simd.level, simd => with(simd, self, options))
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the budgets keep sizes small")]
    fn run<V: Vector>(self, simd: V::Simd, frame: Frame, options: &Options) -> Space<V> {
        let Self { start, axes, steps, work } = self;
        let classes = Classes::new(axes, steps);
        let (stride, widest) = (classes.below(axes, steps + 1), widest(axes, steps) as usize);
        let mut planes = vec![V::zero(simd); frame.places() * stride];
        let mut next = planes.clone();
        frame.load(start, &mut planes, stride);

        let crew = options.crew((planes.len() / (6 * widest)).min((work >> 18) as usize));
        let share = frame.places().div_ceil(crew.size());
        let mut sums = vec![Count::zero(simd); 2 * widest * crew.size()];
        for reach in 1..=steps {
            let step = Step { frame, classes: &classes, axes, reach, planes: &planes, stride };
            if crew.size() == 1 {
                step.places(0, &mut next, &mut sums);
            } else {
                let shares = next.chunks_mut(share * stride).zip(sums.chunks_mut(2 * widest));
                crew.map(shares.enumerate(), |(i, (next, sums))| {
                    simd.vectorize(
                        #[inline(always)]
                        || step.places(i * share, next, sums),
                    );
                });
            }
            mem::swap(&mut planes, &mut next);
            options.report(multisets(2 * reach, axes + 1), multisets(2 * steps, axes + 1));
        }
        Space { classes, axes, planes, stride }
    }
}

struct Space<V> {
    classes: Classes,
    axes: usize,
    /// Place by place, `stride` classes to each.
    planes: Vec<V>,
    stride: usize,
}

impl<V: Vector> Space<V> {
    #[inline(always)]
    fn count(&self) -> u64 {
        let weights = self.classes.weights(self.axes);
        let mut total = V::zero(self.planes[0].token());
        for place in self.planes.chunks_exact(self.stride) {
            for (cubes, &weight) in place.iter().zip(&weights) {
                total += cubes.count_ones() * weight;
            }
        }
        total.reduce_sum()
    }
}

#[derive(Clone, Copy)]
struct Step<'a, V> {
    frame: Frame,
    classes: &'a Classes,
    axes: usize,
    /// The distance that this step reaches. Before it, all from there on is inactive.
    reach: usize,
    planes: &'a [V],
    stride: usize,
}

impl<V: Vector> Step<'_, V> {
    /// Fills `next` with the places from `first` on.
    #[inline(always)]
    fn places(self, first: usize, next: &mut [V], sums: &mut [Count<V>]) {
        let Self { frame, classes, axes, reach, planes, stride } = self;
        let (mut from, mut to) = sums.split_at_mut(sums.len() / 2);
        for (place, next) in (first..frame.places()).zip(next.chunks_exact_mut(stride)) {
            frame.squares(planes, stride, place, &mut from[..classes.below(axes, reach)]);
            for done in 0..axes {
                self.along_axis(done, from, to);
                mem::swap(&mut from, &mut to);
            }
            let counts = &from[..classes.below(axes, reach + 1)];
            for ((next, count), &active) in
                next.iter_mut().zip(counts).zip(&planes[place * stride..])
            {
                *next = count.rule(active);
            }
        }
    }

    #[inline(always)]
    fn along_axis(self, done: usize, from: &[Count<V>], to: &mut [Count<V>]) {
        let Self { classes, axes, reach, .. } = self;
        let zero = Count::zero(self.planes[0].token());
        let (to_do, rests) =
            (classes.below(axes - done, reach), classes.below(axes - done - 1, reach));
        let mut to = to.iter_mut();
        // In order of rank: `d` is the largest distance of the new class.
        for d in 0..=reach {
            for from in from.chunks_exact(to_do).take(classes.below(done, d + 1)) {
                for (with, sum) in classes.extensions(axes - done - 1).take(rests).zip(&mut to) {
                    let at = |d: usize| if d < reach { &from[with[d] as usize] } else { &zero };
                    *sum = if d == reach {
                        *at(d - 1)
                    } else {
                        Count::sum(*at(d.abs_diff(1)), *at(d), *at(d + 1))
                    };
                }
            }
        }
    }
}
