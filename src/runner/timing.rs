//! Generators and solvers against the clock.

use std::{
    fmt::Display,
    hint::black_box,
    time::{Duration, Instant},
};

use aoc_runner::ArcStr;

use super::{Failure, Solver, call::written, guarded};
use crate::harness::Settings;

pub struct Timed {
    pub answer: String,
    pub samples: Samples,
}

/// Times in nanoseconds, each for one call.
#[derive(Default)]
pub struct Samples {
    parses: Vec<u64>,
    solves: Vec<u64>,
    /// The solves behind these times. One time may be the mean of a batch.
    pub runs: u64,
}

/// Calls `parse` and then `solve` from scratch `repeat` times, and at least once.
pub fn measure<T, A: Display>(
    repeat: u32,
    settings: Settings,
    parse: impl Fn(Settings) -> Result<T, Failure>,
    solve: impl Fn(&T) -> Result<A, Failure>,
) -> Result<Timed, Failure> {
    let options = if repeat > 1 { settings.options.progress(&|_| ()) } else { settings.options };
    let mut samples = Samples::default();
    guarded(|| {
        loop {
            let start = Instant::now();
            let parsed = parse(Settings { options, ..settings })?;
            let middle = Instant::now();
            let answer = black_box(solve(black_box(&parsed)))?;
            samples.solves.push(nanoseconds(middle.elapsed()));
            samples.parses.push(nanoseconds(middle - start));
            samples.runs += 1;
            settings.options.report(samples.runs, repeat.into());
            if samples.runs >= repeat.into() {
                return Ok(Timed { answer: written(&answer), samples });
            }
        }
    })
}

impl Solver {
    pub fn measure(
        &self,
        text: &ArcStr,
        settings: Settings,
        repeat: u32,
    ) -> Result<Timed, Failure> {
        measure(
            repeat,
            settings,
            |settings| self.generate(text, settings),
            |runner| Ok(runner.try_run()?),
        )
    }

    /// Adds about `span` worth of times to `samples`, and at least one of each kind.
    pub fn sample(
        &self,
        text: &ArcStr,
        settings: Settings,
        span: Duration,
        samples: &mut Samples,
    ) -> Result<(), Failure> {
        guarded(|| {
            let runner = self.generate(text, settings)?;
            in_batches(span / 5, &mut samples.parses, || {
                drop(black_box(self.generate(text, settings)));
            });
            let solve = || runner.bench(|answer| _ = black_box(answer));
            samples.runs += in_batches(span * 4 / 5, &mut samples.solves, solve);
            Ok(())
        })
    }
}

/// Times `work` again and again, and returns the number of calls that were timed.
fn in_batches(span: Duration, times: &mut Vec<u64>, work: impl Fn()) -> u64 {
    /// Reading the clock takes some 30 ns, which is nothing beside a batch of this length.
    const SHORTEST: Duration = Duration::from_micros(20);
    let (end, mut batch, mut calls) = (Instant::now() + span, 1, 0);
    while calls == 0 || Instant::now() < end {
        let start = Instant::now();
        (0..batch).for_each(|_| work());
        let taken = start.elapsed();
        if taken < SHORTEST && calls == 0 {
            batch *= 2;
        } else {
            times.push(nanoseconds(taken) / batch);
            calls += batch;
        }
    }
    calls
}

fn nanoseconds(time: Duration) -> u64 {
    u64::try_from(time.as_nanos()).unwrap_or(u64::MAX)
}

impl Samples {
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
}

fn quartiles(times: &[u64]) -> [u64; 3] {
    let mut times = times.to_vec();
    times.sort_unstable();
    let last = times.len() - 1;
    [1, 2, 3].map(|quarter| times[last * quarter / 4].midpoint(times[(last * quarter).div_ceil(4)]))
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn the_median_and_the_spread_ignore_an_outlier() {
        assert_eq!(
            [&[7][..], &[900, 3, 5], &[900, 2, 4, 6]].map(|times| quartiles(times)[1]),
            [7, 5, 5]
        );
        let samples = Samples { solves: vec![900, 9, 10, 14, 1], ..Samples::default() };
        assert_eq!(samples.spread().to_string(), "0.5");
    }

    #[test]
    fn each_repeat_solves_again() {
        let solves = Cell::new(0_u32);
        let timed = measure(
            5,
            Settings::default(),
            |_| Ok(()),
            |()| Ok(solves.replace(solves.get() + 1) + 1),
        );
        assert_eq!(timed.unwrap().answer, "5");
    }
}
