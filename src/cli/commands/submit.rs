//! `automata submit`: send an answer for the user's input.

use anyhow::{Context, Result, bail, ensure};

use super::{globals::Globals, options::Timeout};
use crate::{
    answers::Key,
    exec::{Echo, Executor, ProcessExecutor},
    model::{
        Answer, Day, Expectation, Listener, Notice, Puzzle, Qualm, Question, Settings, Status,
        ensure_sendable,
    },
    plan::{self, Choice},
    project::{Profile, Project, inputs::Loaded},
    puzzles,
    report::Reporter,
    site::{Account, Submission},
    system::clock::now,
    trials::{self, Asking},
};

// clap cannot leave out a first positional that options may follow, so the two are sorted here.
#[derive(clap::Args)]
#[command(override_usage = "automata submit [OPTIONS] <PUZZLE | -d DAY> [ANSWER]")]
pub struct Args {
    /// The puzzle, then the answer to send [default: that of the puzzle's solver]
    #[arg(value_name = "PUZZLE ANSWER", allow_negative_numbers = true)]
    words: Vec<String>,
    /// The puzzle, by its day as in `cargo aoc`
    #[arg(short, long)]
    day: Option<String>,
    /// The part whose answer is sent
    #[arg(short, long)]
    part: Option<u8>,
    #[command(flatten)]
    timeout: Timeout,
}

pub fn run(args: &Args, globals: &Globals, reporter: &mut Reporter) -> Result<Status> {
    let project = globals.project()?;
    let words: Vec<&str> = args.day.iter().chain(&args.words).map(String::as_str).collect();
    let (name, typed) = match words[..] {
        [] => (None, None),
        [name] => (Some(name), None),
        [name, typed] => (Some(name), Some(typed)),
        _ => bail!("submit takes one answer\nhelp: put quotes around one that has spaces"),
    };

    // 1. Find the part and the input.
    let built = match typed {
        Some(_) => project.unbuilt(),
        None => project.build(Profile::OverflowChecks, reporter)?,
    };
    let day = plan::required_day(&built.days, name, "submit")?;
    let puzzle = day.puzzle;
    let part = part_to_send(&puzzle, args.part)?;
    let Loaded { input, notices } = Loaded::required(&project, &puzzle, None, &globals.options())?;
    reporter.notices(&notices);
    ensure!(
        !input.is_sample,
        "a sample's answer is never sent\nhelp: `fetch {}` downloads your input",
        puzzle.name()
    );

    // 2. Get the answer, and see that it is not foolish.
    let mut qualms = Vec::new();
    let answer = if let Some(typed) = typed {
        typed.into()
    } else {
        let days =
            plan::choose(vec![day.clone()], &Choice::of_defaults(Some(puzzle.name()), Some(part)))?;
        let asking = Asking::once(args.timeout.limit);
        let mut executor = ProcessExecutor::new(globals.machine(), built.crate_worker, None);
        qualms = try_examples(&project, &days, asking, &mut executor, reporter);
        let questions = Question::for_each_part(&days[0], input.clone());
        let trials = trials::ask_all(&questions, asking, &mut executor, reporter);
        let Some(answer) = trials[0].answers().next() else { return Ok(Status::NotDone) };
        one_line_of(answer)?
    };
    let answer = sendable(&puzzle, &answer)?;
    qualms.extend(Qualm::about_answer(&answer));
    if !reporter.may_send_despite(&qualms) {
        reporter.notice(Notice::NotSent);
        return Ok(Status::NotDone);
    }

    // 3. Have it judged.
    let key = Key::new(&puzzle, part, &puzzles::digest(&puzzle, &input));
    let mut account = Account::open(&project.input_dir, reporter)?;
    let Submission { verdict, sent_to } = account.submit(&puzzle, &key, &answer, reporter)?;
    let is_wrong = verdict.is_wrong();
    reporter.notice(Notice::Judged { puzzle, part, answer: answer.clone(), verdict, sent_to });
    if !is_wrong {
        return Ok(Status::Fine);
    }
    let mistakes = puzzles::mistakes_giving(&answer, &puzzle, part, &input).unwrap_or_default();
    if !mistakes.is_empty() {
        reporter.notice(Notice::WouldGive { answer, mistakes });
    }
    Ok(Status::Wrong)
}

fn part_to_send(puzzle: &Puzzle, asked: Option<u8>) -> Result<u8> {
    let date = puzzle.date()?;
    date.ensure_unlocked(now())?;
    ensure!(
        !date.is_last() || asked != Some(2),
        "{date} is the last, and has only one answer to send"
    );
    puzzle.one_part(asked, "submit")
}

/// The examples whose answers are known, and that the solver gets wrong.
fn try_examples(
    project: &Project,
    days: &[Day],
    asking: Asking,
    executor: &mut dyn Executor,
    listener: &mut dyn Listener,
) -> Vec<Qualm> {
    let mut questions = plan::examples_if_any(project, days, None, listener);
    questions.retain(|question| {
        let solver = &question.solvers[0];
        let can_take_it = solver.is_built_in() || question.input.settings == Settings::NONE;
        matches!(question.expectation, Expectation::Published(_))
            && can_take_it
            && !solver.is_stub()
    });
    let trials =
        trials::ask_all(&questions, Asking { echo: Echo::Nothing, ..asking }, executor, listener);
    trials.iter().filter_map(Qualm::about_example).collect()
}

pub(super) fn one_line_of(answer: &Answer) -> Result<String> {
    ensure!(
        !answer.is_an_unread_drawing(),
        "the answer is not one line, so nothing was sent\n{}\n\
         help: if you can read letters in it, give them to `submit` as the answer",
        answer.text
    );
    Ok(answer.value().into())
}

pub(super) fn sendable(puzzle: &Puzzle, answer: &str) -> Result<String> {
    let checked = ensure_sendable(answer.trim()).and_then(|()| puzzle.checked_answer(answer));
    checked.context("nothing was sent")
}
