//! `automata check`: all solvers against each other and against the recorded answers.

mod dispute;
mod summary;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use advent_automata::runner::{Input, shown};
use anyhow::{Result, ensure};

use self::{dispute::Dispute, summary::Summary};
use crate::{
    context::Context,
    files::{self, Draft},
    progress,
    report::Table,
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
    #[arg(long, value_name = "N", conflicts_with_all = ["input", "example"], value_parser = clap::value_parser!(u32).range(1..))]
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
    let draft = args.output.as_deref().map(Draft::new).transpose()?;
    let mut results = Results::new(context, Table::WithSolver);
    let mut findings =
        Findings { summary: Summary::new(args.random.is_some()), disputes: Vec::new() };
    let mut may_save = true;
    for plan in plans {
        results.attempt(|results| match args.random {
            Some(count) => hunt(context, results, &mut findings, &plan, count, args.json),
            None => args.selection.questions(context, &plan)?.iter().try_for_each(|question| {
                let is_safe = args
                    .output
                    .as_ref()
                    .map(|path| files::ensure_is_not_input(path, &question.input));
                is_safe.transpose().inspect_err(|_| may_save = false)?;
                findings.add(results, question, &ask_all(results, question));
                Ok(())
            }),
        });
    }
    let status = results.print(args.json)?;

    // With JSON on standard output, the words for people go to standard error.
    let mut is_first = results.report.results.is_empty();
    let mut tell = |text: String| {
        let gap = if std::mem::take(&mut is_first) { "" } else { "\n" };
        if args.json {
            terminal::note(text);
            return Ok(());
        }
        terminal::line(format_args!("{gap}{text}"))
    };
    let (mut draft, disputes) = (draft.filter(|_| may_save), findings.disputes);
    for dispute in &disputes {
        let deadline = Instant::now() + SHRINKING / u32::try_from(disputes.len())?;
        let (story, input) = dispute.explain(context.options, deadline);
        story.map(&mut tell).transpose()?;
        if let (Some(input), Some(path)) = (input, &args.output)
            && let Some(draft) = draft.take()
        {
            draft.fill(input.as_bytes())?.commit()?;
            tell(format!("That input is saved as {}.", shown(path)))?;
        }
    }
    if let Some(path) = args.output.as_ref().filter(|_| draft.is_some()) {
        terminal::note(format_args!(
            "{} is not written, since no grid was found to save",
            shown(path)
        ));
    }
    findings.summary.sentence().map(tell).transpose()?;
    Ok(status)
}

struct Findings {
    summary: Summary,
    disputes: Vec<Dispute>,
}

impl Findings {
    fn add(&mut self, results: &mut Results, question: &Question, outcomes: &[Outcome]) {
        self.summary.count(results.add(question, outcomes), outcomes);
        self.disputes.extend(Dispute::among(question, outcomes));
    }
}

fn ask_all(results: &Results, question: &Question) -> Vec<Outcome> {
    question.solvers.iter().map(|solver| results.ask(question, solver, 1)).collect()
}

/// Checks random inputs until solvers disagree on one. A solver that fails is not asked again, so
/// that an unfinished one does not end the hunt.
fn hunt(
    context: &Context,
    results: &mut Results,
    findings: &mut Findings,
    plan: &Plan,
    count: u32,
    keeps_all: bool,
) -> Result<()> {
    let Some(extras) = plan.puzzle.extras else {
        terminal::note(format_args!(
            "{} is passed over, since it has no random inputs",
            plan.puzzle.name()
        ));
        return Ok(());
    };
    let mut troubled: Vec<(Question, Vec<Outcome>)> = Vec::new();
    progress::with_bar(plan.puzzle.name(), context.options, |bar| {
        for number in 1..=count {
            bar.report(number.into(), count.into());
            let text = (extras.random)(&mut fastrand::Rng::with_seed(number.into()))
                .drawn_with(extras.live)
                .to_string();
            let input = Input::new(
                plan.puzzle,
                format!("random {number}"),
                text.as_bytes(),
                &context.options,
            )?;
            let mut has_disagreement = false;
            for mut question in plan.on(input) {
                let failed = troubled
                    .iter()
                    .flat_map(|(_, outcomes)| outcomes)
                    .filter(|(_, outcome)| outcome.is_err());
                question.solvers.retain(|&solver| {
                    !failed.clone().any(|(other, _)| std::ptr::eq(*other, solver))
                });
                let outcomes = ask_all(results, &question);
                let answers =
                    outcomes.iter().filter_map(|(_, outcome)| Some(&outcome.as_ref().ok()?.answer));
                let all_agree = itertools::Itertools::all_equal(&mut answers.clone());
                has_disagreement |= !all_agree;
                if !all_agree || answers.count() < outcomes.len() {
                    troubled.push((question, outcomes));
                } else if !outcomes.is_empty() {
                    let kept = results.report.results.len();
                    findings.add(results, &question, &outcomes);
                    // A table of every input would bury the one that matters.
                    if !keeps_all {
                        results.report.results.truncate(kept);
                    }
                }
            }
            if has_disagreement {
                break;
            }
        }
        anyhow::Ok(())
    })?;
    // Errors are printed only now, when the progress bar has gone.
    for (question, outcomes) in &troubled {
        findings.add(results, question, outcomes);
    }
    Ok(())
}
