//! Asking the two solvers of a dispute about other inputs, within a budget.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use crate::{
    exec::{Call, Echo, Executor, Reuse, Timing},
    finder::finding::{Comparison, Cutoff, Dispute},
    model::{Answer, Event, Failure, Input, Listener, Notice, Outcome, Solver, Work},
    system::sha256,
};

/// The runs that shrinking may use by default. It goes on until both these and `LEAST_TIME` are used up.
const LEAST_RUNS: u32 = 60;
const LEAST_TIME: Duration = Duration::from_secs(6);
/// The longest that shrinking may take, unless `--shrink` sets another time.
const MOST_TIME: Duration = Duration::from_secs(120);

/// The time limits that the user has set.
#[derive(Clone, Copy, Default)]
pub struct Budget {
    /// The limit for one call of a solver, from `--timeout`.
    pub per_call: Option<Duration>,
    /// The time for shrinking, from `--shrink`.
    pub for_shrinking: Option<Duration>,
}

pub struct Retester<'a> {
    pub dispute: &'a Dispute,
    budget: Budget,
    executor: &'a mut dyn Executor,
    listener: &'a mut dyn Listener,
    /// When shrinking began, if it has. The budget is only for shrinking, and counts from then.
    shrinking_since: Option<Instant>,
    /// The runs of the suspect since then.
    runs: u32,
    /// The comparisons made so far, by the digest of the rows. An entry is `None` if the trusted solver had no
    /// answer.
    tried: HashMap<String, Option<Comparison>>,
    /// Why retesting has ended early. Once this is set, nothing more is asked.
    pub cutoff: Option<Cutoff>,
}

impl<'a> Retester<'a> {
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
            shrinking_since: None,
            runs: 0,
            tried: HashMap::new(),
            cutoff: None,
        }
    }

    pub fn start_budget(&mut self) {
        self.shrinking_since = Some(Instant::now());
        self.runs = 0;
        if let Some(Cutoff::Interrupted { runs }) = &mut self.cutoff {
            *runs = 0;
        }
    }

    pub fn during<T>(&mut self, work: Work, body: impl FnOnce(&mut Self) -> T) -> T {
        self.listener.hear(Event::Started(work));
        let result = body(self);
        self.listener.hear(Event::Finished);
        result
    }

    pub fn report_progress(&mut self, done: usize, total: usize) {
        self.listener.count(done as u64, total as u64);
    }

    pub fn suspects_outcome(&mut self, rows: &str) -> Result<Outcome, Cutoff> {
        self.ask_suspect(&self.input_of(rows))
    }

    /// Whether the solvers differ on `rows` as they did at first.
    pub fn shows_bug(&mut self, rows: &str) -> Result<bool, Cutoff> {
        Ok(self.compare(rows)?.is_some_and(|found| self.dispute.recurs_in(&found)))
    }

    /// Returns both solvers' outcomes on `rows`, and asks them unless they have been compared on these before.
    /// Returns `None` if the trusted solver has no answer.
    pub fn compare(&mut self, rows: &str) -> Result<Option<Comparison>, Cutoff> {
        let digest = sha256(rows);
        if !self.tried.contains_key(&digest) {
            let input = self.input_of(rows);
            let comparison = match self.ask_trusted(rows)? {
                Some(trusted) => Some(Comparison { trusted, suspect: self.ask_suspect(&input)? }),
                None => None,
            };
            self.tried.insert(digest.clone(), comparison);
        }
        Ok(self.tried[&digest].clone())
    }

    /// Returns both solvers' outcomes on `rows`, if they have been compared on these already.
    pub fn comparison_on(&self, rows: &str) -> Option<&Comparison> {
        self.tried.get(&sha256(rows))?.as_ref()
    }

    pub fn ask_trusted(&mut self, rows: &str) -> Result<Option<Answer>, Cutoff> {
        let Dispute { trusted, comparison, .. } = self.dispute;
        let input = self.input_of(rows);
        let call = self.call(trusted, &input, comparison.trusted.times.first, Reuse::AnyInput);
        Ok(self.make(&call)?.ok())
    }

    /// Asks the suspect about `input`, and counts that as one run. No process is reused from another input,
    /// since what the suspect keeps between calls may be its bug. If the suspect is a program that has already
    /// run on this input, the outcome may be that of the remembered run.
    pub fn ask_suspect(&mut self, input: &Arc<Input>) -> Result<Outcome, Cutoff> {
        let Dispute { suspect, comparison, .. } = self.dispute;
        let usual_time =
            comparison.suspect.as_ref().map_or(LEAST_TIME, |answer| answer.times.first);
        let outcome = self.make(&self.call(suspect, input, usual_time, Reuse::Never))?;
        self.runs += 1;
        Ok(outcome)
    }

    fn input_of(&self, rows: &str) -> Arc<Input> {
        Arc::new(self.dispute.question.input.with_rows(rows))
    }

    fn call<'b>(
        &self,
        solver: &'b Solver,
        input: &'b Arc<Input>,
        usual_time: Duration,
        reuse: Reuse,
    ) -> Call<'b>
    where
        'a: 'b,
    {
        let limit = self.budget.per_call.unwrap_or(Duration::from_secs(2) + 4 * usual_time);
        let total = self.budget.for_shrinking.unwrap_or(MOST_TIME);
        let left =
            self.shrinking_since.map_or(limit, |start| total.saturating_sub(start.elapsed()));
        Call {
            puzzle: &self.dispute.question.puzzle,
            solver,
            input,
            timing: Timing::Repeat(1),
            limit: Some(limit.min(left)),
            reuse,
            echo: Echo::Nothing,
        }
    }

    fn make(&mut self, call: &Call) -> Result<Outcome, Cutoff> {
        self.check_budget()?;
        if self.shrinking_since.is_some() {
            self.listener.hear(Event::Progress(self.share_used()));
        }
        let outcome = self.executor.call(call, self.listener);
        match outcome {
            Err(Failure::Interrupted) => {
                Err(*self.cutoff.insert(Cutoff::Interrupted { runs: self.runs }))
            }
            Err(Failure::ProjectChanged(_)) => Err(*self.cutoff.insert(Cutoff::NoUsableCopy)),
            Err(Failure::DiffersInCopy(why)) => {
                self.listener.notice(Notice::Warning(format!("the program {why}")));
                Err(*self.cutoff.insert(Cutoff::NoUsableCopy))
            }
            // A timeout says nothing about the solver if it was our own budget that ran out.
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
        let Some(start) = self.shrinking_since else { return 0.0 };
        let share_of = |time: Duration| start.elapsed().div_duration_f64(time);
        if let Some(total) = self.budget.for_shrinking {
            return share_of(total);
        }
        let share_of_runs = f64::from(self.runs) / f64::from(LEAST_RUNS);
        let share_of_the_longer = share_of_runs.min(share_of(LEAST_TIME));
        share_of_the_longer.max(share_of(MOST_TIME))
    }
}
