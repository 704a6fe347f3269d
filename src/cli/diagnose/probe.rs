//! Asking the two solvers of a dispute about other inputs, within a budget.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use crate::{
    exec::{Call, Echo, Executor, Reuse, Timing},
    model::{Answer, Comparison, Cutoff, Dispute, Event, Failure, Listener, Outcome, Solver},
    system::sha256,
};

/// Unless the user sets the time, the suspect gets at least this many runs and this much time,
const LEAST_RUNS: u32 = 60;
const LEAST_TIME: Duration = Duration::from_secs(6);
/// but never more time than this.
const MOST_TIME: Duration = Duration::from_secs(120);

/// What the user has set.
#[derive(Clone, Copy, Default)]
pub struct Budget {
    /// `--timeout`.
    pub per_call: Option<Duration>,
    /// `--shrink`.
    pub total: Option<Duration>,
}

pub struct Probe<'a> {
    pub dispute: &'a Dispute,
    budget: Budget,
    executor: &'a mut dyn Executor,
    listener: &'a mut dyn Listener,
    start: Instant,
    /// The runs of the suspect so far.
    runs: u32,
    /// By the digest of the rows. An entry is `None` if the trusted solver had no answer.
    tried: HashMap<String, Option<Comparison>>,
    /// Once this is set, nothing more is asked.
    pub cutoff: Option<Cutoff>,
}

impl<'a> Probe<'a> {
    pub fn new(
        dispute: &'a Dispute,
        budget: Budget,
        executor: &'a mut dyn Executor,
        listener: &'a mut dyn Listener,
    ) -> Self {
        Self {
            dispute,
            budget,
            executor,
            listener,
            start: Instant::now(),
            runs: 0,
            tried: HashMap::new(),
            cutoff: None,
        }
    }

    /// Whether the solvers differ on `rows` as they did at first.
    pub fn shows_bug(&mut self, rows: &str) -> Result<bool, Cutoff> {
        let digest = sha256(rows);
        if !self.tried.contains_key(&digest) {
            let comparison = match self.ask_trusted(rows)? {
                Some(trusted) => Some(Comparison { trusted, suspect: self.ask_suspect(rows)? }),
                None => None,
            };
            self.tried.insert(digest.clone(), comparison);
        }
        Ok(self.tried[&digest].as_ref().is_some_and(|found| self.dispute.recurs_in(found)))
    }

    /// What the solvers made of `rows`, if they have been asked.
    pub fn comparison_on(&self, rows: &str) -> Option<&Comparison> {
        self.tried.get(&sha256(rows))?.as_ref()
    }

    pub fn ask_trusted(&mut self, rows: &str) -> Result<Option<Answer>, Cutoff> {
        let Dispute { trusted, comparison, .. } = self.dispute;
        Ok(self.ask(trusted, comparison.trusted.times.first, Reuse::AnyInput, rows)?.ok())
    }

    /// The suspect gets a new process for each input, since what it keeps may be its bug.
    fn ask_suspect(&mut self, rows: &str) -> Result<Outcome, Cutoff> {
        let Dispute { suspect, comparison, .. } = self.dispute;
        let usual_time =
            comparison.suspect.as_ref().map_or(LEAST_TIME, |answer| answer.times.first);
        let outcome = self.ask(suspect, usual_time, Reuse::SameInput, rows)?;
        self.runs += 1;
        Ok(outcome)
    }

    fn ask(
        &mut self,
        solver: &Solver,
        usual_time: Duration,
        reuse: Reuse,
        rows: &str,
    ) -> Result<Outcome, Cutoff> {
        self.check_budget()?;
        self.listener.hear(Event::Progress(self.share_used()));
        let limit = self.budget.per_call.unwrap_or(Duration::from_secs(2) + 4 * usual_time);
        let left = self.budget.total.unwrap_or(MOST_TIME).saturating_sub(self.start.elapsed());
        let question = &self.dispute.question;
        let call = Call {
            puzzle: &question.puzzle,
            solver,
            input: &Arc::new(question.input.with_rows(rows)),
            timing: Timing::Repeat(1),
            limit: Some(limit.min(left)),
            reuse,
            echo: Echo::Nothing,
        };
        let outcome = self.executor.call(&call, self.listener);
        match outcome {
            Err(Failure::Interrupted) => {
                Err(*self.cutoff.insert(Cutoff::Interrupted { runs: self.runs }))
            }
            // A call that the end of our own budget has stopped says nothing.
            Err(Failure::TimedOut(..)) => self.check_budget().map(|()| outcome),
            _ => Ok(outcome),
        }
    }

    fn check_budget(&mut self) -> Result<(), Cutoff> {
        if self.share_used() >= 1.0 {
            self.cutoff.get_or_insert(Cutoff::OutOfTime { runs: self.runs });
        }
        self.cutoff.map_or(Ok(()), Err)
    }

    fn share_used(&self) -> f64 {
        let share_of = |time: Duration| self.start.elapsed().div_duration_f64(time);
        if let Some(total) = self.budget.total {
            return share_of(total);
        }
        let share_of_runs = f64::from(self.runs) / f64::from(LEAST_RUNS);
        share_of_runs.min(share_of(LEAST_TIME)).max(share_of(MOST_TIME))
    }
}
