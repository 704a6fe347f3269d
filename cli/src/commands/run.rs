//! `automata run`: solve and time.

use advent_automata::cubes::{self, Formula};
use anyhow::{Context, Result, ensure};

use super::{
    executor::executor,
    globals::Globals,
    options::{ProgramOptions, Selection, Skip, Timeout},
};
use crate::{
    exec::Echo,
    finder::Program,
    model::{Automaton, Day, Listener, Notice, Status, Variation, Work},
    plan::{self, Lineup, Plan},
    project::Profile,
    report::{Layout, Reporter},
    trials::{self, Asking},
};

const EXAMPLES: &str = "\
Examples:
  automata run 18 --solver mine
      Run a solver of your own.
  automata run 18 --with day18.py
      Run a program in any language.
  automata run --example
      Run the worked examples.
  automata run nebula -i - < scan.txt
      Read a grid from standard input.
  automata run lights --steps 4 --json
      Change the steps, and print JSON.
  automata run cubes --dims 1000
      Count in any dimension.
  automata run cubes --formula
      Count in every dimension at once.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Use the solver with this name, such as `reference` [default: `fast`, or your crate's unnamed one]
    #[arg(long, value_name = "NAME", conflicts_with = "with")]
    solver: Option<String>,
    #[command(flatten)]
    skip: Skip,
    #[command(flatten)]
    program: ProgramOptions,
    #[command(flatten)]
    timeout: Timeout,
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

pub fn run(args: &Args, globals: &Globals, reporter: &mut Reporter) -> Result<Status> {
    let selection = &args.selection;
    let project = globals.project(reporter)?;
    let built = match args.program.with() {
        Some(_) => project.unbuilt(),
        None => project.build(Profile::OverflowChecks, reporter)?,
    };
    let variation = Variation { steps: args.steps, dims: args.dims };
    plan::ensure_variation_applies(&built.days, selection.puzzle.name(), variation)?;
    ensure_formula_applies(args, &built.days)?;
    let program = args.program.prepare(selection, &args.timeout, &built.days, reporter)?;

    let extra = program.as_ref().map(Program::backend);
    let mut days = selection.choose(
        built.days,
        args.solver.as_slice(),
        &args.skip.names,
        extra,
        Lineup::One,
    )?;
    if args.dims.is_some() {
        // The dimensions take the place of the parts, so one of them is enough.
        days[0].solvers.truncate(1);
    }
    let inputs = selection.inputs(program.as_ref());
    let mut plan = Plan::new(&project, &days, &inputs, variation, &globals.options())?;
    reporter.notices(&plan.notices);

    // The formula comes first, since its limits are lower than the solver's.
    let formula = formula(args, &plan, globals, reporter).unwrap_or_else(|error| {
        reporter.error(&error);
        plan = Plan { questions: Vec::new(), notices: vec![Notice::error(&error)] };
        None
    });

    let mut executor = executor(&project, globals.machine(), built.crate_worker, program);
    reporter.begin_listing(Layout::Run, globals.format(args.json), &plan.questions);
    // What solvers print on several days or runs would be hard to tell apart, so then we show only what each
    // prints in its first call.
    let is_one_run = selection.puzzle.name().is_some() && args.repeat == 1;
    let echo = if is_one_run { Echo::Direct } else { Echo::FirstCall };
    let asking = Asking { repeat: args.repeat, limit: args.timeout.limit, echo };
    let trials = trials::ask_all(&plan.questions, asking, &mut executor, reporter);
    reporter.finish_listing(formula.as_ref());
    Ok(selection.status(&plan, &trials))
}

fn ensure_formula_applies(args: &Args, days: &[Day]) -> Result<()> {
    if !args.formula {
        return Ok(());
    }
    let puzzle = args.selection.required_by("--formula", days)?;
    if let Some(name) = &args.solver {
        ensure!(name.eq_ignore_ascii_case("fast"), "--formula does not apply to the {name} solver");
    }
    let is_cubes = puzzle.automaton() == Some(Automaton::Cubes);
    ensure!(is_cubes, "--formula does not apply to {}", puzzle.name());
    Ok(())
}

fn formula(
    args: &Args,
    plan: &Plan,
    globals: &Globals,
    listener: &mut dyn Listener,
) -> Result<Option<Formula>> {
    let Some(question) = plan.questions.first().filter(|_| args.formula) else { return Ok(None) };
    let start = question.input.rows().parse()?;
    let steps = question.input.variation.steps.unwrap_or(cubes::STEPS);
    let found = listener.during_engine(Work::FindingFormula, globals.options(), |options| {
        cubes::formula(&start, steps, options)
    });
    found.context("--formula cannot do this job").map(Some)
}
