//! How long a solver's calls took.

use std::time::Duration;

use harness::units::nanoseconds;

/// In nanoseconds, each for one call.
#[derive(Clone, Debug, Default)]
pub struct Times {
    parses: Vec<u64>,
    solves: Vec<u64>,
    /// The solves behind these times. One time may be the mean of a batch.
    pub runs: u64,
    /// The first call of the generator and of the solver together.
    pub first: Duration,
}

struct Quartiles {
    lower: u64,
    median: u64,
    upper: u64,
}

impl Times {
    pub fn new(parses: Vec<u64>, solves: Vec<u64>, runs: u64) -> Self {
        let first = parses.first().unwrap_or(&0) + solves.first().unwrap_or(&0);
        Self { parses, solves, runs, first: Duration::from_nanos(first) }
    }

    /// A program's time is all solving, since we cannot see where its parsing ends.
    pub fn of_processes(times: &[Duration]) -> Self {
        let solves = times.iter().copied().map(nanoseconds);
        Self::new(Vec::new(), solves.collect(), times.len() as u64)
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
        Quartiles::of(&self.parses).median
    }

    /// The median time of the solver.
    pub fn solve(&self) -> u64 {
        Quartiles::of(&self.solves).median
    }

    /// The interquartile range of the solver's times, over their median.
    #[expect(clippy::cast_precision_loss, reason = "a share needs few digits")]
    pub fn spread(&self) -> f64 {
        let Quartiles { lower, median, upper } = Quartiles::of(&self.solves);
        (upper - lower) as f64 / median.max(1) as f64
    }

    /// Whether the first call was slower than the rest by more than cold caches can explain.
    pub fn seem_to_skip_work(&self) -> bool {
        let usual = Duration::from_nanos(self.parse() + self.solve());
        self.first > Duration::from_millis(5) + 20 * usual
    }
}

impl Quartiles {
    fn of(times: &[u64]) -> Self {
        let mut times = times.to_vec();
        times.sort_unstable();
        let quartile = |quarters: usize| {
            let Some(last) = times.len().checked_sub(1) else { return 0 };
            let below = times[last * quarters / 4];
            let above = times[(last * quarters).div_ceil(4)];
            below.midpoint(above)
        };
        Self { lower: quartile(1), median: quartile(2), upper: quartile(3) }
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
        assert_eq!(solves(&[7]).solve(), 7);
        assert_eq!(solves(&[900, 3, 5]).solve(), 5);
        assert_eq!(solves(&[900, 2, 4, 6]).solve(), 5);
        assert_eq!(solves(&[900, 9, 10, 14, 1]).spread().to_string(), "0.5");
    }

    #[test]
    fn a_cold_start_is_told_from_a_kept_result() {
        assert!(solves(&[200_000_000, 4, 4]).seem_to_skip_work());
        assert!(!solves(&[300_000, 4, 4]).seem_to_skip_work());
        assert!(!solves(&[200_000_000, 90_000_000, 80_000_000]).seem_to_skip_work());
    }
}
