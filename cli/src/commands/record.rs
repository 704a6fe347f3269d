//! `automata record`: keep an answer that a site accepted.

use std::{path::PathBuf, slice};

use anyhow::{Result, bail, ensure};

use super::{
    examples::try_examples,
    executor::executor,
    globals::Globals,
    options::{Skip, Timeout},
};
use crate::{
    answers::Store,
    model::{
        Accepted, Attempt, Expectation, Input, Listener, Notice, Objection, Puzzle, Question,
        Source, Status, Trial, Variation, Verdict,
    },
    plan::{self, Choice, Inputs, Plan},
    project::{Profile, Project, inputs::Loaded},
    report::Reporter,
    system::paths::shown,
    trials::{self, Asking},
};

// clap cannot leave out a first positional that options may follow, so the puzzle and the answer share the
// list `words`, and `run` tells them apart.
#[derive(clap::Args)]
#[command(
    override_usage = "automata record [OPTIONS] <PUZZLE | -d DAY> <ANSWER>\n       automata record [OPTIONS] [PUZZLE] --all"
)]
pub struct Args {
    /// The puzzle, then the answer that its site accepted
    #[arg(
        value_name = "PUZZLE ANSWER",
        required_unless_present = "all",
        allow_negative_numbers = true
    )]
    words: Vec<String>,
    /// The puzzle, by its day as in `cargo aoc`
    #[arg(short, long)]
    day: Option<String>,
    /// The part, which may be left out for a puzzle that has only one
    #[arg(short, long)]
    part: Option<u8>,
    /// The input that the answer belongs to, or `-` for standard input [default: your input]
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Record what the solvers say for the parts that have no record yet, so that `check` shows any change
    #[arg(long, conflicts_with = "input")]
    all: bool,
    #[command(flatten)]
    skip: Skip,
    #[command(flatten)]
    timeout: Timeout,
}

pub fn run(args: &Args, globals: &Globals, reporter: &mut Reporter) -> Result<Status> {
    let project = globals.project(reporter)?;
    let words: Vec<&String> = args.day.iter().chain(&args.words).collect();
    if let Some(name) = words.first() {
        plan::ensure_names_one_puzzle(&project.days_on_disk(), name)?;
    }
    if args.all {
        ensure!(words.len() <= 1, "--all takes no answer");
        return record_all(
            args,
            words.first().map(|name| name.as_str()),
            &project,
            globals,
            reporter,
        );
    }
    let [name, answer] = words[..] else {
        bail!(
            "record needs a puzzle and an answer\n\
             help: for example, `record 18 -p 1 123`"
        )
    };
    let puzzle = plan::required_day(&project.days(), Some(name), "record")?.puzzle;
    let part = puzzle.one_part(args.part, "record")?;
    let answer = puzzle.normalised(answer)?;
    let Loaded { input, notices } =
        Loaded::required(&project, &puzzle, args.input.as_deref(), &globals.options())?;
    reporter.notices(&notices);
    ensure!(
        !input.is_sample,
        "no site has judged the sample\nhelp: save your own input first, or name it with -i"
    );
    if let Some(published) = puzzle.published(&input, part)
        && published != answer
    {
        bail!("this is one of the puzzle's examples, and its published answer is {published}");
    }

    let store = project.store();
    let key = puzzle.key(part, &puzzle.digest(&input));
    if !puzzle.could_have(&answer) {
        let doubt = format!(
            "the answers of {} are digits only, so no solver can match this one",
            puzzle.name()
        );
        let would_replace_one = store.load()?.record(&key).accepted.is_some();
        ensure!(!would_replace_one, "{doubt}\nhelp: the recorded answer is kept");
        reporter.notice(Notice::Warning(doubt));
    }
    let accepted = Accepted { value: answer.clone(), source: Source::User };
    let old = store.accept(&key, &accepted, reporter)?;
    let verdict = store.load()?.record(&key).verdict(&answer);
    reporter.notice(recorded(&puzzle, part, &answer, &input, old));
    if matches!(verdict, Verdict::Rejected(_)) {
        reporter.notice(Notice::Warning(format!(
            "according to {}, this answer is {verdict}",
            shown(&store.path)
        )));
    }
    Ok(Status::Fine)
}

