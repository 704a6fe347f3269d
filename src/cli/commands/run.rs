//! `automata run`: solve and time.

use std::{cell::RefCell, slice};

use advent_automata::{
    Grid, cubes,
    harness::Settings,
    runner::{self, Failure},
};
use anyhow::{Result, ensure};

use crate::{
    context::Context,
    progress,
    report::Table,
    results::Results,
    select::{Change, Question, Selection},
    terminal::Status,
};

const EXAMPLES: &str = "\
Examples:
  automata run 18 --solver mine         Run a solver of your own.
  automata run --example                Run the worked examples.
  automata run nebula -i - < scan.txt   Read a grid from standard input.
  automata run lights --steps 4 --json  Change the steps, and print JSON.
  automata run cubes --dims 1000        Count in any dimension.
  automata run cubes --formula          Count in every dimension at once.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Use the solver with this name, such as `reference` [default: the unnamed one]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// Take this many steps instead of the puzzle's (for lights and cubes)
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Count in this many dimensions instead of a part's (for cubes)
    #[arg(long, value_name = "D", conflicts_with = "part")]
    dims: Option<u64>,
    /// Also print the count as a function of the dimension (for cubes)
    #[arg(long)]
    formula: bool,
    /// Parse and solve this many times, and report the medians
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    repeat: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    if args.formula {
        args.selection.cubes("--formula")?;
        let other = args.solver.as_ref().filter(|name| !name.eq_ignore_ascii_case("fast"));
        ensure!(
            other.is_none(),
            "--formula does not apply to the {} solver",
            other.map_or("", |name| name)
        );
    }
    let change = Change { steps: args.steps, dims: args.dims };
    let plans = args.selection.plans(change, args.solver.as_slice())?;
    let mut results = Results::new(context, Table::Plain);
    for plan in plans {
        results.attempt(|results| {
            let questions = args.selection.questions(context, &plan)?;
            // The formula comes first, since its limits are the lower.
            if let Some(question) = questions.first().filter(|_| args.formula) {
                add_formula(context, results, question, args.repeat)?;
            }
            for question in questions.iter().filter(|_| !args.formula || args.dims.is_none()) {
                let outcome = results.ask(question, question.solvers[0], args.repeat);
                results.add(question, slice::from_ref(&outcome));
            }
            Ok(())
        });
    }
    results.print(args.json)
}

/// With `--dims`, the formula also gives the answer, which saves building its automaton twice.
fn add_formula(
    context: &Context,
    results: &mut Results,
    question: &Question,
    repeat: u32,
) -> Result<()> {
    let Question { input, change, .. } = question;
    let (text, last): (&[u8], _) = (std::borrow::Borrow::borrow(&input.text), RefCell::new(None));
    let parse = |settings: Settings| match Grid::read(text, &settings.options) {
        Ok(reading) => Ok((reading.grid, settings.options)),
        Err(error) => Err(Failure::Error(error.to_string())),
    };
    let timed = progress::with_bar("formula", context.options, |options| {
        let repeat = if change.dims.is_some() { repeat } else { 1 };
        runner::measure(repeat, question.settings(options), parse, |(grid, options)| {
            let formula =
                cubes::formula(grid, question.steps(), options).map_err(Failure::Limit)?;
            let answer = formula.at(change.dims.unwrap_or(2)).map_err(Failure::Limit);
            last.replace(Some(formula));
            answer
        })
    });
    let timed = timed.map_err(|failure| anyhow::anyhow!("--formula {failure}"))?;
    if change.dims.is_some() {
        results.add(question, &[(question.solvers[0], Ok(timed))]);
    }
    results.report.formula = last.into_inner().as_ref().map(Into::into);
    Ok(())
}
