//! A dispute between two solvers, and what it turned out to be.

use std::time::Duration;

use itertools::Itertools;

use super::{inputs::Slice, mistakes::NamedMistake};
use crate::model::{
    Answer, Attempt, Automaton, Backend, Failure, LineEnds, Outcome, Question, Solver, Trial,
};

/// Two solvers that do not agree on a question.
#[derive(Clone, Debug)]
pub struct Dispute {
    pub question: Question,
    /// The first solver that answered.
    pub trusted: Solver,
    /// A solver that gave another answer, or failed.
    pub suspect: Solver,
    pub comparison: Comparison,
}

/// What the two solvers of a dispute made of one input.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub trusted: Answer,
    pub suspect: Outcome,
}

/// All that we have found out about a dispute.
#[derive(Debug)]
pub struct Finding {
    pub dispute: Dispute,
    pub diagnosis: Diagnosis,
    /// The line ends with which the suspect program is right on the same grid, if we found any.
    pub right_with: Option<LineEnds>,
    pub naming: Naming,
}

/// What the known mistakes say about a dispute.
#[derive(Debug, PartialEq)]
pub enum Naming {
    /// The puzzle has no list of known mistakes.
    NoList,
    /// No mistake is tried, since the input is larger or the steps are more than the puzzle's.
    TooLarge,
    NothingFits,
    /// These common mistakes would give the suspect's answer, and there is no way to learn more.
    WouldGive(Vec<NamedMistake>),
    /// A solver with these `mistakes` has predicted the suspect's answers on `inputs` fresh inputs.
    Proven {
        mistakes: Vec<NamedMistake>,
        inputs: usize,
    },
    /// The search was interrupted while mistakes with these names still fitted.
    Interrupted(Vec<&'static str>),
}

#[derive(Debug)]
pub enum Diagnosis {
    /// The suspect is a typed answer, or we cannot make inputs for the puzzle.
    CannotRetest,
    /// The suspect has failed on every input, even an empty one.
    AlwaysFails,
    /// The suspect timed out. The input is not shrunk, since each try would cost the whole time limit. For the
    /// nebula, this holds the scans on which the program was right before.
    TooSlow(Vec<TimedScan>),
    /// The two agree on clean rows in new processes, so the bug is in parsing or in kept state.
    NotReproduced,
    /// The suspect's one number may be meant for either part, and no known mistake in this part explains it.
    PartIsUnknown,
    /// Shrinking was tried. This also covers the case that nothing smaller was found, in which the rows are
    /// the whole input and `Shrunk::comparison` is `None`.
    Shrunk(Box<Shrunk>),
}

#[derive(Debug)]
pub struct Shrunk {
    /// The smallest input found that shows the dispute.
    pub rows: String,
    /// Both solvers' outcomes on `rows`, or `None` if nothing smaller than the whole input was found.
    pub comparison: Option<Comparison>,
    pub cutoff: Option<Cutoff>,
    /// What one step should make of the rows, if no mistake explains the dispute.
    pub next_step: Vec<Slice>,
    /// All the previous states of a scan, if they are few enough to trace by hand.
    pub previous_states: Vec<String>,
}

/// A scan on which a program for the nebula was right, and the time that it took.
#[derive(Clone, Copy, Debug)]
pub struct TimedScan {
    pub height: usize,
    pub width: usize,
    pub time: Duration,
}

/// Why shrinking ended early.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cutoff {
    OutOfTime {
        runs: u32,
    },
    Interrupted {
        runs: u32,
    },
    /// The suspect does not work in the copy, or writes to the real project from there. So it gets no
    /// more inputs.
    NoUsableCopy,
}

/// An answer that the site has rejected, and the known mistakes that would give it.
#[derive(Debug)]
pub struct RejectedAnswer {
    pub question: Question,
    pub answer: String,
    pub mistakes: Vec<NamedMistake>,
    /// The names of the solvers that still give it.
    pub solvers: Vec<String>,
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

impl RejectedAnswer {
    pub fn names(&self) -> Vec<&'static str> {
        names_of(&self.mistakes)
    }
}

fn names_of(mistakes: &[NamedMistake]) -> Vec<&'static str> {
    mistakes.iter().map(|mistake| mistake.name).unique().collect()
}

