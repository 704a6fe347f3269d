//! A question, what its solvers made of it, and the judgement on each.

use std::sync::Arc;

use super::{
    Record, Verdict,
    input::Input,
    outcome::{Answer, Failure, Outcome},
    puzzle::{Day, Puzzle},
    solver::Solver,
    times::Times,
};

/// One part of a puzzle on one input, and the solvers that are to answer it.
#[derive(Clone, Debug)]
pub struct Question {
    pub puzzle: Puzzle,
    pub part: u8,
    /// The input, which the questions of both parts share, since it may be large.
    pub input: Arc<Input>,
    /// The solvers to ask, of which there is at least one.
    pub solvers: Vec<Solver>,
    pub expectation: Expectation,
}

/// What is known of the right answer before any solver is asked.
#[derive(Clone, Debug)]
pub enum Expectation {
    /// Nothing is known, since the input is a sample, which no site has judged.
    Sample,
    /// The answer of a worked example.
    Published(String),
    /// What `answers.toml` says about this input and part, which may be nothing.
    Recorded(Record),
}

#[derive(Clone, Debug)]
pub struct Trial {
    pub question: Question,
    /// The outcome of each of the question's solvers that has been asked, in the same order.
    pub outcomes: Vec<Outcome>,
}

/// One solver and its outcome, within a trial.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub trial: &'a Trial,
    pub solver: &'a Solver,
    pub outcome: &'a Outcome,
    position: usize,
}

/// The command's exit code. Where there are several results, the greatest code is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Fine = 0,
    Wrong = 1,
    NotDone = 2,
}

impl Question {
    /// Returns a question for each part that has a solver. None has an expected answer yet.
    pub fn for_each_part(day: &Day, input: Input) -> Vec<Self> {
        let input = Arc::new(input);
        let question = |solvers: &[Solver]| Self {
            puzzle: day.puzzle,
            part: solvers[0].part,
            input: Arc::clone(&input),
            solvers: solvers.into(),
            expectation: Expectation::Recorded(Record::default()),
        };
        day.solvers.chunk_by(|a, b| a.part == b.part).map(question).collect()
    }
}

impl Expectation {
    fn verdict(&self, answer: &Answer) -> Verdict {
        match self {
            Self::Sample => Verdict::Sample,
            Self::Published(expected) => {
                let expected = Answer::new(expected, Times::default());
                Verdict::against(expected.value(), answer.value())
            }
            // A drawing that we cannot read may well spell the recorded word.
            Self::Recorded(_) if answer.is_an_unread_drawing() => Verdict::Unknown,
            Self::Recorded(record) => record.verdict(answer.value()),
        }
    }
}

impl Trial {
    /// Starts a trial of a question, in which no solver has been asked yet.
    pub fn of(question: &Question) -> Self {
        Self { question: question.clone(), outcomes: Vec::new() }
    }

    /// Makes the whole trial of a question, by calling `ask` for each of its solvers in turn.
    pub fn by_asking(question: &Question, ask: impl FnMut(&Solver) -> Outcome) -> Self {
        Self { question: question.clone(), outcomes: question.solvers.iter().map(ask).collect() }
    }

    /// Adds the outcome of the next solver, and returns it as an attempt.
    pub fn add(&mut self, outcome: Outcome) -> Attempt<'_> {
        self.outcomes.push(outcome);
        self.attempt(self.outcomes.len() - 1)
    }

    fn attempt(&self, position: usize) -> Attempt<'_> {
        let solver = &self.question.solvers[position];
        Attempt { trial: self, solver, outcome: &self.outcomes[position], position }
    }

    pub fn attempts(&self) -> impl Iterator<Item = Attempt<'_>> {
        (0..self.outcomes.len()).map(|position| self.attempt(position))
    }

    /// Returns the attempt of the first solver that answered. The others are compared with it.
    pub fn trusted(&self) -> Option<Attempt<'_>> {
        self.attempts().find(|attempt| attempt.outcome.is_ok())
    }

    pub fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.outcomes.iter().flatten()
    }

    pub fn has_failure(&self, is_meant: impl Fn(&Failure) -> bool) -> bool {
        self.outcomes.iter().any(|outcome| outcome.as_ref().is_err_and(&is_meant))
    }

    /// Whether every solver has answered, and none is wrong or in doubt.
    pub fn is_unanimous(&self) -> bool {
        self.attempts().all(|attempt| attempt.answer().is_some())
            && self.worst_status() == Status::Fine
    }

    pub fn was_interrupted(&self) -> bool {
        self.has_failure(|failure| *failure == Failure::Interrupted)
    }

    pub fn has_wrong_answer(&self) -> bool {
        self.attempts().any(Attempt::is_wrong)
    }

    /// Returns the solver that gave the same answer as the user's `--answer`, unless that answer is known
    /// to be wrong.
    pub fn confirms_typed_answer(&self) -> Option<&Solver> {
        let typed = self.attempts().find(|attempt| attempt.solver.is_typed())?;
        let trusted = self.trusted()?.solver;
        (!typed.is_wrong() && !trusted.is_typed()).then_some(trusted)
    }

    /// Returns the exit code that this trial calls for. An example that we have guessed may be wrong
    /// itself, so it always gives `Fine`.
    pub fn status(&self) -> Status {
        if self.question.input.name.is_guessed() { Status::Fine } else { self.worst_status() }
    }

    pub fn is_a_failed_guess(&self) -> bool {
        self.question.input.name.is_guessed()
            && self.worst_status() != Status::Fine
            && !self.was_interrupted()
    }

    fn worst_status(&self) -> Status {
        self.attempts().map(Attempt::status).max().unwrap_or_default()
    }
}

