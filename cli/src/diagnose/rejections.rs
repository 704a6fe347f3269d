//! The mistakes behind the answers that the site has rejected.

use itertools::Itertools;

use crate::{
    model::{Attempt, Expectation, Question, RejectedAnswer, Trial},
    puzzles,
};

pub fn explain_rejections(trial: &Trial) -> Vec<RejectedAnswer> {
    let Question { puzzle, part, input, expectation, .. } = &trial.question;
    let Expectation::Recorded(record) = expectation else { return Vec::new() };
    let explain = |answer: &String| {
        let mistakes = puzzles::mistakes_giving(answer, puzzle, *part, input)?;
        Some(RejectedAnswer { question: trial.question.clone(), answer: answer.clone(), mistakes })
    };
    let answers = record.rejections.iter().map(|rejection| &rejection.value).unique();
    answers.filter(|answer| needs_explaining(answer, trial)).filter_map(explain).collect()
}

/// A disputed answer has a finding of its own, and the default solver's answer is no slip of the user's.
fn needs_explaining(rejected: &str, trial: &Trial) -> bool {
    let gave_it =
        |attempt: &Attempt| attempt.answer().is_some_and(|answer| answer.text == rejected);
    let is_exempt =
        |attempt: Attempt| attempt.differs_from().is_some() || attempt.solver.is_default;
    !trial.attempts().filter(gave_it).any(is_exempt)
}
