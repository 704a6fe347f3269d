//! Asking solvers, judging their answers, and collecting the results of `run`, `check` and `bench`.

use advent_automata::runner::{Failure, Solver, Timed};
use anyhow::{Result, anyhow};

use crate::{
    answers::{Answers, Verdict},
    context::Context,
    progress,
    report::{Record, Report, Table},
    select::Question,
    store::Store,
    terminal::{self, Status},
};

pub struct Results<'a> {
    context: &'a Context,
    answers: Answers,
    pub report: Report,
    pub status: Status,
}

/// What one solver made of a question.
pub type Outcome = (&'static Solver, Result<Timed, Failure>);

impl<'a> Results<'a> {
    pub fn new(context: &'a Context, table: Table) -> Self {
        let report = Report::new(context.simd.name(), table);
        let mut results =
            Self { context, answers: Answers::default(), report, status: Status::Agreed };
        results.attempt(|results| {
            Store::in_folder(&context.input_dir).load().map(|answers| results.answers = answers)
        });
        results
    }

    /// A failure is reported and counts in the exit code, but does not stop what follows.
    pub fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = work(self) {
            self.status = terminal::error(&error);
        }
    }

    pub fn ask(&self, question: &Question, solver: &'static Solver, repeat: u32) -> Outcome {
        let timed = progress::with_bar(question.puzzle.name(), self.context.options, |options| {
            solver.measure(&question.input.text, question.settings(options), repeat)
        });
        (solver, timed)
    }

    pub fn ask_all(&self, question: &Question) -> Vec<Outcome> {
        question.solvers.iter().map(|solver| self.ask(question, solver, 1)).collect()
    }

    /// Adds the answers to a question, each compared with the first, and reports the failures.
    /// Returns the records that this adds.
    pub fn add(&mut self, question: &Question, outcomes: &[Outcome]) -> &[Record] {
        let start = self.report.results.len();
        for (i, (solver, outcome)) in outcomes.iter().enumerate() {
            let about = question.about(solver);
            match outcome {
                Ok(timed) => {
                    let Question { puzzle, input, part, change, .. } = question;
                    let verdict = match change.dims {
                        Some(_) if input.is_sample => Verdict::Sample,
                        Some(_) => Verdict::Unknown,
                        None => {
                            self.answers.judge(puzzle, input, *part, change.steps, &timed.answer)
                        }
                    };
                    self.report.add(question, solver, timed, verdict, start);
                }
                // Beside another solver's answer, one that cannot take the question is no fault.
                Err(failure @ (Failure::Limit(_) | Failure::Ignores(_))) if i > 0 => {
                    let reason = match failure {
                        Failure::Limit(limit) => limit.to_string(),
                        _ => "its generator does not take the example's number of steps".into(),
                    };
                    terminal::note(format_args!("{about} is left out, since {reason}"));
                }
                Err(failure) => self.status = terminal::error(&anyhow!("{about} {failure}")),
            }
        }
        let added = &self.report.results[start..];
        if added.iter().any(Record::is_wrong) {
            self.status = self.status.max(Status::Wrong);
        }
        added
    }

    pub fn print(&self, json: bool) -> Result<Status> {
        self.report.print(json).map(|()| self.status)
    }
}
