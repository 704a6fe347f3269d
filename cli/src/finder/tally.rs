//! The totals and the disputes of many trials. A long hunt keeps only this, and not the trials.

use std::collections::BTreeMap;

use super::finding::{Dispute, TimedScan};
use crate::model::{Attempt, Failure, Solver, Status, Trial, Verdict};

#[derive(Default)]
pub struct Tally {
    /// The number of questions with each conclusion. Each question counts once, however many solvers answered
    /// it.
    pub counts: BTreeMap<Conclusion, usize>,
    pub status: Status,
    pub disputes: Vec<Dispute>,
    pub was_interrupted: bool,
    /// The scans on which a program for the nebula was right.
    pub timed_scans: Vec<TimedScan>,
    /// The solvers that have given an answer to anything.
    answered: Vec<Solver>,
}

/// What a question's trial comes to, in the order of the summary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Conclusion {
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
    /// Adds a trial. If a generated input has then shown a fault that it hid, that `follow_up` counts instead.
    pub fn add(&mut self, trial: &Trial, follow_up: Option<&Trial>) {
        for attempt in trial.attempts() {
            if attempt.outcome.is_ok() && !self.has_answered(attempt.solver) {
                self.answered.push(attempt.solver.clone());
            }
        }
        self.timed_scans.extend(TimedScan::of(trial));
        let trial = follow_up.unwrap_or(trial);
        if let Some(conclusion) = Conclusion::of(trial) {
            *self.counts.entry(conclusion).or_default() += 1;
        }
        self.status = self.status.max(trial.status());
        self.disputes.extend(Dispute::all_in(trial));
        self.was_interrupted |= trial.was_interrupted();
    }

    pub fn has_answered(&self, solver: &Solver) -> bool {
        self.answered.contains(solver)
    }
}

impl Conclusion {
    /// Returns what a trial comes to, or `None` if it was interrupted before it found anything.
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
impl Tally {
    pub fn of(trials: &[Trial]) -> Self {
        let mut tally = Self::default();
        for trial in trials {
            tally.add(trial, None);
        }
        tally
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
    fn each_question_has_one_conclusion() {
        let past_limit = Err(Failure::PastLimit(String::new()));
        let left_out = Err(Failure::CannotTakeVariation(Obstacle::OwnCrate));
        for (outcomes, conclusion) in [
            (vec![answer("7"), answer("7")], Some(Conclusion::Agreed)),
            (vec![answer("7"), past_limit.clone()], Some(Conclusion::Unchecked)),
            (vec![answer("7"), left_out], Some(Conclusion::PartlyAsked)),
            (vec![answer("7"), answer("8"), Err(Failure::ReturnedNone)], Some(Conclusion::Wrong)),
            (vec![answer("7"), Err(Failure::ReturnedNone)], Some(Conclusion::Failed)),
            (vec![past_limit], Some(Conclusion::Failed)),
            (vec![answer("7"), Err(Failure::Interrupted)], None),
        ] {
            assert_eq!(Conclusion::of(&trial(&outcomes)), conclusion, "{outcomes:?}");
        }
    }

    #[test]
    fn a_tally_keeps_the_counts_and_the_worst_status() {
        let mut correct = trial(&[answer("7")]);
        correct.question.expectation = Expectation::Published("7".into());
        let disputed = trial(&[answer("7"), answer("8")]);
        let tally = Tally::of(&[correct.clone(), disputed, correct]);
        assert_eq!(tally.counts, [(Conclusion::Correct, 2), (Conclusion::Wrong, 1)].into());
        assert_eq!(tally.status, Status::Wrong);
        assert_eq!(tally.disputes.len(), 1);
    }
}
