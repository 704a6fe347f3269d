//! What is kept of one run of a program.

use std::time::Duration;

use super::output::{Number, Printout, numbers_in};
use crate::model::{Exit, Failure, LastLines};

/// The most bytes that a program may print on one stream. We take it that one which prints more will never
/// end.
const MOST_PRINTED: usize = 1 << 30;

pub struct Run {
    pub exit: Exit,
    pub time: Duration,
    /// The numbers that the program has printed, with those of standard error first.
    pub numbers: Vec<Number>,
    /// The last lines of each stream.
    pub stdout: String,
    pub stderr: String,
    /// What a Foobar function has returned, as its language writes it.
    pub returned: Option<String>,
}

/// Standard output and standard error, while the program runs.
#[derive(Default)]
pub struct Streams(pub [Printout; 2]);

impl Streams {
    pub fn take(&mut self, pipe: usize, bytes: &[u8]) -> Result<(), Failure> {
        self.0[pipe].feed(bytes);
        if self.0[pipe].bytes > MOST_PRINTED {
            return Err(Failure::Faulty(format!(
                "printed more than {} MiB, and was stopped{}",
                MOST_PRINTED >> 20,
                self.last_lines()
            )));
        }
        Ok(())
    }

    /// Adds the program's last lines to a timeout, since they may say where it hangs. Other failures are
    /// unchanged.
    pub fn quoted_in(mut self, failure: Failure) -> Failure {
        match failure {
            Failure::TimedOut(limit, _) => Failure::TimedOut(limit, self.last_lines()),
            other => other,
        }
    }

    fn last_lines(&mut self) -> LastLines {
        let [stdout, stderr] = &mut self.0;
        stdout.close();
        stderr.close();
        LastLines::of(&[&stdout.tail(), &stderr.tail()])
    }

    pub fn into_run(self, exit: Exit, time: Duration) -> Run {
        let [mut stdout, mut stderr] = self.0;
        stdout.close();
        stderr.close();
        let mut numbers = numbers_in(&stderr.lines_with_digits(), true);
        numbers.extend(numbers_in(&stdout.lines_with_digits(), false));
        Run { exit, time, numbers, stdout: stdout.tail(), stderr: stderr.tail(), returned: None }
    }
}

impl Run {
    pub fn has_crashed(&self) -> bool {
        self.exit != Exit::SUCCESS
    }

    /// Whether both runs have ended in the same way, with the same numbers.
    pub fn is_like(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|run| run.numbers.iter().map(|number| &number.written));
        self.exit == other.exit && own.eq(others)
    }

    /// Whether `count` is anywhere in what it printed.
    pub fn shows(&self, count: &str) -> bool {
        let pieces = self
            .numbers
            .iter()
            .filter(|number| number.written.contains(','))
            .flat_map(Number::split_at_commas);
        self.numbers.iter().any(|number| number.is(count))
            || pieces.into_iter().any(|piece| piece.is(count))
    }

    pub fn last_lines(&self) -> LastLines {
        LastLines::of(&[&self.stdout, &self.stderr])
    }
}
