//! Asking the two solvers of a dispute about other inputs, for a limited time.

use std::time::{Duration, Instant};

use super::dispute::{Dispute, Said};
use crate::{
    answers::digest,
    descriptors::{Mistake, Shrinker},
    interrupt,
    progress::Bar,
    runner::{Failure, Machine, Outcome, Runner, Timing},
};

/// Unless the user sets the time, there are at least this many runs and this much time,
const LEAST: (u32, Duration) = (60, Duration::from_secs(6));
/// but never more time than this.
const MOST: Duration = Duration::from_secs(120);

#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub machine: Machine,
    /// The user's limits for one call, and for all of them.
    pub timeout: Option<Duration>,
    pub time: Option<Duration>,
}

pub(super) struct Retrial<'a> {
    dispute: &'a Dispute,
    allowance: Allowance,
    /// The solver in doubt gets a new process each time, since what it keeps may be its bug.
    runners: [Runner; 2],
    start: Instant,
    runs: u32,
    was_cut_short: bool,
    /// The digest of each input tried, and what the solvers said.
    tried: Vec<(String, Option<Said>)>,
    bar: Bar,
}

impl<'a> Retrial<'a> {
    pub fn new(dispute: &'a Dispute, allowance: Allowance) -> Self {
        let runners = [true, false].map(|is_in_a_hurry| {
            let mut runner = Runner::new(allowance.machine, None);
            (runner.is_quiet, runner.is_in_a_hurry) = (true, is_in_a_hurry);
            runner
        });
        let (start, tried, bar) = (Instant::now(), Vec::new(), Bar::new("shrinking"));
        Self { dispute, allowance, runners, start, runs: 0, was_cut_short: false, tried, bar }
    }

    /// Whether the solvers differ on `rows` as they did at first, or `None` once the time is up.
    pub fn shows_bug(&mut self, rows: &str) -> Option<bool> {
        if self.trial_of(rows).is_none() {
            let ours = self.has_time().then(|| self.ask(0, rows))?;
            let said = ours.ok().map(|ours| (ours, self.ask(1, rows)));
            // A call that our own deadline has stopped says nothing.
            if !matches!(said, Some((_, Ok(_) | Err(Failure::Failed(_))))) && !self.has_time() {
                return None;
            }
            self.runs += 1;
            self.tried.push((digest(rows), said));
        }
        Some(self.said_on(rows).is_some_and(|said| self.is_the_same_bug(said)))
    }

    pub fn said_on(&self, rows: &str) -> Option<&Said> {
        self.tried[self.trial_of(rows)?].1.as_ref()
    }

    fn trial_of(&self, rows: &str) -> Option<usize> {
        let digest = digest(rows);
        self.tried.iter().position(|tried| tried.0 == digest)
    }

    /// A mistake that matches can stand in for a slow solver, which then needs only one run.
    pub fn shrink_by_imitation(
        &mut self,
        shrinker: &Shrinker,
        mistakes: &[Mistake],
    ) -> Option<String> {
        mistakes.iter().find_map(|&mistake| {
            let rows = shrinker.shrink(self.dispute.question.input.rows(), &mut |rows| {
                let ours = self.has_time().then(|| self.ask(0, rows))?;
                Some(ours.is_ok_and(|ours| {
                    self.would_give(mistake, rows).is_some_and(|it| it != ours.text)
                }))
            });
            (self.shows_bug(&rows)? && self.is_borne_out(mistake, &rows)).then_some(rows)
        })
    }

    /// Whether the solver in doubt has said on `rows` what the mistake would give.
    pub fn is_borne_out(&self, mistake: Mistake, rows: &str) -> bool {
        let theirs = self.said_on(rows).and_then(|said| said.1.as_ref().ok());
        theirs.is_some_and(|theirs| self.would_give(mistake, rows).as_ref() == Some(&theirs.text))
    }

    fn would_give(&self, mistake: Mistake, rows: &str) -> Option<String> {
        let question = &self.dispute.question;
        let input = question.input.with_rows(rows);
        question.puzzle.descriptor.mistakes?.would_give(mistake, &input, question.part)
    }

    pub fn why_cut_short(&self) -> Option<String> {
        let (runs, s) = (self.runs, if self.runs == 1 { "" } else { "s" });
        let (cause, advice) = if interrupt::has_come() {
            ("was interrupted", "A smaller input may show it too.")
        } else {
            ("ran out of time", "--shrink SECONDS gives it more.")
        };
        self.was_cut_short.then(|| format!("Shrinking {cause} after {runs} run{s}. {advice}"))
    }

    fn ask(&mut self, which: usize, rows: &str) -> Outcome {
        let Dispute { question, solvers, said } = self.dispute;
        let at_first = [Ok(&said.0), said.1.as_ref()][which].map_or(LEAST.1, |it| it.times.first);
        let limit = self.allowance.timeout.unwrap_or(Duration::from_secs(2) + 4 * at_first);
        let left = self.allowance.time.unwrap_or(MOST).saturating_sub(self.start.elapsed());
        let (input, share) = (question.input.with_rows(rows), self.share());
        self.runners[which].limit = Some(limit.min(left));
        self.runners[which].ask(&solvers[which], &input, Timing::ONCE, &mut |_| self.bar.set(share))
    }

    fn is_the_same_bug(&self, (ours, theirs): &Said) -> bool {
        // Numbers in a message, such as an index, may differ from one input to the next.
        let gist = |failure: &Failure| failure.headline().replace(|c: char| c.is_ascii_digit(), "");
        match (&self.dispute.said.1, theirs) {
            (Ok(_), Ok(theirs)) => theirs.text != ours.text,
            (Err(first), Err(again)) => gist(first) == gist(again),
            _ => false,
        }
    }

    /// How much of the allowance is used.
    fn share(&self) -> f64 {
        let of = |time: Duration| self.start.elapsed().div_duration_f64(time);
        let runs = f64::from(self.runs) / f64::from(LEAST.0);
        self.allowance.time.map_or_else(|| runs.min(of(LEAST.1)).max(of(MOST)), of)
    }

    fn has_time(&mut self) -> bool {
        self.was_cut_short |= self.share() >= 1.0 || interrupt::has_come();
        !self.was_cut_short
    }
}
