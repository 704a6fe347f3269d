//! How work that is under way reaches the reporter, which alone prints.

use std::{
    mem,
    path::Path,
    sync::{Mutex, PoisonError},
};

use advent_automata::Options;
use harness::text::shown;

use super::{
    date::Date,
    notice::Notice,
    puzzle::Puzzle,
    solver::Solver,
    trial::{Attempt, Trial},
};

pub enum Event<'a> {
    /// Some work that may take a while has begun. Pieces of work can nest, and each ends with `Finished`.
    Started(Work<'a>),
    /// How far the innermost work has come, from 0 to 1. It is sent now and then even if it stays 0.
    Progress(f64),
    Finished,
    /// A solver has printed this line.
    Printed(&'a str),
    /// A solver has answered or failed.
    Attempted(Attempt<'a>),
    /// The solvers have been tried on one random input, and these are the trials.
    Hunted(&'a [Trial]),
    Notice(Notice),
}

#[derive(Clone, Copy)]
pub enum Work<'a> {
    Calling(&'a Puzzle, &'a Solver),
    /// A solver is running that uses the terminal directly, to print and to read.
    LendingTerminal,
    Building,
    /// An answer is on its way to the site, and can no longer be called back.
    Sending,
    CountingDown(Date),
    Hunting(&'a Puzzle),
    Confirming,
    Timing,
    Searching,
    Shrinking,
    FindingFormula,
    Solving,
    Drawing,
}

/// A receiver of events, such as the reporter. It is `Send`, since an engine reports its progress from any
/// of its threads.
pub trait Listener: Send {
    fn hear(&mut self, event: Event);

    fn notice(&mut self, notice: Notice) {
        self.hear(Event::Notice(notice));
    }
}

impl dyn Listener + '_ {
    /// Runs `body` between a `Started` and a `Finished`.
    pub fn during<T>(&mut self, work: Work, body: impl FnOnce(&mut Self) -> T) -> T {
        self.hear(Event::Started(work));
        let result = body(self);
        self.hear(Event::Finished);
        result
    }

    /// Returns a function to call now and then while another command holds `lock`. Its first call tells the
    /// user what we are waiting for.
    pub fn waiting_for(&mut self, lock: &Path) -> impl FnMut() {
        let mut is_news = true;
        move || {
            if mem::take(&mut is_news) {
                self.notice(Notice::Note(format!(
                    "waiting for another command to let go of {}",
                    shown(lock)
                )));
            }
            self.hear(Event::Progress(0.0));
        }
    }

    /// Runs an engine in this process, and passes on its progress.
    pub fn during_engine<T>(
        &mut self,
        work: Work,
        options: Options,
        engine: impl FnOnce(&Options) -> T,
    ) -> T {
        self.during(work, |listener| {
            let shared = Mutex::new(listener);
            let report = |share: f64| {
                shared.lock().unwrap_or_else(PoisonError::into_inner).hear(Event::Progress(share));
            };
            engine(&options.progress(&report))
        })
    }

    #[expect(clippy::cast_precision_loss, reason = "a share needs few digits")]
    pub fn count(&mut self, done: u64, total: u64) {
        self.hear(Event::Progress(done as f64 / total as f64));
    }
}

/// A listener that ignores every event.
impl Listener for () {
    fn hear(&mut self, _: Event) {}
}