impl<'a> Attempt<'a> {
    pub fn answer(self) -> Option<&'a Answer> {
        self.outcome.as_ref().ok()
    }

    /// Returns how the answer compares with what was known beforehand.
    pub fn verdict(self) -> Verdict {
        match self.answer().map(|answer| self.trial.question.expectation.verdict(answer)) {
            Some(verdict) if !(verdict.is_wrong() && self.ignores_input()) => verdict,
            _ => Verdict::Unknown,
        }
    }

    /// Returns the first solver that answered, if its answer differs from this one. Returns `None` for a
    /// program that ignores our input.
    pub fn differs_from(self) -> Option<&'a Solver> {
        self.contradicted_by().filter(|_| !self.ignores_input())
    }

    /// Whether the answer looks wrong, but comes from a program that ignores our input. Such a program is
    /// not called wrong, but it cannot be checked.
    pub fn is_in_doubt(self) -> bool {
        let expectation = &self.trial.question.expectation;
        let is_unexpected =
            self.answer().is_some_and(|answer| expectation.verdict(answer).is_wrong());
        self.ignores_input() && (is_unexpected || self.contradicted_by().is_some())
    }

    /// Whether the answer belongs to another input than the question's.
    pub fn ignores_input(self) -> bool {
        self.answer().is_some_and(|answer| answer.ignores_input.is_some())
    }

    fn contradicted_by(self) -> Option<&'a Solver> {
        let trusted = self.trial.trusted()?;
        (trusted.answer()?.value() != self.answer()?.value()).then_some(trusted.solver)
    }

    /// Whether the time measured is that of finding the right answer, as far as we can tell.
    pub fn has_earned_its_time(self) -> bool {
        self.answer().is_some() && !self.is_in_doubt() && !self.is_wrong()
    }

    /// Whether the answer is known to be wrong, is disputed, or has changed between calls. An answer that is
    /// known to be correct may differ from another solver's.
    pub fn is_wrong(self) -> bool {
        let has_changed = self.answer().is_some_and(|answer| answer.later.is_some());
        let is_disputed = self.differs_from().is_some() && self.verdict() != Verdict::Correct;
        self.verdict().is_wrong() || is_disputed || has_changed
    }

    /// Whether the solver gave no answer for a reason that does not change the exit code. That is so if it
    /// is not written yet, or answers only the other part. It is so if the job is past its limit but an
    /// earlier solver answered, unless `--solver` named this one and not that one. It is also so if it
    /// cannot take the steps or dimensions of a worked example.
    pub fn is_excused(self) -> bool {
        match self.outcome {
            Err(Failure::PastLimit(_)) => self.trial.trusted().is_some_and(|trusted| {
                let is_only_the_referee = self.solver.is_requested && !trusted.solver.is_requested;
                trusted.position < self.position && !is_only_the_referee
            }),
            Err(Failure::AnswersOtherPart | Failure::NotWritten) => true,
            Err(Failure::CannotTakeVariation(_)) => {
                matches!(self.trial.question.expectation, Expectation::Published(_))
            }
            _ => false,
        }
    }

    fn status(self) -> Status {
        match self.outcome {
            Ok(_) if self.is_in_doubt() => Status::NotDone,
            Ok(_) if self.is_wrong() => Status::Wrong,
            Ok(_) => Status::Fine,
            Err(_) if self.is_excused() => Status::Fine,
            Err(_) => Status::NotDone,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{
        Obstacle,
        fixtures::{answer, trial},
    };

    fn published(expected: &str, outcomes: &[Outcome]) -> Trial {
        let mut trial = trial(outcomes);
        trial.question.expectation = Expectation::Published(expected.into());
        trial
    }

    #[test]
    fn the_others_are_compared_with_the_first_solver_that_answered() {
        let trial = trial(&[Err(Failure::ReturnedNone), answer("7"), answer("8"), answer("7")]);
        let differing: Vec<_> = trial.attempts().map(Attempt::differs_from).collect();
        assert_eq!(differing, [None, None, Some(&trial.question.solvers[1]), None]);
    }

    #[test]
    fn solvers_that_agree_can_still_be_wrong() {
        let trial = published("8", &[answer("7"), answer("7")]);
        assert!(trial.attempts().all(Attempt::is_wrong));
        assert_eq!(trial.status(), Status::Wrong);
    }

    #[test]
    fn a_correct_answer_is_not_wrong_for_differing_from_the_first() {
        let trial = published("7", &[answer("8"), answer("7")]);
        assert!(trial.attempts().map(Attempt::is_wrong).eq([true, false]));
    }

    #[test]
    fn a_failure_outweighs_a_wrong_answer_in_the_exit_code() {
        assert_eq!(trial(&[answer("7"), answer("7")]).status(), Status::Fine);
        assert_eq!(trial(&[answer("7"), answer("8")]).status(), Status::Wrong);
        let both = trial(&[answer("7"), answer("8"), Err(Failure::OverflowedStack)]);
        assert_eq!(both.status(), Status::NotDone);
    }

    #[test]
    fn a_limit_is_excused_only_once_there_is_an_answer() {
        let past_limit = Err(Failure::PastLimit(String::new()));
        assert_eq!(trial(&[answer("7"), past_limit.clone()]).status(), Status::Fine);
        assert_eq!(trial(&[past_limit]).status(), Status::NotDone);
    }

    #[test]
    fn other_steps_are_excused_only_in_a_worked_example() {
        let outcomes = [Err(Failure::CannotTakeVariation(Obstacle::OwnCrate))];
        assert_eq!(published("4", &outcomes).status(), Status::Fine);
        assert_eq!(trial(&outcomes).status(), Status::NotDone);
    }
}
