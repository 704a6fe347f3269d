//! One pass of `play`: a build, the examples of the open (first unsolved) part, and then the input.

use std::{sync::Arc, time::Duration};

use anyhow::Result;

use crate::{
    commands::{examples::failed_guesses, executor::executor},
    exec::{CrateWorker, Echo, Machine},
    model::{Expectation, Input, Listener, Puzzle, Question, Stage, Status, Trial, Variation},
    plan::{self, Inputs, Plan},
    project::{Profile, Project},
    report::{Format, Layout, Reporter},
    trials::{self, Asking},
};

/// The puzzle that is being played, and the settings for its passes.
#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub project: &'a Project,
    pub puzzle: Puzzle,
    pub machine: Machine,
    pub format: Format,
    pub limit: Option<Duration>,
    pub has_examples_only: bool,
}

pub struct Pass {
    pub stage: Stage,
    /// The status with which `run` would exit.
    pub status: Status,
    /// What the pass ran, or `None` if nothing was run.
    pub snapshot: Option<Snapshot>,
    pub failed_guesses: Vec<Question>,
}

/// The build, the examples and the input of a pass. The pass's answer is valid only while these stay the same.
#[derive(PartialEq)]
pub struct Snapshot {
    worker: Option<CrateWorker>,
    examples: Vec<(Arc<Input>, Option<String>)>,
    pub input: Option<Arc<Input>>,
}

/// The worker and the questions for a pass, made from the files as they are now.
struct Prepared {
    worker: Option<CrateWorker>,
    examples: Vec<Question>,
    plan: Plan,
}

impl Game<'_> {
    /// Builds the crate, runs `open_part` on its examples and then on the input, and prints the results. If
    /// no part is open, it runs all parts.
    pub fn pass(&self, open_part: Option<u8>, reporter: &mut Reporter) -> Result<Pass> {
        let prepared = self.prepare(open_part, reporter)?;
        let snapshot = prepared.snapshot();
        let Prepared { worker, examples, plan } = prepared;
        reporter.notices(&plan.notices);

        let asking = Asking { echo: Echo::Direct, ..Asking::once(self.limit) };
        let mut executor = executor(self.project, self.machine, worker, None);
        reporter.begin_listing(
            Layout::Run,
            self.format,
            &[&examples[..], &plan.questions].concat(),
        );
        let on_examples = trials::ask_examples(&examples, asking, &mut executor, reporter);
        let skips_input = self.has_examples_only || Stage::is_blocked_by(&on_examples);
        let questions = if skips_input { &[] } else { &plan.questions[..] };
        let on_input = trials::ask_all(questions, asking, &mut executor, reporter);
        reporter.finish_listing(None);

        let stage = if self.has_examples_only {
            Stage::after_only(&on_examples)
        } else {
            Stage::after(&on_examples, &on_input, open_part)
        };
        Ok(Pass {
            stage,
            status: on_examples
                .iter()
                .chain(&on_input)
                .map(Trial::status)
                .fold(plan.status(), Status::max),
            snapshot: Some(snapshot),
            failed_guesses: failed_guesses(&on_examples),
        })
    }

    /// Whether a new pass would have the same build, examples and input as `snapshot`. This builds the crate,
    /// but runs no solver.
    pub fn still_has(&self, snapshot: &Snapshot, part: u8, listener: &mut dyn Listener) -> bool {
        self.prepare(Some(part), listener).is_ok_and(|now| now.snapshot() == *snapshot)
    }

    fn prepare(&self, open_part: Option<u8>, listener: &mut dyn Listener) -> Result<Prepared> {
        let built = self.project.build(Profile::OverflowChecks, listener)?;
        let days = plan::defaults_of(built.days, &self.puzzle, open_part)?;
        let examples = plan::examples_to_try(self.project, &days[0])?;
        let plan = Plan::new(
            self.project,
            &days,
            &Inputs::Saved,
            Variation::NONE,
            &self.machine.options(),
        )?;
        Ok(Prepared { worker: built.crate_worker, examples, plan })
    }
}

impl Prepared {
    fn snapshot(&self) -> Snapshot {
        let with_answer = |example: &Question| {
            let answer = match &example.expectation {
                Expectation::Published(answer) => Some(answer.clone()),
                _ => None,
            };
            (Arc::clone(&example.input), answer)
        };
        Snapshot {
            worker: self.worker.clone(),
            examples: self.examples.iter().map(with_answer).collect(),
            input: self.plan.questions.first().map(|question| Arc::clone(&question.input)),
        }
    }
}
