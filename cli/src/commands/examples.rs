//! Trying a part's examples before its answer is sent or recorded.

use crate::{
    exec::{Echo, Executor},
    model::{Day, Expectation, Listener, Notice, Objection, Question, Trial},
    plan,
    project::{Project, guesses, scaffold},
    trials::{self, Asking},
};

#[derive(Default)]
pub struct Tried {
    /// The reasons to hold the answer back that come from the player's own examples, and not from guessed ones.
    pub objections: Vec<Objection>,
    pub failed_guesses: Vec<Question>,
}

/// Runs the day's solver on those examples of `part` whose answers are known, and returns what went wrong.
pub fn try_examples(
    project: &Project,
    day: &Day,
    part: u8,
    asking: Asking,
    executor: &mut dyn Executor,
    listener: &mut dyn Listener,
) -> Tried {
    let mut questions = match plan::examples_to_try(project, day) {
        Ok(questions) => questions,
        Err(error) => {
            return Tried {
                objections: vec![Objection::ExamplesUnread(format!("{error:#}"))],
                ..Tried::default()
            };
        }
    };
    questions.retain(|question| {
        question.part == part
            && matches!(question.expectation, Expectation::Published(_))
            && !question.solvers[0].is_stub()
    });
    let quietly = Asking { echo: Echo::Nothing, ..asking };
    let trials = trials::ask_examples(&questions, quietly, executor, listener);
    let failed_guesses = failed_guesses(&trials);
    for guess in &failed_guesses {
        listener.notice(Notice::Note(format!(
            "{} fails, but the fault may be with our guess",
            guess.input.name
        )));
    }
    Tried {
        objections: trials.iter().filter_map(Objection::about_example).collect(),
        failed_guesses,
    }
}

pub fn failed_guesses(trials: &[Trial]) -> Vec<Question> {
    trials
        .iter()
        .filter(|trial| trial.is_a_failed_guess())
        .map(|trial| trial.question.clone())
        .collect()
}

/// Removes from `examples.toml` the guessed examples that a solver has failed. The site has accepted that
/// solver's answer, so the guesses were wrong.
pub fn drop_guesses(project: &Project, contradicted: &[Question], listener: &mut dyn Listener) {
    for Question { puzzle, part, input, .. } in contradicted {
        let dropped = scaffold::take_turn(&project.folder, listener)
            .and_then(|_turn| guesses::remove(&project.folder, puzzle, *part, &input.text));
        match dropped {
            Ok(true) => listener.notice(Notice::Note(format!(
                "{}: the example that we had guessed for part {part} is dropped, since an accepted solver contradicts it",
                puzzle.name()
            ))),
            Ok(false) => {}
            Err(error) => listener.notice(Notice::Warning(format!("a wrong guess is kept: {error:#}"))),
        }
    }
}
