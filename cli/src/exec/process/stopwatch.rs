//! The time limit on one run of a solver.

use std::time::{Duration, Instant};

use crate::{
    model::{Failure, LastLines},
    system::interrupt,
};

/// The most time that is counted between two checks. A longer gap means that the user had paused the
/// command and the solver with Ctrl-Z.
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

    /// Sets the time spent back to zero, for when one run has ended and another has begun.
    pub fn restart(&mut self) {
        self.spent = Duration::ZERO;
    }

    /// Fails if the run is past its time limit, or has been interrupted or cancelled.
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
