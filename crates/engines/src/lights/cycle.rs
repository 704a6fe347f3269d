//! Any number of steps in constant memory, by Brent's method.
//!
//! A bounded yard must sooner or later repeat. Keep one earlier state as a landmark, and move it
//! up whenever the steps taken have doubled. Once the landmark is inside the cycle and the cycle
//! fits before the next move, the yard comes back to it, and whole laps can be skipped.
//!
//! Where the work budget ends, one last landmark is set, and the search goes on for as many steps
//! again. If the yard had repeated by then, it must come back to that landmark in time. So whether
//! a job is refused depends on the yard, and asking for fewer steps can only help.

use super::tiles::BURST;
use crate::Options;

/// The steps between comparisons, where stopping for one has a cost. Looking this seldom finds a
/// multiple of the period, which serves as well. Life's common periods all divide it.
pub(super) const STRIDE: u64 = 240;

/// A yard that the search can copy and compare.
pub(super) trait Searched: Clone {
    fn is_same(&mut self, landmark: &Self) -> bool;

    /// Whether the yard can be compared after every burst of six steps at no extra cost.
    fn stops_often(&self) -> bool;

    /// Lets the yard change its layout. The search calls this after `done` steps, just before it copies the
    /// yard.
    fn reconsider(&mut self, done: u64);
}

/// Advances `yard` by `steps`, by calling `run`, which returns the work that it has done. The error holds
/// the step at which the `budget` ended. Up to there, no state after a burst was the same as another.
pub(super) fn advance<T: Searched>(
    yard: &mut T,
    steps: u64,
    budget: u64,
    options: &Options,
    run: impl Fn(&mut T, u64) -> u64,
) -> Result<(), u64> {
    let (mut done, mut work) = (0, 0);
    let (mut landmark, mut next_landmark): (Option<(T, u64)>, u64) = (None, STRIDE);
    let mut budget_ended: Option<(u64, u64)> = None;
    loop {
        let stride = if budget_ended.is_some() || yard.stops_often() { BURST } else { STRIDE };
        if steps - done <= stride {
            break;
        }
        work += run(yard, stride);
        done += stride;
        if let Some((seen, then)) = &landmark
            && yard.is_same(seen)
        {
            done = steps - (steps - done) % (done - then);
            break;
        }
        if let Some((step, spent)) = budget_ended {
            // Had the yard repeated within the budget, one lap of its cycle would take no more steps than
            // the budget covered, and not this much more work.
            if done >= 2 * step || work > 4 * spent {
                return Err(step);
            }
        } else if work >= budget {
            (landmark, budget_ended) = (Some((yard.clone(), done)), Some((done, work)));
        } else if done >= next_landmark {
            next_landmark *= 2;
            // Take a new landmark only if enough steps remain. Near the end, the copy would cost more than
            // it could save.
            if steps - done > done / 4 {
                drop(landmark);
                yard.reconsider(done);
                landmark = Some((yard.clone(), done));
            }
        }
        if done % STRIDE == 0 {
            let (of_steps, of_work) = (done / (steps / 1000).max(1), work / (budget / 500).max(1));
            options.report(of_steps.max(of_work), 1000);
        }
    }
    run(yard, steps - done);
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use itertools::iproduct;

    use super::*;

    impl Searched for u64 {
        fn is_same(&mut self, landmark: &Self) -> bool {
            self == landmark
        }

        fn stops_often(&self) -> bool {
            false
        }

        fn reconsider(&mut self, _: u64) {}
    }

    const BUDGET: u64 = 24_000;

    /// A counter that falls back to `tail` on reaching `tail + period`. Each step is one of work.
    /// Returns where it ends, and the steps that were really taken.
    fn lasso(tail: u64, period: u64, steps: u64) -> (Result<u64, u64>, u64) {
        let (mut at, taken) = (0, Cell::new(0));
        let run = |at: &mut u64, steps| {
            *at = expected(tail, period, *at + steps);
            taken.set(taken.get() + steps);
            steps
        };
        (advance(&mut at, steps, BUDGET, &Options::new(), run).map(|()| at), taken.get())
    }

    fn expected(tail: u64, period: u64, steps: u64) -> u64 {
        if steps < tail { steps } else { tail + (steps - tail) % period }
    }

    #[test]
    fn every_repeat_within_the_budget_is_found() {
        let periods = [1, 2, 7, 240, 241, 277, 3989].map(|period| {
            (period, (1..=BURST).map(|n| n * period).find(|lap| lap % BURST == 0).unwrap())
        });
        for (period, lap) in periods {
            for (tail, steps) in iproduct!(
                [0, 1, 60, BUDGET - lap - 1, BUDGET - lap],
                [5001, 70_000, 100_003, u64::MAX]
            ) {
                assert_eq!(
                    lasso(tail, period, steps).0,
                    Ok(expected(tail, period, steps)),
                    "{tail} {period}"
                );
            }
        }
    }

    #[test]
    fn fewer_steps_are_never_refused_nor_much_more_work() {
        for (tail, period) in
            iproduct!([0, 500, 5000, 16_000, 23_990, 24_001, 30_000], [1, 30, 277, 5003])
        {
            let runs: Vec<_> = (0..200).map(|n| lasso(tail, period, n * n * 7)).collect();
            for (fewer, more) in iproduct!(0..200, 0..200).filter(|(fewer, more)| fewer < more) {
                assert!(runs[fewer].0.is_ok() || runs[more].0.is_err(), "{tail} {period}");
                assert!(runs[fewer].1 <= 2 * runs[more].1, "{tail} {period}");
            }
        }
    }

    #[test]
    fn a_yard_that_does_not_repeat_is_answered_up_to_twice_the_budget() {
        assert_eq!(lasso(1 << 40, 1, 2 * BUDGET).0, Ok(2 * BUDGET));
        assert_eq!(lasso(1 << 40, 1, u64::MAX), (Err(BUDGET), 2 * BUDGET));
    }
}
