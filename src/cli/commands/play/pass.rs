//! One pass of `play`: a build, the open part's examples, and then the input.

use std::{sync::Arc, time::Duration};

use anyhow::Result;

use crate::{
    exec::{Echo, Machine, ProcessExecutor},
    model::{Input, Puzzle, Settings, Stage, Status, Trial},
    plan::{self, Choice, Inputs, Plan},
    project::{Profile, Project},
    report::{Format, Layout, Reporter},
    trials::{self, Asking},
};

/// What stays the same from pass to pass.
pub struct Game<'a> {
    pub project: &'a Project,
    pub puzzle: Puzzle,
    pub machine: Machine,
    pub format: Format,
    pub limit: Option<Duration>,
}

pub struct Pass {
    pub stage: Stage,
    /// As `run` would exit, except that a guessed example does not count.
    pub status: Status,
    /// The input that the answer is for, whatever the file holds by now.
    pub input: Option<Arc<Input>>,
}

impl Game<'_> {
    /// Once no part is open, all are run.
    pub fn pass(&self, open_part: Option<u8>, reporter: &mut Reporter) -> Result<Pass> {
        let built = self.project.build(Profile::OverflowChecks, reporter)?;
        let days =
            plan::choose(built.days, &Choice::of_defaults(Some(self.puzzle.name()), open_part))?;
        let examples = plan::examples_to_try(self.project, &days[0])?;
        let plan =
            Plan::new(self.project, &days, Inputs::Saved, Settings::NONE, &self.machine.options())?;
        reporter.notices(&plan.notices);

        let asking = Asking { echo: Echo::Direct, ..Asking::once(self.limit) };
        let mut executor = ProcessExecutor::new(self.machine, built.crate_worker, None);
        reporter.begin_listing(
            Layout::Run,
            self.format,
            &[&examples[..], &plan.questions].concat(),
        );
        let on_examples = trials::ask_examples(&examples, asking, &mut executor, reporter);
        let questions = if Stage::is_blocked_by(&on_examples) { &[] } else { &plan.questions[..] };
        let on_input = trials::ask_all(questions, asking, &mut executor, reporter);
        reporter.finish_listing(&[], &[], None);

        let counted = on_examples
            .iter()
            .chain(&on_input)
            .filter(|trial| !trial.question.input.name.is_guessed());
        Ok(Pass {
            stage: Stage::after(&on_examples, &on_input, open_part),
            status: counted.map(Trial::status).fold(plan.status(), Status::max),
            input: on_input.first().map(|trial| Arc::clone(&trial.question.input)),
        })
    }
}
