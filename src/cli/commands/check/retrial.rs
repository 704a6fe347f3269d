//! Asking the two solvers of a dispute about other inputs, for a limited time.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use super::dispute::{Dispute, Said};
use crate::{
    answers::digest,
    interrupt,
    progress::Bar,
    runner::{Failure, Machine, Runner, Timing},
};

/// Unless the user sets the time, there are at least this many runs and this much time,
const LEAST: (u32, Duration) = (60, Duration::from_secs(6));
/// but never more time than this.
const MOST: Duration = Duration::from_secs(120);

pub(super) struct Retrial<'a> {
    dispute: &'a Dispute,
    /// The solver in doubt gets a new process each time, since what it keeps may be its bug.
    runners: [Runner; 2],
    /// The time for one of its calls.
    limit: Duration,
    time: Option<Duration>,
    start: Instant,
    runs: u32,
    was_cut_short: bool,
    /// By the digest of each input tried, what the solvers said if it showed the bug.
    tried: HashMap<String, Option<Said>>,
    bar: Bar,
}

impl<'a> Retrial<'a> {
    pub fn new(
        dispute: &'a Dispute,
        machine: Machine,
        timeout: Option<Duration>,
        time: Option<Duration>,
    ) -> Self {
        let runners = [true, false].map(|is_in_a_hurry| {
            let mut runner = Runner::new(machine, None);
            (runner.is_quiet, runner.is_in_a_hurry) = (true, is_in_a_hurry);
            runner
        });
        let usual = dispute.said.1.as_ref().map_or(LEAST.1, |answer| answer.times.first);
        let limit = timeout.unwrap_or(Duration::from_secs(2) + 4 * usual);
        let (tried, bar) = (HashMap::new(), Bar::new("shrinking"));
        Self {
            dispute,
            runners,
            limit,
            time,
            start: Instant::now(),
            runs: 0,
            was_cut_short: false,
            tried,
            bar,
        }
    }

    /// Whether the solvers differ on `rows` as they did at first, or `None` once the time is up.
    pub fn shows_bug(&mut self, rows: &str) -> Option<bool> {
        let key = digest(rows);
        if !self.tried.contains_key(&key) {
            let said = self.ask(rows).filter(|said| self.is_the_same_bug(said));
            if said.is_none() && self.is_over() {
                self.was_cut_short = true;
                return None;
            }
            self.tried.insert(key.clone(), said);
        }
        Some(self.tried[&key].is_some())
    }

    pub fn said_on(&self, rows: &str) -> Option<&Said> {
        self.tried.get(&digest(rows))?.as_ref()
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

    fn ask(&mut self, rows: &str) -> Option<Said> {
        let (input, share) = (self.dispute.question.input.with_rows(rows), self.share());
        let ask = |this: &mut Self, which: usize, limit: Duration| {
            let left = this.time.unwrap_or(MOST).saturating_sub(this.start.elapsed());
            this.runners[which].limit = Some(limit.min(left));
            this.runners[which].ask(&this.dispute.solvers[which], &input, Timing::ONCE, &mut |_| {
                this.bar.set(share);
            })
        };
        (!self.is_over()).then_some(())?;
        let said = (ask(self, 0, MOST).ok()?, ask(self, 1, self.limit));
        self.runs += 1;
        Some(said)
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
        self.time.map_or_else(|| runs.min(of(LEAST.1)).max(of(MOST)), of)
    }

    fn is_over(&self) -> bool {
        self.share() >= 1.0 || interrupt::has_come()
    }
}
