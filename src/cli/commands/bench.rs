//! `automata bench`: every solver side by side.

use std::time::{Duration, Instant};

use advent_automata::{Options, runner::Samples};
use anyhow::Result;

use crate::{
    context::Context,
    progress,
    report::Table,
    results::{Outcome, Results},
    select::{Change, Question, Selection},
    terminal::Status,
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
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let plans = args.selection.plans(Change::default(), &args.solver)?;
    let (mut results, mut questions) = (Results::new(context, Table::Benchmark), Vec::new());
    for plan in plans {
        results.attempt(|_| {
            args.selection.questions(context, &plan).map(|more| questions.extend(more))
        });
    }
    let solvers: usize = questions.iter().map(|question| question.solvers.len()).sum();
    let share = MOST_FOR_ONE.min(TOTAL / u32::try_from(solvers.max(1))?);
    let all: Vec<Vec<Outcome>> = progress::with_bar("timing", context.options, |bar| {
        let time = |(done, question)| {
            bar.report(done, questions.len() as u64);
            time(&results, question, context.options, share)
        };
        (0..).zip(&questions).map(time).collect()
    });
    for (question, outcomes) in questions.iter().zip(all) {
        results.add(question, &outcomes);
    }
    results.print(args.json)
}

/// Gives each solver about `share` of time, after a first run for its answer.
fn time(
    results: &Results,
    question: &Question,
    options: Options<'static>,
    share: Duration,
) -> Vec<Outcome> {
    let mut outcomes = results.ask_all(question);
    let mut spent: Vec<Duration> = Vec::new();
    for (_, outcome) in &mut outcomes {
        let first =
            outcome.as_ref().map_or(0, |timed| timed.samples.parse() + timed.samples.solve());
        spent.push(Duration::from_nanos(first));
    }
    for round in 0..ROUNDS {
        for ((solver, outcome), spent) in
            outcomes.iter_mut().zip(&mut spent).filter(|(_, spent)| **spent < share)
        {
            let Ok(timed) = outcome else { continue };
            // The first run was cold, so it counts only for a solver that is too slow for another.
            if round == 0 {
                timed.samples = Samples::default();
            }
            let (start, settings) = (Instant::now(), question.settings(options));
            if let Err(failure) =
                solver.sample(&question.input.text, settings, share / ROUNDS, &mut timed.samples)
            {
                *outcome = Err(failure);
            }
            *spent += start.elapsed();
        }
    }
    outcomes
}
