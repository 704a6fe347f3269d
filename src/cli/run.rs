//! `automata run`: solve and time.

use advent_automata::{
    cubes,
    runner::{self, Solver},
};
use anyhow::{Result, ensure};
use clap::Parser;

use super::{
    Context, Status, progress,
    report::{Record, Report},
    select::Selection,
    terminal,
};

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
    let mut status = Status::Agreed;
    let mut report = Report { simd: context.simd.name(), results: Vec::new(), formula: None };
    for (puzzle, questions) in args.selection.jobs(args.steps, args.dims)? {
        let outcome = context
            .load(
                puzzle,
                args.selection.input.as_deref(),
                args.steps.is_some() || args.dims.is_some(),
            )
            .and_then(|(input, grid)| {
                for question in questions {
                    let timed = progress::with_bar(puzzle.name, &context.options, |options| {
                        runner::measure(&input.bytes, args.repeat, options, |grid, options| {
                            (puzzle.solve)(grid, question, args.solver, options)
                        })
                    })?;
                    report.results.push(Record {
                        puzzle: puzzle.name,
                        part: question.part(),
                        dims: args.dims,
                        solver: args.solver.name(),
                        input: input.name.clone(),
                        answer: timed.answer.to_string(),
                        parse_ns: timed.parse.as_nanos(),
                        solve_ns: timed.solve.as_nanos(),
                        verdict: if puzzle.is_sample(&grid) { "sample" } else { "unknown" },
                    });
                }
                if args.formula {
                    let steps = args.steps.unwrap_or(cubes::STEPS);
                    let formula = progress::with_bar("formula", &context.options, |options| {
                        cubes::formula(&grid, steps, options)
                    })?;
                    report.formula = Some((&formula).into());
                }
                Ok(())
            });
        if let Err(error) = outcome {
            status = terminal::error(&error);
        }
    }
    report.print(args.json)?;
    Ok(status)
}
