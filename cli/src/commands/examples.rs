//! Trying a part's examples before its answer is sent or recorded.

use crate::{
    exec::{Echo, Executor},
    model::{Day, Expectation, Listener, Notice, Qualm, Status},
    plan,
    project::Project,
    trials::{self, Asking},
};

/// The examples whose answers are known, and that the solver gets wrong.
pub fn qualms_about_examples(
    project: &Project,
    day: &Day,
    part: u8,
    asking: Asking,
    executor: &mut dyn Executor,
    listener: &mut dyn Listener,
) -> Vec<Qualm> {
    let mut questions = match plan::examples_to_try(project, day) {
        Ok(questions) => questions,
        Err(error) => return vec![Qualm::ExamplesUnread(format!("{error:#}"))],
    };
    questions.retain(|question| {
        question.part == part
            && matches!(question.expectation, Expectation::Published(_))
            && !question.solvers[0].is_stub()
    });
    let quietly = Asking { echo: Echo::Nothing, ..asking };
    let trials = trials::ask_examples(&questions, quietly, executor, listener);
    for trial in trials.iter().filter(|trial| trial.status() != Status::Fine) {
        if trial.question.input.name.is_guessed() {
            listener.notice(Notice::GuessFails(trial.question.input.name.clone()));
        }
    }
    trials.iter().filter_map(Qualm::about_example).collect()
}
