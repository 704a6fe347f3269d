//! `automata check`: all solvers against each other and against the recorded answers.

mod dispute;
mod findings;
mod inquiry;
mod retrial;
mod summary;

use std::{mem, path::PathBuf, rc::Rc, time::Duration};

use anyhow::{Result, ensure};

use self::{findings::Findings, inquiry::Inquiry, retrial::Allowance};
use crate::{
    context::Context,
    files::{self, Draft},
    guests::{Guest, With},
    paths::path_text,
    puzzle::Puzzle,
    report::{self, Layout, Report},
    season::Build,
    select::{Calls, Selection, seconds},
};

const EXAMPLES: &str = "\
Examples:
  automata check
      Check every solver on your inputs.
  automata check lights -p 2 --answer 865
      Learn why an answer is wrong.
  automata check lights --with 'python3 day18.py' --reads day18.txt
      Check a program in any language, which opens the file day18.txt.
  automata check nebula --with solution.py --random 200 -o bug.txt
      Hunt for a scan that trips a Foobar solution, and save it.";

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
    with: With,
    /// Check an answer of yours, and name the mistake that would give it
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with_all = ["with", "random", "example"])]
    answer: Option<String>,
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
    let (mut all, mut names) = (context.puzzles(Some(Build::Checked))?, args.solver.clone());
    let typed = args.answer.as_ref().map(|answer| Guest::typed(answer, selection, &all));
    if let Some(guest) = typed.transpose()?.or(args.with.guest(selection, &all)?) {
        guest.join(&mut all, &mut names);
    }
    all.iter_mut().for_each(Puzzle::add_our_solvers);
    let mut puzzles = selection.puzzles(all, &names)?;
    if args.random.is_some() && selection.which.is_given() {
        ensure!(
            puzzles[0].descriptor.random.is_some(),
            "--random does not apply to {}",
            puzzles[0].name()
        );
    }
    // This fails now, and not after the work, if the file cannot be written.
    let output =
        args.output.as_deref().map(|path| Draft::new(path).map(|it| (path, it))).transpose()?;
    if let Some((path, _)) = &output {
        let kept = puzzles.iter().map(|it| it.row.file()).chain(["answers.toml".into()]);
        let mut kept: Vec<String> =
            kept.map(|file| path_text(&context.input_dir.join(file))).collect();
        kept.extend(args.with.words().into_iter().chain(selection.input.as_deref().map(path_text)));
        kept.iter().try_for_each(|file| files::ensure_is_not_input(path, file))?;
    }
    let hunted = if args.random.is_some() { mem::take(&mut puzzles) } else { Vec::new() };
    let questions = selection.questions(context, puzzles, &[])?;

    let report =
        Report::new(report::renderer(args.json, Layout::CHECK, context.machine.simd, &questions));
    let mut inquiry = Inquiry::new(context, report, args.calls.timeout);
    for question in &questions {
        inquiry.check(question);
    }
    for (puzzle, count) in hunted.into_iter().zip(args.random.into_iter().cycle()) {
        inquiry.hunt(&Rc::new(puzzle), count)?;
    }
    let Inquiry { mut report, disputes, summary, rejections, .. } = inquiry;
    report.renderer.show(&report.rows, false)?;

    let allowance =
        Allowance { machine: context.machine, timeout: args.calls.timeout, time: args.shrink };
    let mut findings = Findings::new(&mut report.rows, args.json);
    findings.explain(&disputes, allowance, output)?;
    findings.explain_rejections(&rejections)?;
    findings.sum_up(&summary, args.random.is_some())?;
    report.finish(None)
}
