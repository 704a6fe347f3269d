//! `automata check`: all solvers against each other and against the recorded answers.

use std::{
    mem,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Result, ensure};

use super::{
    executor::executor,
    globals::Globals,
    options::{ProgramOptions, Selection, Skip, Timeout, seconds},
};
use crate::{
    exec::Executor,
    finder::{self, Budget, Dispute, Finding, Hunt, Program, Tally, With, words},
    model::{Backend, Day, LineEnds, Listener, Notice, Status, Trial, Variation},
    plan::{Lineup, Plan},
    project::{Profile, Project},
    report::{Layout, Reporter},
    system::{
        files::{self, Draft},
        paths::shown,
    },
    trials::{self, Asking},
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
    /// Check only the solvers with these names; ours judges them unless --skip names it
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    solver: Vec<String>,
    #[command(flatten)]
    skip: Skip,
    #[command(flatten)]
    program: ProgramOptions,
    /// Check an answer of yours, and name the mistake that would give it
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with_all = ["with", "random", "example"])]
    answer: Option<String>,
    #[command(flatten)]
    timeout: Timeout,
    /// Shrink an input for this long [default: the longer of 60 runs and 6 seconds, up to 2 minutes]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    shrink: Option<Duration>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// The file of `-o`.
struct Output<'a> {
    path: &'a Path,
    draft: Draft,
}

pub fn run(args: &Args, globals: &Globals, reporter: &mut Reporter) -> Result<Status> {
    let selection = &args.selection;
    let limit = args.timeout.limit;

    // 1. Plan who is asked what. A hunt makes its questions as it goes.
    let project = globals.project(reporter)?;
    let built = project.build(Profile::OverflowChecks, reporter)?;
    let program = args.program.prepare(selection, &args.timeout, &built.days, reporter)?;
    let extra = typed_answer(args, &built.days)?.or(program.as_ref().map(Program::backend));
    let days = selection.choose(built.days, &args.solver, &args.skip.names, extra, Lineup::All)?;
    ensure_random_applies(args, &days)?;
    let output = open_output(args, &project, program.as_ref())?;
    let inputs = selection.inputs(program.as_ref());
    let make_plan = || Plan::new(&project, &days, &inputs, Variation::NONE, &globals.options());
    let plan = if args.random.is_some() { Plan::default() } else { make_plan()? };
    reporter.notices(&plan.notices);

    // 2. Ask them.
    let has_program = program.is_some();
    // The sample is as large as Foobar's scans get, and a slow function would never finish it.
    let is_a_function =
        program.as_ref().is_some_and(|program| matches!(program.backend(), Backend::Foobar(_)));
    let has_sample = plan.questions.iter().any(|question| question.input.is_sample);
    let asking =
        Asking::once(limit.or((is_a_function && has_sample).then_some(finder::USUAL_LIMIT)));
    let mut executor = executor(&project, globals.machine(), built.crate_worker, program);
    reporter.begin_listing(Layout::Check, globals.format(args.json), &plan.questions);
    let trials = trials::ask_all(&plan.questions, asking, &mut executor, reporter);
    let confirmation = finder::confirm(&trials, limit, &mut executor, reporter);
    let mut tally = Tally::default();
    for (trial, follow_up) in trials.iter().zip(&confirmation.follow_ups) {
        tally.add(trial, follow_up.as_ref());
    }
    if let Some(count) = args.random {
        let line_ends = if has_program { make_plan()?.line_ends() } else { LineEnds::CLEAN };
        let hunt = Hunt { count, limit, line_ends };
        for day in days {
            hunt.run(day, &mut tally, &mut executor, reporter);
        }
    }
    reporter.end_of_rows();

    // 3. Explain what is wrong.
    let budget = Budget { per_call: limit, for_shrinking: args.shrink };
    diagnose_all(&mut tally, budget, output, &mut executor, reporter)?;
    for rejected in trials.iter().flat_map(finder::explain_rejections) {
        reporter.notice(Notice::Paragraph(words::rejected_answer(&rejected)));
        for solver in &rejected.solvers {
            reporter.name_mistakes(&rejected.question, solver, &rejected.names());
        }
    }

    // 4. Sum up.
    let same_answer = trials.first().and_then(Trial::confirms_typed_answer);
    let paragraphs = [
        same_answer.map(|solver| format!("Your answer is the same as that of {}.", solver.name)),
        confirmation.inputs_agreed.map(words::confirmed),
        Some(words::slowest_scan(&tally)),
        Some(words::summary(&tally, args.random.is_some(), confirmation.inputs_agreed)),
    ];
    for paragraph in paragraphs.into_iter().flatten() {
        reporter.notice(Notice::Paragraph(paragraph));
    }
    reporter.finish_listing(None);
    Ok(selection.status(&plan, &trials).max(tally.status))
}