fn record_all(
    args: &Args,
    name: Option<&str>,
    project: &Project,
    globals: &Globals,
    reporter: &mut Reporter,
) -> Result<Status> {
    let built = project.build(Profile::OverflowChecks, reporter)?;
    let choice = Choice { skipped: &args.skip.names, ..Choice::of_defaults(name, args.part) };
    let days = plan::choose(built.days, &choice)?;
    let inputs = if name.is_some() { Inputs::Saved } else { Inputs::SavedIfAny };
    let mut plan = Plan::new(project, &days, &inputs, Variation::NONE, &globals.options())?;
    reporter.notices(&plan.notices);
    // A sample has no right answer to keep, and an example's is known.
    plan.questions.retain(|question| {
        matches!(question.expectation, Expectation::Recorded(_)) && !question.solvers[0].is_stub()
    });
    ensure!(!plan.questions.is_empty(), "no solver has an input of yours, so nothing is recorded");

    let mut executor = executor(project, globals.machine(), built.crate_worker, None);
    let asking = Asking::once(args.timeout.limit);
    let mut status = plan.status();
    for day in &days {
        for question in plan.questions.iter().filter(|question| question.puzzle == day.puzzle) {
            let Question { puzzle, part, .. } = *question;
            let objections =
                try_examples(project, day, part, asking, &mut executor, reporter).objections;
            if let Some(objection) = objections.into_iter().next() {
                let is_wrong = matches!(objection, Objection::ExampleIsWrong { .. });
                status = status.max(if is_wrong { Status::Wrong } else { Status::NotDone });
                reporter.notice(not_recorded(&puzzle, part, &objection));
                continue;
            }
            let trials =
                trials::ask_all(slice::from_ref(question), asking, &mut executor, reporter);
            for attempt in trials.iter().flat_map(Trial::attempts) {
                status = status.max(record_attempt(attempt, &project.store(), reporter)?);
            }
        }
    }
    Ok(status)
}

/// Records a solver's answer for `record --all`. It never replaces an answer that the site has accepted or
/// the user has recorded, and never records one that the site has rejected.
fn record_attempt(attempt: Attempt, store: &Store, reporter: &mut Reporter) -> Result<Status> {
    let Question { puzzle, part, ref input, ref expectation, .. } = attempt.trial.question;
    let Some(answer) = attempt.answer() else { return Ok(Status::NotDone) };
    let Ok(answer) = puzzle.checked_answer(answer.value()) else {
        let reason = format!(
            "{} part {part} is not recorded, since it is a drawing or no answer",
            puzzle.name()
        );
        reporter.notice(Notice::Note(reason));
        return Ok(Status::Fine);
    };
    let verdict = attempt.verdict();
    let is_settled =
        matches!(expectation, Expectation::Recorded(record) if record.sites_answer().is_some());
    if is_settled || matches!(verdict, Verdict::Rejected(_)) {
        let status = if verdict.is_wrong() { Status::Wrong } else { Status::Fine };
        reporter.notice(Notice::Result(format!(
            "{} part {part}: {answer} is {verdict}, and the site's word stays",
            puzzle.name()
        )));
        return Ok(status);
    }
    if let Verdict::Differs { expected: recorded } = verdict {
        let objection = Objection::OtherRecord { answer, recorded };
        reporter.notice(not_recorded(&puzzle, part, &objection));
        return Ok(Status::Wrong);
    }
    let key = puzzle.key(part, &puzzle.digest(input));
    let old =
        store.accept(&key, &Accepted { value: answer.clone(), source: Source::User }, reporter)?;
    reporter.notice(recorded(&puzzle, part, &answer, input, old));
    Ok(Status::Fine)
}

fn recorded(puzzle: &Puzzle, part: u8, answer: &str, input: &Input, old: Option<String>) -> Notice {
    Notice::Result(format!(
        "{} part {part}: recorded {answer} for {}{}",
        puzzle.name(),
        input.name.title(),
        old.map(|old| format!(", in place of {old}")).unwrap_or_default()
    ))
}

fn not_recorded(puzzle: &Puzzle, part: u8, objection: &Objection) -> Notice {
    Notice::Warning(format!("{} part {part} is not recorded: {objection}", puzzle.name()))
}