impl Dispute {
    /// Whether the suspect has printed one number, and we do not know which part it was meant for.
    pub fn is_for_either_part(&self) -> bool {
        self.comparison.suspect.as_ref().is_ok_and(|answer| answer.is_for_either_part)
    }

    pub fn all_in(trial: &Trial) -> Vec<Self> {
        let Some(Attempt { solver: trusted, outcome: Ok(answer), .. }) = trial.trusted() else {
            return Vec::new();
        };
        let is_suspect = |attempt: &Attempt| {
            attempt.differs_from().is_some()
                || attempt.outcome.as_ref().is_err_and(Failure::is_a_fault)
        };
        let dispute = |suspect: Attempt| Self {
            question: trial.question.clone(),
            trusted: trusted.clone(),
            suspect: suspect.solver.clone(),
            comparison: Comparison { trusted: answer.clone(), suspect: suspect.outcome.clone() },
        };
        trial.attempts().filter(is_suspect).map(dispute).collect()
    }

    pub fn is_about_a_failure(&self) -> bool {
        self.comparison.suspect.is_err()
    }

    /// Whether the solvers differ on another input in the way that they did on this one.
    pub fn recurs_in(&self, other: &Comparison) -> bool {
        match (&self.comparison.suspect, &other.suspect) {
            (Ok(_), Ok(answer)) => answer.value() != other.trusted.value(),
            (Err(first), Err(again)) => first.is_like(again),
            _ => false,
        }
    }
}

impl Comparison {
    pub fn agrees(&self) -> bool {
        self.suspect.as_ref().is_ok_and(|answer| answer.value() == self.trusted.value())
    }
}

impl Finding {
    /// Returns the names of the mistakes that were found, or `None` if the puzzle has no list of them.
    pub fn names(&self) -> Option<Vec<&'static str>> {
        match &self.naming {
            Naming::NoList => None,
            Naming::TooLarge | Naming::NothingFits | Naming::Interrupted(_) => Some(Vec::new()),
            Naming::WouldGive(mistakes) | Naming::Proven { mistakes, .. } => {
                Some(names_of(mistakes))
            }
        }
    }

    /// Whether this finding shows only that a number, which may be meant for either part, fits no mistake in
    /// this part.
    pub fn is_a_dead_end(&self) -> bool {
        matches!(self.diagnosis, Diagnosis::PartIsUnknown)
    }

    /// Whether this finding and `dispute` are about the same solver's work on one puzzle.
    pub fn has_the_suspect_of(&self, dispute: &Dispute) -> bool {
        self.dispute.question.puzzle == dispute.question.puzzle
            && self.dispute.suspect.name == dispute.suspect.name
    }

    /// Returns the smallest input in the form in which the suspect was given it, for `-o`.
    pub fn smallest_file(&self) -> Option<Vec<u8>> {
        let rows = self.smallest_input()?;
        Some(match self.dispute.suspect.backend {
            Backend::Program => self.dispute.question.input.line_ends.apply(rows).into(),
            _ => rows.into(),
        })
    }

    /// Returns the smallest input found that shows the dispute, as clean rows.
    pub fn smallest_input(&self) -> Option<&str> {
        match &self.diagnosis {
            Diagnosis::Shrunk(shrunk) => {
                let was_barred = shrunk.cutoff == Some(Cutoff::NoUsableCopy);
                (shrunk.comparison.is_some() || !was_barred).then_some(&shrunk.rows)
            }
            Diagnosis::TooSlow(_) => Some(self.dispute.question.input.rows()),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::fixtures::{answer, trial};

    fn suspects(outcomes: &[Outcome]) -> Vec<String> {
        let disputes = Dispute::all_in(&trial(outcomes));
        disputes.into_iter().map(|dispute| dispute.suspect.name).collect()
    }

    #[test]
    fn another_answer_or_a_fault_is_a_dispute() {
        let outcomes = [answer("7"), answer("8"), answer("7"), Err(Failure::ReturnedNone)];
        assert_eq!(suspects(&outcomes), ["mine", "fourth"]);
    }

    #[test]
    fn a_limit_an_interrupt_or_a_lack_of_any_answer_is_none() {
        let past_limit = Err(Failure::PastLimit(String::new()));
        assert!(suspects(&[answer("7"), past_limit, Err(Failure::Interrupted)]).is_empty());
        assert!(suspects(&[Err(Failure::ReturnedNone), Err(Failure::OverflowedStack)]).is_empty());
    }
}
