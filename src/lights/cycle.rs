//! Any number of steps in constant memory, by Brent's method.
//!
//! A bounded yard must sooner or later repeat. Keep one earlier state as a landmark, and move it
//! up whenever the steps taken have doubled. Once the landmark is inside the cycle and the cycle
//! fits before the next move, the yard comes back to it, and whole laps can be skipped.

use crate::Options;

/// The steps between comparisons. Looking this seldom costs nothing and finds a multiple of the
/// period, which serves as well. Life's common periods (2, 3, 4, 5, 6, 8, 15, 30) all divide it.
const STRIDE: u64 = 240;

/// Takes `state` on by `steps`, or returns false if that would take more than `affordable` of them.
pub(super) fn advance<T: Clone + PartialEq>(
    state: &mut T,
    steps: u64,
    affordable: u64,
    options: &Options,
    mut run: impl FnMut(&mut T, u64),
) -> bool {
    let (mut done, mut left) = (0, steps);
    let mut landmark: Option<(T, u64)> = None;
    while left > STRIDE {
        if done >= affordable {
            return false;
        }
        run(state, STRIDE);
        (done, left) = (done + STRIDE, left - STRIDE);
        options.report(done, affordable.min(done + left));
        match &landmark {
            Some((seen, then)) if seen == state => left %= done - then,
            // Near the end, a copy would cost more than it could save.
            _ if (done / STRIDE).is_power_of_two() && left / 4 > done => {
                drop(landmark);
                landmark = Some((state.clone(), done));
            }
            _ => {}
        }
    }
    run(state, left);
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A counter that falls back to `tail` on reaching `tail + period`.
    fn lasso(tail: u64, period: u64, steps: u64, affordable: u64) -> Option<u64> {
        let run = |at: &mut u64, steps| {
            (0..steps).for_each(|_| *at = if *at + 1 == tail + period { tail } else { *at + 1 });
        };
        let mut at = 0;
        advance(&mut at, steps, affordable, &Options::new(), run).then_some(at)
    }

    #[test]
    fn laps_are_skipped_whatever_the_tail_and_period() {
        for (tail, period) in itertools::iproduct!([0, 1, 239, 240, 5000], [1, 2, 7, 240, 241]) {
            for steps in [5001, 100_003, u64::MAX] {
                assert_eq!(
                    lasso(tail, period, steps, 1 << 20),
                    Some(tail + (steps - tail) % period)
                );
            }
        }
    }

    #[test]
    fn the_budget_ends_a_search_but_not_a_run_that_it_covers() {
        assert_eq!(lasso(1 << 40, 1, u64::MAX, 10_000), None);
        assert_eq!(lasso(1 << 40, 1, 10_000, 10_000), Some(10_000));
    }
}
