//! How long a solver's calls took.

use std::time::Duration;

/// In nanoseconds, each for one call.
#[derive(Clone, Default)]
pub struct Times {
    pub(super) parses: Vec<u64>,
    pub(super) solves: Vec<u64>,
    /// The solves behind these times. One time may be the mean of a batch.
    pub runs: u64,
    /// The first call of the generator and of the solver together.
    pub first: Duration,
}

impl Times {
    pub(super) fn note_first(&mut self) {
        self.first =
            Duration::from_nanos(self.parses.iter().take(1).chain(self.solves.first()).sum());
    }

    /// A program's time is all solving, since we cannot see where its parsing ends.
    pub(super) fn add_process(&mut self, time: Duration) {
        self.solves.push(time.as_nanos().try_into().unwrap_or(u64::MAX));
        self.runs += 1;
    }

    /// The first call was cold, so it counts only for a solver that is too slow for another.
    pub fn forget_cold_call(&mut self) {
        *self = Self { first: self.first, ..Self::default() };
    }

    pub fn add(&mut self, more: Self) {
        self.parses.extend(more.parses);
        self.solves.extend(more.solves);
        self.runs += more.runs;
    }

    /// The median time of the generator.
    pub fn parse(&self) -> u64 {
        quartiles(&self.parses)[1]
    }

    /// The median time of the solver.
    pub fn solve(&self) -> u64 {
        quartiles(&self.solves)[1]
    }

    /// The interquartile range of the solver's times, over their median.
    #[expect(clippy::cast_precision_loss, reason = "a share needs few digits")]
    pub fn spread(&self) -> f64 {
        let [low, median, high] = quartiles(&self.solves);
        (high - low) as f64 / median.max(1) as f64
    }

    /// Whether the first call was slower than the rest by more than cold caches can explain.
    pub fn seem_to_skip_work(&self) -> bool {
        let usual = Duration::from_nanos(self.parse() + self.solve());
        self.first > Duration::from_millis(5) + 20 * usual
    }
}

fn quartiles(times: &[u64]) -> [u64; 3] {
    let mut times = times.to_vec();
    times.sort_unstable();
    let Some(last) = times.len().checked_sub(1) else { return [0; 3] };
    [1, 2, 3].map(|quarter| times[last * quarter / 4].midpoint(times[(last * quarter).div_ceil(4)]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_and_the_spread_ignore_an_outlier() {
        assert_eq!(
            [&[7][..], &[900, 3, 5], &[900, 2, 4, 6]].map(|times| quartiles(times)[1]),
            [7, 5, 5]
        );
        let times = Times { solves: vec![900, 9, 10, 14, 1], ..Times::default() };
        assert_eq!(times.spread().to_string(), "0.5");
    }

    #[test]
    fn a_cold_start_is_told_from_a_kept_result() {
        let skips = |solves: [u64; 3]| {
            let mut times = Times { solves: solves.into(), ..Times::default() };
            times.note_first();
            times.seem_to_skip_work()
        };
        assert!(skips([200_000_000, 4, 4]));
        assert!(!skips([300_000, 4, 4]) && !skips([200_000_000, 90_000_000, 80_000_000]));
    }
}
