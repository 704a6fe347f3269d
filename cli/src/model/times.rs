//! How long a solver's calls took.

use std::time::Duration;

use harness::units::nanoseconds;
use serde::{Deserialize, Serialize};

/// The least relative change in time that counts as real. Two benchmarks of the same code differ by this
/// much even if each is steady in itself.
const LEAST_NOISE: f64 = 0.05;

/// The timings of a generator and a solver. Each is in nanoseconds, and is for one call.
#[derive(Clone, Debug, Default)]
pub struct Times {
    parses: Vec<u64>,
    solves: Vec<u64>,
    /// The number of solver runs that these timings cover. One timing may be the mean of a batch of runs.
    pub runs: u64,
    /// The time of the first call, for the generator and the solver together.
    pub first: Duration,
    /// What the last benchmark found for the same solver and input.
    pub previous: Option<Measured>,
}

/// What is kept of one solver's benchmark.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Measured {
    pub answer: String,
    pub parse: Median,
    pub solve: Median,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Median {
    pub nanoseconds: u64,
    /// The interquartile range of the times, divided by their median.
    pub spread: f64,
}

impl Times {
    pub fn new(parses: Vec<u64>, solves: Vec<u64>, runs: u64) -> Self {
        let first = parses.first().unwrap_or(&0) + solves.first().unwrap_or(&0);
        Self { parses, solves, runs, first: Duration::from_nanos(first), previous: None }
    }

    /// Makes the timings of a program from those of its processes. All the time counts as solving, since we
    /// cannot see where its parsing ends.
    pub fn of_processes(times: &[Duration]) -> Self {
        let solves = times.iter().copied().map(nanoseconds);
        Self::new(Vec::new(), solves.collect(), times.len() as u64)
    }

    /// Drops the timings so far, but keeps `first`. The first call ran with cold caches, so it counts only
    /// for a solver that is too slow to be called again.
    pub fn forget_cold_call(&mut self) {
        *self = Self { first: self.first, ..Self::default() };
    }

    pub fn add(&mut self, more: Self) {
        self.parses.extend(more.parses);
        self.solves.extend(more.solves);
        self.runs += more.runs;
    }

    /// Returns the median time of the generator.
    pub fn parse(&self) -> Median {
        Median::of(&self.parses)
    }

    /// Returns the median time of the solver.
    pub fn solve(&self) -> Median {
        Median::of(&self.solves)
    }

    /// Whether the first call was slower than the rest by more than cold caches can explain.
    pub fn seem_to_skip_work(&self) -> bool {
        let usual = Duration::from_nanos(self.parse().nanoseconds + self.solve().nanoseconds);
        self.first > Duration::from_millis(5) + 20 * usual
    }
}

#[expect(clippy::cast_precision_loss, reason = "a share needs few digits")]
impl Median {
    fn of(times: &[u64]) -> Self {
        let mut times = times.to_vec();
        times.sort_unstable();
        let quartile = |quarters: usize| {
            let Some(last) = times.len().checked_sub(1) else { return 0 };
            let below = times[last * quarters / 4];
            let above = times[(last * quarters).div_ceil(4)];
            below.midpoint(above)
        };
        let nanoseconds = quartile(2);
        Self { nanoseconds, spread: (quartile(3) - quartile(1)) as f64 / nanoseconds.max(1) as f64 }
    }

    /// Whether two times are further apart than the noise of both can explain.
    pub fn differs_from(self, other: Self) -> bool {
        let gap = self.nanoseconds.abs_diff(other.nanoseconds);
        let noise = [self, other].map(|time| time.spread * time.nanoseconds as f64);
        let least = LEAST_NOISE * self.nanoseconds.max(other.nanoseconds) as f64;
        // Times are rounded to whole nanoseconds.
        gap > 1 && gap as f64 > least.max(noise[0] + noise[1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solves(times: &[u64]) -> Times {
        Times::new(Vec::new(), times.into(), 1)
    }

    #[test]
    fn the_median_and_the_spread_ignore_an_outlier() {
        assert_eq!(solves(&[7]).solve().nanoseconds, 7);
        assert_eq!(solves(&[900, 3, 5]).solve().nanoseconds, 5);
        assert_eq!(solves(&[900, 2, 4, 6]).solve().nanoseconds, 5);
        assert_eq!(solves(&[900, 9, 10, 14, 1]).solve().spread.to_string(), "0.5");
    }

    #[test]
    fn a_change_counts_only_if_it_is_larger_than_the_noise_of_both_runs() {
        let differs = |old, new, spread| {
            Median { nanoseconds: new, spread }.differs_from(Median { nanoseconds: old, spread })
        };
        assert!(differs(1000, 900, 0.02) && differs(900, 1000, 0.02));
        assert!(!differs(1000, 900, 0.06) && !differs(1000, 980, 0.0) && !differs(4, 5, 0.0));
    }

    #[test]
    fn a_cold_start_is_told_from_a_kept_result() {
        assert!(solves(&[200_000_000, 4, 4]).seem_to_skip_work());
        assert!(!solves(&[300_000, 4, 4]).seem_to_skip_work());
        assert!(!solves(&[200_000_000, 90_000_000, 80_000_000]).seem_to_skip_work());
    }
}
