//! `automata check`: all solvers against each other and against the recorded answers.

mod dispute;
mod inquiry;
mod retrial;
mod summary;

use std::{mem, path::PathBuf, rc::Rc, time::Duration};

use anyhow::{Result, ensure};

use self::{dispute::Dispute, inquiry::Inquiry};
use crate::{
    context::Context,
    files::{self, Draft},
    paths::shown,
    puzzle::Puzzle,
    report::{self, Layout, Report},
    select::{Calls, Selection, seconds},
    terminal,
};

const EXAMPLES: &str = "\
Examples:
  automata check                                 Check every solver on your inputs.
  automata check lights --example                Check them on the worked examples.
  automata check nebula --random 100 -o bug.txt  Hunt for an input that trips one, and save it.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Check this many generated inputs instead of yours; they are the same each time
    #[arg(long, value_name = "N", conflicts_with_all = ["input", "example"], value_parser = clap::value_parser!(u32).range(1..=100_000))]
    random: Option<u32>,
    /// If solvers disagree, save the smallest input found that shows it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Check only the solvers with these names
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    solver: Vec<String>,
    #[command(flatten)]
    calls: Calls,
    /// Shrink an input for this long [default: 60 runs or 6 seconds, but at most 2 minutes]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    shrink: Option<Duration>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(context: &Context, args: &Args) -> Result<()> {
    let selection = &args.selection;
    let mut puzzles = selection.puzzles(Puzzle::built_in(), &args.solver)?;
    if args.random.is_some() && selection.which.is_given() {
        ensure!(
            puzzles[0].descriptor.random.is_some(),
            "--random does not apply to {}",
            puzzles[0].name()
        );
    }
    // These fail now, and not after the work, if the file cannot be written.
    let mut output =
        args.output.as_deref().map(|path| Draft::new(path).map(|it| (path, it))).transpose()?;
    let hunted = if args.random.is_some() { mem::take(&mut puzzles) } else { Vec::new() };
    let questions = selection.questions(context, puzzles, &[]);
    if let Some((path, _)) = &output {
        questions.iter().try_for_each(|it| files::ensure_is_not_input(path, &it.input.name))?;
    }

    let report =
        Report::new(report::renderer(args.json, Layout::CHECK, context.machine.simd, &questions));
    let mut inquiry = Inquiry::new(context, report, args.calls.timeout);
    for question in &questions {
        inquiry.check(question);
    }
    for (puzzle, count) in hunted.into_iter().zip(args.random.into_iter().cycle()) {
        inquiry.hunt(&Rc::new(puzzle), count)?;
    }
    let Inquiry { mut report, mut disputes, summary, .. } = inquiry;
    report.renderer.show(&report.rows, false)?;

    // With JSON on standard output, the words for people go to standard error.
    let mut gap = if report.rows.is_empty() { "" } else { "\n" };
    let mut tell = |text: String| {
        if args.json {
            terminal::note(text);
            return Ok(());
        }
        terminal::line(format_args!("{}{text}", mem::replace(&mut gap, "\n")))
    };
    // Different answers come first, since a failure has already said what is wrong.
    disputes.sort_by_key(Dispute::is_failure);
    for dispute in disputes {
        let Some(explanation) = dispute.explain(context.machine, args.calls.timeout, args.shrink)
        else {
            continue;
        };
        tell(explanation.story)?;
        if let Some(rows) = explanation.rows
            && let Some((path, draft)) = output.take()
        {
            draft.fill(rows.as_bytes())?.commit()?;
            tell(format!("That input is saved as {}.", shown(path)))?;
        }
    }
    if let Some((path, _)) = output {
        terminal::note(format_args!(
            "{} is not written, since there is no input to save",
            shown(path)
        ));
    }
    summary.sentence(args.random.is_some()).map(tell).transpose()?;
    report.finish(None)
}
