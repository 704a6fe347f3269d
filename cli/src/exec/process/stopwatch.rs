//! The time limit on one run of a solver.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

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
    is_cancelled: Arc<AtomicBool>,
}

impl Stopwatch {
    pub fn start(limit: Option<Duration>) -> Self {
        Self {
            limit,
            spent: Duration::ZERO,
            last_check: Instant::now(),
            is_cancelled: Arc::default(),
        }
    }

    /// Another thread may then stop the run, as Ctrl-C would.
    pub fn cancelled_by(self, is_cancelled: Arc<AtomicBool>) -> Self {
        Self { is_cancelled, ..self }
    }

    /// One run has ended and another has begun.
    pub fn restart(&mut self) {
        self.spent = Duration::ZERO;
    }

    /// Fails if the run must be stopped.
    pub fn check(&mut self) -> Result<(), Failure> {
        self.spent += self.last_check.elapsed().min(LONGEST_GAP);
        self.last_check = Instant::now();
        if interrupt::must_stop() || self.is_cancelled.load(Relaxed) {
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
