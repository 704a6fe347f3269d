//! The sentence that `check` ends with.

use itertools::Itertools;

use crate::{
    answers::Verdict,
    report::ResultRow,
    runner::{Failure, Outcome},
};

/// Each question counts once, however many solvers answered it.
#[derive(Default)]
pub(super) struct Summary {
    correct: usize,
    /// An example that some solver could not be asked.
    partly_asked: usize,
    /// The solvers agree, and no answer is recorded.
    agreed: usize,
    /// Only one solver answered, and no answer is recorded or it is a drawing.
    unchecked: usize,
    wrong: usize,
    failed: usize,
}

impl Summary {
    pub fn count(&mut self, rows: &[ResultRow], outcomes: &[Outcome]) {
        let failures = || outcomes.iter().filter_map(|outcome| outcome.as_ref().err());
        *match rows {
            _ if rows.iter().any(ResultRow::is_wrong) => &mut self.wrong,
            _ if failures().any(Failure::is_a_fault) => &mut self.failed,
            _ if failures().any(|it| matches!(it, Failure::Interrupted)) => return,
            [] if failures().any(|it| matches!(it, Failure::PastLimit(_))) => &mut self.failed,
            _ if failures().any(|it| matches!(it, Failure::Unchangeable { .. })) => {
                &mut self.partly_asked
            }
            [] => return,
            [first, ..] if first.verdict == Verdict::Correct => &mut self.correct,
            [_] => &mut self.unchecked,
            _ => &mut self.agreed,
        } += 1;
    }

    pub fn sentences(&self, is_random: bool) -> String {
        let kinds = [
            (self.correct, "correct"),
            (self.partly_asked, "with a solver left out"),
            (self.wrong, "wrong or disputed"),
            (self.failed, "with a solver that failed"),
            (
                self.agreed,
                if is_random {
                    "agreed by all solvers"
                } else {
                    "agreed by all solvers, with no recorded answer"
                },
            ),
            (self.unchecked, "unchecked, with no other answer to compare"),
        ];
        let total: usize = kinds.iter().map(|(count, _)| count).sum();
        let clauses = kinds.iter().filter(|(count, _)| *count > 0);
        clauses.map(|(count, kind)| format!("{count} of {total} {kind}")).join("\n")
    }
}