fn typed_answer(args: &Args, days: &[Day]) -> Result<Option<Backend>> {
    let Some(answer) = &args.answer else { return Ok(None) };
    let puzzle = args.selection.required_by("--answer", days)?;
    puzzle.one_part(args.selection.part, "--answer")?;
    Ok(Some(Backend::Typed(puzzle.checked_answer(answer)?)))
}

/// Fails if `--random` is given for a named puzzle that has no random inputs. If no puzzle is named, such
/// puzzles are merely passed over.
fn ensure_random_applies(args: &Args, days: &[Day]) -> Result<()> {
    if args.random.is_some() && args.selection.puzzle.name().is_some() {
        let puzzle = days[0].puzzle;
        ensure!(puzzle.automaton().is_some(), "--random does not apply to {}", puzzle.name());
    }
    Ok(())
}

/// Opens the file of `-o`, if there is one. Fails now, and not after the work, if the file cannot be written
/// or is one of the inputs.
fn open_output<'a>(
    args: &'a Args,
    project: &Project,
    program: Option<&Program>,
) -> Result<Option<Output<'a>>> {
    let Some(path) = &args.output else { return Ok(None) };
    let mut inputs = project.files();
    inputs.extend(args.selection.input.clone());
    inputs.extend(args.program.with().iter().flat_map(With::named_paths));
    inputs.extend(program.and_then(|program| Some(program.own_file.clone()?.path)));
    files::ensure_is_not_input(path, &inputs)?;
    Ok(Some(Output { path, draft: Draft::new(path)? }))
}

/// Reports each finding as it comes, and saves the first input that shows a dispute.
fn diagnose_all(
    tally: &mut Tally,
    budget: Budget,
    mut output: Option<Output>,
    executor: &mut dyn Executor,
    reporter: &mut Reporter,
) -> Result<()> {
    // Different answers come first, since a failure has already said what is wrong.
    let (failures, mut disputes): (Vec<Dispute>, Vec<Dispute>) =
        mem::take(&mut tally.disputes).into_iter().partition(Dispute::is_about_a_failure);
    disputes.extend(failures);
    let mut findings: Vec<Finding> = Vec::new();
    for dispute in disputes {
        let is_about_it =
            |earlier: &&Finding| earlier.has_the_suspect_of(&dispute) && !earlier.is_a_dead_end();
        let earlier = findings.iter().rfind(is_about_it);
        let finding = finder::diagnose(&dispute, tally, earlier, budget, executor, reporter);
        let saved_as = output.as_ref().map(|output| output.path);
        reporter.notice(Notice::Paragraph(words::finding(&finding, earlier, saved_as)));
        if let Some(names) = finding.names() {
            reporter.name_mistakes(&dispute.question, &dispute.suspect.name, &names);
        }
        if let Some(file) = finding.smallest_file()
            && findings.iter().all(|earlier| earlier.smallest_input().is_none())
        {
            reporter.notice(Notice::Paragraph(save(&file, output.take())?));
        }
        findings.push(finding);
    }
    reporter.notice(Notice::Paragraph(words::neither_part(&findings)));
    if let Some(Output { path, .. }) = output {
        let file = shown(path);
        reporter.notice(Notice::Note(format!(
            "{file} is not written, since there is no input to save"
        )));
    }
    Ok(())
}

/// Writes an input to the file of `-o`, if there is one, and returns what to say about that.
fn save(file: &[u8], output: Option<Output>) -> Result<String> {
    let Some(Output { path, draft }) = output else {
        return Ok("To save that input, add -o FILE.".into());
    };
    draft.fill(file)?.commit()?;
    Ok(format!("That input is saved as {}.", shown(path)))
}
