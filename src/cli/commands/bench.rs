//! `automata bench`: every solver side by side.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::{
    context::Context,
    guests::With,
    judge::Judge,
    progress::Bar,
    puzzle::Question,
    report::{self, Benchmark, Layout, Markdown, Report},
    runner::{Failure, Outcome, Runner, Timing},
    season::Build,
    select::{Calls, Selection},
    terminal,
};

/// All solvers share this time, unless single runs take longer.
const TOTAL: Duration = Duration::from_secs(3);
/// More than this would not make one solver's median any steadier.
const MOST_FOR_ONE: Duration = Duration::from_millis(500);
/// Solvers take turns, so that a slow spell of the machine falls on all of them alike.
const ROUNDS: u32 = 10;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Time only the solvers with these names
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    solver: Vec<String>,
    #[command(flatten)]
    with: With,
    #[command(flatten)]
    calls: Calls,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print a Markdown table of the times, with their total
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

pub fn run(context: &Context, args: &Args) -> Result<()> {
    let (mut all, mut names) = (context.puzzles(Some(Build::ForTiming))?, args.solver.clone());
    if let Some(guest) = args.with.guest(&args.selection, &all)? {
        guest.join(&mut all, &mut names);
        terminal::note(
            "a program's time is that of its whole process, with every part that it solves",
        );
    }
    let puzzles = args.selection.puzzles(all, &names)?;
    let questions = args.selection.questions(context, puzzles, &[])?;
    let solvers: usize = questions.iter().map(|question| question.solvers.len()).sum();
    let share = MOST_FOR_ONE.min(TOTAL / u32::try_from(solvers.max(1))?);

    let (judge, mut runner) =
        (Judge::new(context), Runner::new(context.machine, args.calls.timeout));
    let mut report = Report::new(if args.markdown {
        Box::new(Markdown)
    } else {
        report::renderer(args.json, Layout::BENCH, context.machine.simd, &questions)
    });
    let (bar, count) = (Bar::new("timing"), questions.len() as u64);
    for (done, question) in (0..count).zip(&questions) {
        bar.count(done, count);
        let outcomes = time(&mut report, &mut runner, question, share);
        let fastest_ns = outcomes.iter().flatten().map(|it| it.times.solve()).min().unwrap_or(0);
        for (last, outcome) in outcomes.iter().enumerate() {
            if let (Some(mut row), Ok(answer)) = (judge.row(question, &outcomes[..=last]), outcome)
            {
                let (runs, spread) = (answer.times.runs, answer.times.spread());
                row.benchmark = Some(Benchmark { runs, spread, fastest_ns });
                report.rows.push(row);
            }
        }
    }
    drop(bar);
    report.finish(None)
}

/// Gives each solver about `share` of time, after a first call for its answer.
fn time(
    report: &mut Report,
    runner: &mut Runner,
    question: &Question,
    share: Duration,
) -> Vec<Outcome> {
    let solvers = &question.solvers;
    let mut outcomes: Vec<Outcome> =
        solvers.iter().map(|solver| report.ask(runner, question, solver, Timing::ONCE)).collect();
    let mut spent: Vec<Duration> =
        outcomes.iter().map(|it| it.as_ref().map_or(share, |it| it.times.first)).collect();
    for round in 0..ROUNDS {
        for ((solver, outcome), spent) in solvers.iter().zip(&mut outcomes).zip(&mut spent) {
            let (Ok(answer), true) = (&mut *outcome, *spent < share) else { continue };
            let start = Instant::now();
            match report.ask(runner, question, solver, Timing::For(share / ROUNDS)) {
                Ok(more) => {
                    if round == 0 {
                        answer.times.forget_cold_call();
                    }
                    answer.times.add(more.times);
                }
                Err(Failure::Interrupted) => {}
                Err(failure) => *outcome = Err(failure),
            }
            *spent += start.elapsed();
        }
    }
    outcomes
}
