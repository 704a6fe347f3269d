//! Solving, judging and collecting results, for `run` and `check`.

use advent_automata::{
    BigUint, Grid,
    runner::{
        self, Input, Puzzle, Question, Solver,
        answers::{Answers, Store, Verdict},
    },
};
use anyhow::Result;

use super::{
    Context, Status, progress,
    report::{Record, Report},
    terminal,
};

pub struct Results<'a> {
    context: &'a Context,
    repeat: u32,
    answers: Answers,
    pub report: Report,
    pub status: Status,
}

impl<'a> Results<'a> {
    pub fn new(context: &'a Context, repeat: u32) -> Self {
        let report = Report { simd: context.simd.name(), ..Report::default() };
        let mut results =
            Self { context, repeat, answers: Answers::default(), report, status: Status::Agreed };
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

    pub fn solve(
        &mut self,
        puzzle: &Puzzle,
        (input, grid): &(Input, Grid),
        question: Question,
        solver: Solver,
    ) -> Result<(BigUint, Verdict)> {
        let timed = progress::with_bar(puzzle.name, &self.context.options, |options| {
            runner::measure(&input.bytes, self.repeat, options, |grid, options| {
                (puzzle.solve)(grid, question, solver, options)
            })
        })?;
        let verdict = self.answers.judge(puzzle, question, grid, &timed.answer);
        if verdict.is_wrong() {
            self.status = self.status.max(Status::Wrong);
        }
        self.report.results.push(Record {
            puzzle: puzzle.name,
            part: question.part(),
            dims: question.part().is_none().then(|| question.dims()),
            solver: solver.name(),
            input: input.name.clone(),
            answer: timed.answer.to_string(),
            parse_ns: timed.parse.as_nanos(),
            solve_ns: timed.solve.as_nanos(),
            verdict: verdict.clone(),
        });
        Ok((timed.answer, verdict))
    }

    pub fn print(self, json: bool) -> Result<Status> {
        self.report.print(json).map(|()| self.status)
    }
}
