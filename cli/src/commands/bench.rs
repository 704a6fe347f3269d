//! `automata bench`: every solver side by side.

use std::env;

use anyhow::Result;

use super::{
    executor::executor,
    globals::Globals,
    options::{ProgramOptions, Selection, Skip, Timeout},
};
use crate::{
    exec::Machine,
    finder::Program,
    model::{Listener, Notice, Status, Variation},
    plan::{Lineup, Plan},
    project::Profile,
    report::{Format, Layout, Reporter},
    trials,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Time only the solvers with these names; ours judges them unless --skip names it
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    solver: Vec<String>,
    #[command(flatten)]
    skip: Skip,
    #[command(flatten)]
    program: ProgramOptions,
    #[command(flatten)]
    timeout: Timeout,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print a Markdown table of the times, with their total
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

pub fn run(args: &Args, globals: &Globals, reporter: &mut Reporter) -> Result<Status> {
    let selection = &args.selection;
    let project = globals.project(reporter)?;
    let built = project.build(Profile::ForTiming, reporter)?;
    let program = args.program.prepare(selection, &args.timeout, &built.days, reporter)?;
    if program.is_some() {
        reporter.notice(Notice::Note(
            "a program's time is that of its whole process, with every part that it solves".into(),
        ));
    }
    let extra = program.as_ref().map(Program::backend);
    let days = selection.choose(built.days, &args.solver, &args.skip.names, extra, Lineup::All)?;
    let inputs = selection.inputs(program.as_ref());
    let plan = Plan::new(&project, &days, &inputs, Variation::NONE, &globals.options())?;
    reporter.notices(&plan.notices);

    let Machine { simd, threads } = globals.machine();
    let command = args.program.with().map(|with| (with.command, env::current_dir().ok()));
    let mut history = project.history(&format!("{simd:?} {threads} {command:?}"), reporter);

    let mut executor = executor(&project, globals.machine(), built.crate_worker, program);
    let format = if args.markdown { Format::Markdown } else { globals.format(args.json) };
    reporter.begin_listing(Layout::Bench, format, &plan.questions);
    let limit = args.timeout.limit;
    let trials = trials::time_all(&plan.questions, limit, &mut history, &mut executor, reporter);
    history.save();
    reporter.finish_listing(None);
    Ok(selection.status(&plan, &trials))
}
