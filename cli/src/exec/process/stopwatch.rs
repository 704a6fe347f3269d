//! The time limit on one run of a solver.

use std::time::{Duration, Instant};

use crate::{
    model::{Failure, LastLines},
    system::interrupt,
};

/// A longer gap between two checks means that the user had stopped us all with Ctrl-Z.
const LONGEST_GAP: Duration = Duration::from_millis(500);

pub struct Stopwatch {
    limit: Option<Duration>,
    spent: Duration,
    last_check: Instant,
}

impl Stopwatch {
    pub fn start(limit: Option<Duration>) -> Self {
        Self { limit, spent: Duration::ZERO, last_check: Instant::now() }
    }

    /// One run has ended and another has begun.
    pub fn restart(&mut self) {
        self.spent = Duration::ZERO;
    }

    /// Fails if the run must be stopped.
    pub fn check(&mut self) -> Result<(), Failure> {
        self.spent += self.last_check.elapsed().min(LONGEST_GAP);
        self.last_check = Instant::now();
        if interrupt::must_stop() {
            return Err(Failure::Interrupted);
        }
        match self.limit {
            Some(limit) if self.spent > limit => {
                Err(Failure::TimedOut(limit, LastLines::default()))
            }
            _ => Ok(()),
        }
    }
}
