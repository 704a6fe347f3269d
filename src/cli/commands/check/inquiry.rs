//! Asking every solver, about the user's inputs or about random ones.

use std::{rc::Rc, time::Duration};

use anyhow::Result;
use fastrand::Rng;

use super::{dispute::Dispute, summary::Summary};
use crate::{
    context::Context,
    interrupt,
    judge::Judge,
    progress::Bar,
    puzzle::{Puzzle, Question},
    report::{Report, ResultRow},
    runner::{Input, Outcome, Runner, Solver, Timing},
    terminal,
};

/// The time for one call in a hunt, unless `--timeout` sets another.
const HUNTING_LIMIT: Duration = Duration::from_secs(30);

pub(super) struct Inquiry<'a> {
    judge: Judge<'a>,
    runner: Runner,
    pub report: Report,
    pub summary: Summary,
    pub disputes: Vec<Dispute>,
    /// The answers to these questions that the site has rejected.
    pub rejections: Vec<(Question, String)>,
}

impl<'a> Inquiry<'a> {
    pub fn new(context: &'a Context, report: Report, timeout: Option<Duration>) -> Self {
        let (judge, runner) = (Judge::new(context), Runner::new(context.machine, timeout));
        Self {
            judge,
            runner,
            report,
            summary: Summary::default(),
            disputes: Vec::new(),
            rejections: Vec::new(),
        }
    }

    pub fn check(&mut self, question: &Question) {
        let (start, mut outcomes) = (self.report.rows.len(), Vec::new());
        while let Some(solver) = question.solvers.get(outcomes.len()) {
            let row = self.ask(question, solver, &mut outcomes);
            self.report.rows.extend(row);
        }
        self.summary.count(&self.report.rows[start..], &outcomes);
        self.disputes.extend(Dispute::among(question, &outcomes));
        let rejected = self.judge.rejected(question).into_iter();
        self.rejections.extend(rejected.map(|answer| (question.clone(), answer)));
    }

    /// Tries up to `count` random inputs, and stops at the first on which solvers disagree. One that
    /// fails is not asked again, so that an unfinished solver does not end the hunt.
    pub fn hunt(&mut self, puzzle: &Rc<Puzzle>, count: u32) -> Result<()> {
        let Some(random) = puzzle.descriptor.random else {
            terminal::note(format_args!(
                "{} is passed over, since it has no random inputs",
                puzzle.name()
            ));
            return Ok(());
        };
        self.runner.limit.get_or_insert(HUNTING_LIMIT);
        self.runner.is_in_a_hurry = true;
        let (bar, mut failed) = (Bar::new(puzzle.name()), Vec::<Rc<Solver>>::new());
        for number in (1..=count).take_while(|_| !interrupt::has_come()) {
            bar.count(number.into(), count.into());
            let text = random(&mut Rng::with_seed(number.into()));
            let mut rows: Vec<ResultRow> = Vec::new();
            for mut question in puzzle.questions(Input {
                name: format!("random {number}"),
                text,
                ..Input::default()
            }) {
                question.solvers.retain(|solver| !failed.iter().any(|it| Rc::ptr_eq(it, solver)));
                let (start, mut outcomes) = (rows.len(), Vec::new());
                for solver in &question.solvers {
                    let row = self.ask(&question, solver, &mut outcomes);
                    failed.extend(row.is_none().then(|| Rc::clone(solver)));
                    rows.extend(row);
                }
                self.summary.count(&rows[start..], &outcomes);
                self.disputes.extend(Dispute::among(&question, &outcomes));
            }
            // A table of every random input would bury the one that matters.
            if rows.iter().any(ResultRow::is_wrong) {
                self.report.rows.extend(rows);
                break;
            }
            rows.iter().try_for_each(|row| self.report.renderer.pass(row))?;
            // With only one solver left, there is nothing more to find.
            if !failed.is_empty() && !rows.windows(2).any(|pair| pair[0].part == pair[1].part) {
                break;
            }
        }
        Ok(())
    }

    fn ask(
        &mut self,
        question: &Question,
        solver: &Solver,
        outcomes: &mut Vec<Outcome>,
    ) -> Option<ResultRow> {
        outcomes.push(self.report.ask(&mut self.runner, question, solver, Timing::ONCE));
        self.judge.row(question, outcomes)
    }
}
