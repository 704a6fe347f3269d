//! The mistakes behind the answers that the site has rejected.

use itertools::Itertools;

use crate::{
    finder::{finding::RejectedAnswer, mistakes::mistakes_giving},
    model::{Attempt, Expectation, Question, Trial},
};

pub fn explain_rejections(trial: &Trial) -> Vec<RejectedAnswer> {
    let Question { puzzle, part, input, expectation, .. } = &trial.question;
    let Expectation::Recorded(record) = expectation else { return Vec::new() };
    let explain = |answer: &String| {
        let mistakes = mistakes_giving(answer, puzzle, *part, input)?;
        let solvers = giving(answer, trial).map(|attempt| attempt.solver.name.clone()).collect();
        Some(RejectedAnswer {
            question: trial.question.clone(),
            answer: answer.clone(),
            mistakes,
            solvers,
        })
    };
    let answers = record.rejections.iter().map(|rejection| &rejection.value).unique();
    answers.filter(|answer| needs_explaining(answer, trial)).filter_map(explain).collect()
}

/// Whether to look for a rejected answer's mistake. A disputed answer has a finding of its own, and the
/// default solver's answer is no slip of the user's.
fn needs_explaining(rejected: &str, trial: &Trial) -> bool {
    !giving(rejected, trial)
        .any(|attempt| attempt.differs_from().is_some() || attempt.solver.is_default)
}

fn giving<'a>(text: &str, trial: &'a Trial) -> impl Iterator<Item = Attempt<'a>> {
    trial
        .attempts()
        .filter(move |attempt| attempt.answer().is_some_and(|answer| answer.text == text))
}
