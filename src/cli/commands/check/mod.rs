//! `automata check`: all solvers against each other and against the recorded answers.

mod dispute;
mod hunt;
mod summary;

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use advent_automata::runner::shown;
use anyhow::{Result, ensure};

use self::{dispute::Dispute, hunt::hunt, summary::Summary};
use crate::{
    context::Context,
    files::{self, Draft},
    progress,
    report::{Record, Table},
    results::{Outcome, Results},
    select::{Change, Plan, Question, Selection},
    terminal::{self, Status},
};

/// All disputes share this time to be shrunk in.
const SHRINKING: Duration = Duration::from_secs(6);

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
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let plans = args.selection.plans(Change::default(), &args.solver)?;
    if let Some(puzzle) = args.selection.which.named().filter(|_| args.random.is_some()) {
        ensure!(puzzle.extras.is_some(), "--random does not apply to {}", puzzle.name());
    }
    // This fails now, and not after the work, if the file cannot be written.
    let draft = args.output.as_deref().map(Draft::new).transpose()?;
    let mut results = Results::new(context, Table::WithSolver);
    let (mut summary, mut disputes) = (Summary::new(args.random.is_some()), Vec::new());
    for plan in plans {
        let mut asked = Vec::new();
        results.attempt(|results| ask(context, args, results, &plan).map(|all| asked = all));
        for (question, outcomes) in asked {
            if let Some(path) = &args.output {
                files::ensure_is_not_input(path, &question.input)?;
            }
            let records = results.add(&question, &outcomes);
            summary.count(records, &outcomes);
            disputes.extend(Dispute::among(&question, &outcomes));
            // A table of every random input would bury the one that matters.
            if args.random.is_some() && !args.json && !records.iter().any(Record::is_wrong) {
                let kept = results.report.results.len()
                    - outcomes.iter().filter(|it| it.1.is_ok()).count();
                results.report.results.truncate(kept);
            }
        }
    }
    let status = results.print(args.json)?;

    // With JSON on standard output, the words for people go to standard error.
    let mut gap = if results.report.results.is_empty() { "" } else { "\n" };
    let mut tell = |text: String| {
        if args.json {
            terminal::note(text);
            return Ok(());
        }
        terminal::line(format_args!("{}{text}", std::mem::replace(&mut gap, "\n")))
    };
    explain(context, &disputes, args.output.as_deref().zip(draft), &mut tell)?;
    summary.sentence().map(tell).transpose()?;
    Ok(status)
}

fn ask(
    context: &Context,
    args: &Args,
    results: &Results,
    plan: &Plan,
) -> Result<Vec<(Question, Vec<Outcome>)>> {
    let name = plan.puzzle.name();
    match (args.random, plan.puzzle.extras) {
        (Some(count), Some(extras)) => progress::with_bar(name, context.options, |bar| {
            hunt(results, plan, extras, count, &bar)
        }),
        (Some(_), None) => {
            terminal::note(format_args!("{name} is passed over, since it has no random inputs"));
            Ok(Vec::new())
        }
        (None, _) => {
            let questions = args.selection.questions(context, plan)?;
            Ok(questions.into_iter().map(|it| (it.clone(), results.ask_all(&it))).collect())
        }
    }
}

/// Shrinks the input of each dispute, and saves the first. Different answers come before failures,
/// since a failure has already said what is wrong.
fn explain(
    context: &Context,
    disputes: &[Dispute],
    mut output: Option<(&Path, Draft)>,
    tell: &mut dyn FnMut(String) -> Result<()>,
) -> Result<()> {
    let (failures, answers): (Vec<_>, Vec<_>) = disputes.iter().partition(|it| it.is_failure);
    for dispute in answers.into_iter().chain(failures) {
        let deadline = Instant::now() + SHRINKING / u32::try_from(disputes.len())?;
        let (story, input) = dispute.explain(context.options, deadline);
        story.map(&mut *tell).transpose()?;
        if let Some(input) = input
            && let Some((path, draft)) = output.take()
        {
            draft.fill(input.as_bytes())?.commit()?;
            tell(format!("That input is saved as {}.", shown(path)))?;
        }
    }
    if let Some((path, _)) = output {
        terminal::note(format_args!(
            "{} is not written, since there is no grid to save",
            shown(path)
        ));
    }
    Ok(())
}
