//! `automata run`: solve and time.

use advent_automata::{Options, cubes, runner::Solver};
use anyhow::{Result, ensure};
use clap::Parser;

use super::{Context, Status, progress, results::Results, select::Selection};

const EXAMPLES: &str = "\
Examples:
  automata run -d 17 --repeat 1000            steady timings
  automata run nebula -i - < scan.txt         a grid on standard input
  automata run lights --steps 4 --json        another number of steps, for a script
  automata run cubes --dims 1000              any dimension
  automata run cubes --formula                every dimension at once";

#[derive(Parser)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// The solver
    #[arg(long, value_enum, default_value = "fast")]
    solver: Solver,
    /// Take this many steps instead of the puzzle's (lights and cubes)
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Count in this many dimensions instead of a part's (cubes)
    #[arg(long, value_name = "D", conflicts_with = "part")]
    dims: Option<u64>,
    /// Also print the count as a function of the dimension (cubes)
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
        let puzzle = args.selection.which.required_by("--formula")?;
        ensure!(puzzle.has_dims, "--formula does not apply to {}", puzzle.name);
        ensure!(args.solver == Solver::Fast, "--formula does not apply to the reference solver");
    }
    let jobs = args.selection.jobs(args.steps, args.dims)?;
    let is_experiment = args.steps.is_some() || args.dims.is_some();
    let mut results = Results::new(context, args.repeat);
    for (puzzle, questions) in jobs {
        results.attempt(|results| {
            let loaded = context.load(puzzle, args.selection.input.as_deref(), is_experiment)?;
            for question in questions {
                results.solve(puzzle, &loaded, question, args.solver)?;
            }
            if args.formula {
                let find = |options: &Options| {
                    cubes::formula(&loaded.1, args.steps.unwrap_or(cubes::STEPS), options)
                };
                results.report.formula =
                    Some((&progress::with_bar("formula", &context.options, find)?).into());
            }
            Ok(())
        });
    }
    results.print(args.json)
}
