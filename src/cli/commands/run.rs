//! `automata run`: solve and time.

use anyhow::{Context as _, Result, ensure};
use itertools::Itertools;

use crate::{
    context::Context,
    guests::With,
    judge::Judge,
    progress,
    puzzle::Puzzle,
    report::{self, Layout, Report},
    runner::{Answer, Runner, Timing},
    season::Build,
    select::{Calls, Selection},
    terminal,
};

const EXAMPLES: &str = "\
Examples:
  automata run 18 --solver mine         Run a solver of your own.
  automata run 18 --with day18.py       Run a program in any language.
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
    #[arg(long, value_name = "NAME", conflicts_with = "with")]
    solver: Option<String>,
    #[command(flatten)]
    with: With,
    #[command(flatten)]
    calls: Calls,
    /// Take this many steps instead of the puzzle's (for lights and cubes)
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Count in this many dimensions instead of a part's (for cubes)
    #[arg(long, value_name = "D", conflicts_with = "part")]
    dims: Option<u64>,
    /// Also print the count as a function of the dimension (for cubes)
    #[arg(long, conflicts_with = "with")]
    formula: bool,
    /// Parse and solve this many times, and report the medians
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    repeat: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(context: &Context, args: &Args) -> Result<()> {
    let (selection, mut all) =
        (&args.selection, context.puzzles((!args.with.is_given()).then_some(Build::Checked))?);
    let settings = selection.settings(&all, &[("steps", args.steps), ("dims", args.dims)])?;
    let find_formula = args.formula.then(|| {
        let puzzle = selection.which.required_by("--formula", &all)?;
        if let Some(name) = &args.solver {
            ensure!(
                name.eq_ignore_ascii_case("fast"),
                "--formula does not apply to the {name} solver"
            );
        }
        puzzle
            .descriptor
            .formula
            .with_context(|| format!("--formula does not apply to {}", puzzle.name()))
    });
    let find_formula = find_formula.transpose()?;
    if let Some(guest) = args.with.guest(selection, &all)? {
        for puzzle in &mut all {
            puzzle.solvers.clear();
        }
        guest.join(&mut all, &mut Vec::new());
    }
    let mut puzzles = selection.puzzles(all, args.solver.as_slice())?;
    for Puzzle { solvers, .. } in &mut puzzles {
        // `--dims` takes the place of the parts, so one of them is enough.
        let parts = if args.dims.is_some() { 1 } else { 2 };
        *solvers = solvers.drain(..).dedup_by(|a, b| a.part == b.part).take(parts).collect();
    }
    let mut questions = selection.questions(context, puzzles, &settings)?;

    // The formula comes first, since its limits are the lower.
    let formula = find_formula.zip(questions.first()).map(|(find, question)| {
        progress::with_bar("formula", context.options(), |options| find(&question.input, options))
    });
    let formula =
        formula.transpose().context("--formula cannot do this job").unwrap_or_else(|error| {
            context.complain(&error);
            questions.clear();
            None
        });

    let (judge, mut runner) =
        (Judge::new(context), Runner::new(context.machine, args.calls.timeout));
    let mut report =
        Report::new(report::renderer(args.json, Layout::RUN, context.machine.simd, &questions));
    for question in &questions {
        let outcome =
            report.ask(&mut runner, question, &question.solvers[0], Timing::Repeat(args.repeat));
        if let Ok(Answer { text, line: Some(line), .. }) = &outcome
            && !line.ends_with(text)
        {
            terminal::note(format_args!("part {} is taken from the line `{line}`", question.part));
        }
        report.rows.extend(judge.row(question, &[outcome]));
    }
    report.finish(formula.as_ref())
}
