//! Parsing and solving against the clock.

use std::{
    hint::black_box,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    time::{Duration, Instant},
};

use anyhow::Result;
use num_bigint::BigUint;

use crate::{Grid, LimitError, Options};

pub struct Timed {
    pub answer: BigUint,
    pub parse: Duration,
    pub solve: Duration,
}

/// Parses and solves from scratch `repeat` times, at least once, and keeps the median of each.
pub fn measure(
    bytes: &[u8],
    repeat: u32,
    options: &Options,
    solve: impl Fn(&Grid, &Options) -> Result<BigUint, LimitError>,
) -> Result<Timed> {
    let (mut parses, mut solves) = (Vec::new(), Vec::new());
    let rounds = AtomicU32::new(0);
    let report =
        |share| options.report_share((f64::from(rounds.load(Relaxed)) + share) / f64::from(repeat));
    let options = options.progress(&report);
    loop {
        let start = Instant::now();
        let grid = Grid::read(black_box(bytes), &options)?.grid;
        let parsed = Instant::now();
        let answer = black_box(solve(black_box(&grid), &options))?;
        solves.push(parsed.elapsed());
        parses.push(parsed - start);
        report(1.0);
        if rounds.fetch_add(1, Relaxed) + 1 >= repeat {
            return Ok(Timed { answer, parse: median(parses), solve: median(solves) });
        }
    }
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn the_median_ignores_an_outlier() {
        let of = |times: &[u64]| {
            median(times.iter().copied().map(Duration::from_nanos).collect()).as_nanos()
        };
        assert_eq!([of(&[7]), of(&[900, 3, 5]), of(&[900, 2, 4, 6])], [7, 5, 5]);
    }

    #[test]
    fn each_repeat_solves_again() {
        let solves = Cell::new(0_u32);
        let timed = measure(b"#", 5, &Options::new(), |_, _| {
            Ok((solves.replace(solves.get() + 1) + 1).into())
        });
        assert_eq!(timed.unwrap().answer, 5_u32.into());
    }
}
