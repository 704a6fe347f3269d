//! The sentence that `check` ends with.

use advent_automata::runner::Failure;
use itertools::Itertools;

use crate::{answers::Verdict, report::Record, results::Outcome};

/// Each question counts once, however many solvers answered it.
#[derive(Default)]
pub(super) struct Summary {
    is_random: bool,
    correct: usize,
    /// The solvers agree, and no answer is recorded.
    agreed: usize,
    /// Only one solver answered, and no answer is recorded or it is a drawing.
    unchecked: usize,
    wrong: usize,
    failed: usize,
}

impl Summary {
    pub fn new(is_random: bool) -> Self {
        Self { is_random, ..Self::default() }
    }

    pub fn count(&mut self, records: &[Record], outcomes: &[Outcome]) {
        let has_failed =
            |(_, outcome): &Outcome| matches!(outcome, Err(Failure::Error(_) | Failure::Panic(_)));
        *match records {
            _ if records.iter().any(Record::is_wrong) => &mut self.wrong,
            _ if outcomes.iter().any(has_failed) => &mut self.failed,
            [] => &mut self.failed,
            [first, ..] if first.verdict == Verdict::Correct => &mut self.correct,
            [_] => &mut self.unchecked,
            _ => &mut self.agreed,
        } += 1;
    }

    /// `None` if nothing was asked.
    pub fn sentence(&self) -> Option<String> {
        let kinds = [
            (self.correct, "correct"),
            (self.wrong, "wrong or disputed"),
            (self.failed, "with a solver that failed"),
            (
                self.agreed,
                if self.is_random {
                    "agreed by all solvers"
                } else {
                    "agreed by all solvers, with no recorded answer"
                },
            ),
            (self.unchecked, "unchecked, with nothing to compare it with"),
        ];
        let total: usize = kinds.iter().map(|(count, _)| count).sum();
        let clauses = kinds.iter().filter(|(count, _)| *count > 0);
        (total > 0)
            .then(|| clauses.map(|(count, kind)| format!("{count} of {total} {kind}")).join("\n"))
    }
}
