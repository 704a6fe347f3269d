//! What many trials come to. A long hunt keeps only this, and not the trials.

use std::{collections::BTreeMap, time::Duration};

use super::{
    Verdict,
    finding::Dispute,
    outcome::Failure,
    puzzle::Automaton,
    solver::Solver,
    trial::{Attempt, Status, Trial},
};

#[derive(Default)]
pub struct Tally {
    /// Each question counts once, however many solvers answered it.
    pub counts: BTreeMap<Standing, usize>,
    pub status: Status,
    pub disputes: Vec<Dispute>,
    pub was_interrupted: bool,
    /// The scans on which a program for the nebula was right.
    pub timed_scans: Vec<TimedScan>,
    /// The solvers that have given an answer to anything.
    answered: Vec<Solver>,
}

#[derive(Clone, Copy, Debug)]
pub struct TimedScan {
    pub height: usize,
    pub width: usize,
    pub time: Duration,
}

/// How a question stands after its trial, in the order of the summary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Correct,
    /// Some solver could not be asked this example, or does not answer this part.
    PartlyAsked,
    Wrong,
    Failed,
    /// A program ignores our input, or we cannot tell what its answer is.
    Uncheckable,
    /// The solvers agree, and no answer is recorded.
    Agreed,
    /// Only one solver answered, and no answer is recorded or it is a drawing.
    Unchecked,
}

impl Tally {
    pub fn of(trials: &[Trial]) -> Self {
        let mut tally = Self::default();
        for trial in trials {
            tally.add(trial);
        }
        tally
    }

    pub fn add(&mut self, trial: &Trial) {
        for attempt in trial.attempts() {
            if attempt.outcome.is_ok() && !self.has_answered(attempt.solver) {
                self.answered.push(attempt.solver.clone());
            }
        }
        self.timed_scans.extend(TimedScan::of(trial));
        let trial = trial.follow_up.as_deref().unwrap_or(trial);
        if let Some(standing) = Standing::of(trial) {
            *self.counts.entry(standing).or_default() += 1;
        }
        self.status = self.status.max(trial.status());
        self.disputes.extend(Dispute::all_in(trial));
        self.was_interrupted |= trial.was_interrupted();
    }

    pub fn has_any_answer(&self) -> bool {
        !self.answered.is_empty()
    }

    pub fn has_answered(&self, solver: &Solver) -> bool {
        self.answered.contains(solver)
    }
}

impl TimedScan {
    pub fn of(trial: &Trial) -> Option<Self> {
        let is_a_scan = trial.question.puzzle.automaton() == Some(Automaton::Nebula);
        let program = trial.attempts().find(|attempt| attempt.solver.is_a_program());
        let time = program.filter(|_| is_a_scan && trial.is_unanimous())?.answer()?.times.first;
        let rows = trial.question.input.rows();
        Some(Self { height: rows.lines().count(), width: rows.find('\n')?, time })
    }
}

impl Standing {
    /// A trial that was interrupted before it found anything has no standing.
    fn of(trial: &Trial) -> Option<Self> {
        if trial.has_wrong_answer() {
            return Some(Self::Wrong);
        }
        if trial.has_failure(Failure::is_a_fault) {
            return Some(Self::Failed);
        }
        if trial.has_failure(Failure::prevents_checking)
            || trial.attempts().any(Attempt::is_in_doubt)
        {
            return Some(Self::Uncheckable);
        }
        if trial.was_interrupted() {
            return None;
        }
        if trial.has_failure(Failure::leaves_solver_out) {
            return Some(Self::PartlyAsked);
        }
        Some(match trial.trusted() {
            None => Self::Failed,
            Some(trusted) if trusted.verdict() == Verdict::Correct => Self::Correct,
            Some(_) if trial.answers().count() == 1 => Self::Unchecked,
            Some(_) => Self::Agreed,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{
        Expectation, Obstacle,
        fixtures::{answer, trial},
    };

    #[test]
    fn each_question_has_one_standing() {
        let past_limit = Err(Failure::PastLimit(String::new()));
        let left_out = Err(Failure::CannotTakeVariation(Obstacle::OwnCrate));
        for (outcomes, standing) in [
            (vec![answer("7"), answer("7")], Some(Standing::Agreed)),
            (vec![answer("7"), past_limit.clone()], Some(Standing::Unchecked)),
            (vec![answer("7"), left_out], Some(Standing::PartlyAsked)),
            (vec![answer("7"), answer("8"), Err(Failure::ReturnedNone)], Some(Standing::Wrong)),
            (vec![answer("7"), Err(Failure::ReturnedNone)], Some(Standing::Failed)),
            (vec![past_limit], Some(Standing::Failed)),
            (vec![answer("7"), Err(Failure::Interrupted)], None),
        ] {
            assert_eq!(Standing::of(&trial(&outcomes)), standing, "{outcomes:?}");
        }
    }

    #[test]
    fn a_tally_keeps_the_counts_and_the_worst_status() {
        let mut correct = trial(&[answer("7")]);
        correct.question.expectation = Expectation::Published("7".into());
        let disputed = trial(&[answer("7"), answer("8")]);
        let tally = Tally::of(&[correct.clone(), disputed, correct]);
        assert_eq!(tally.counts, [(Standing::Correct, 2), (Standing::Wrong, 1)].into());
        assert_eq!(tally.status, Status::Wrong);
        assert_eq!(tally.disputes.len(), 1);
    }
}
