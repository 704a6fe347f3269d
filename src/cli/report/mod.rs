//! Commands make rows, and a renderer prints them.

mod json;
mod markdown;
mod row;
mod table;

use std::time::{Duration, Instant};

use advent_automata::{SimdLevel, cubes::Formula};
use anyhow::Result;

use self::{json::Json, table::Table};
pub use self::{
    markdown::Markdown,
    row::{Benchmark, ResultRow, duration},
    table::Layout,
};
use crate::{
    interrupt,
    progress::Bar,
    puzzle::Question,
    runner::{Outcome, Runner, Solver, Timing},
};

/// Rows wait this long for those that follow, so that a quick run's columns fit them exactly.
const PATIENCE: Duration = Duration::from_millis(400);

pub trait Renderer {
    /// Puts the rows so far in sight, if the form allows that before the last one is known.
    fn show(&mut self, _rows: &[ResultRow], _more_may_come: bool) -> Result<()> {
        Ok(())
    }

    /// Takes a row that no person needs to see, and that is not kept.
    fn pass(&mut self, _row: &ResultRow) -> Result<()> {
        Ok(())
    }

    fn finish(&mut self, rows: &[ResultRow], formula: Option<&Formula>) -> Result<()>;
}

/// JSON, or else a table with room for the answers to `questions`.
pub fn renderer(
    json: bool,
    layout: Layout,
    simd: SimdLevel,
    questions: &[Question],
) -> Box<dyn Renderer> {
    if json { Box::new(Json::new(simd)) } else { Box::new(Table::new(layout, questions)) }
}

pub struct Report {
    pub rows: Vec<ResultRow>,
    pub renderer: Box<dyn Renderer>,
    start: Instant,
}

impl Report {
    /// From here on, an interrupt lets the command finish its report.
    pub fn new(renderer: Box<dyn Renderer>) -> Self {
        interrupt::defer();
        Self { rows: Vec::new(), renderer, start: Instant::now() }
    }

    /// Asks a solver. If that takes a while, the finished rows and a bar are shown meanwhile.
    pub fn ask(
        &mut self,
        runner: &mut Runner,
        question: &Question,
        solver: &Solver,
        timing: Timing,
    ) -> Outcome {
        let bar = Bar::new(&format!(
            "{} part {}, {}",
            question.puzzle.name(),
            question.part,
            solver.name
        ));
        runner.ask(solver, &question.input, timing, &mut |share| {
            if self.start.elapsed() > PATIENCE {
                // A failure to print comes again at the end, and is reported then.
                let _ = self.renderer.show(&self.rows, true);
            }
            bar.set(share);
        })
    }

    pub fn finish(mut self, formula: Option<&Formula>) -> Result<()> {
        self.renderer.finish(&self.rows, formula)
    }
}
