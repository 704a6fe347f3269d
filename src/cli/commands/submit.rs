//! `automata submit`: send an answer for the user's input.

use anyhow::{Context, Result, bail, ensure};

use super::{globals::Globals, options::Timeout};
use crate::{
    answers::Key,
    exec::{Executor, ProcessExecutor},
    model::{Day, Input, Listener, Notice, Puzzle, Question, Status},
    plan::{self, Choice, Lineup},
    project::{Profile, inputs::Loaded},
    puzzles,
    report::Reporter,
    site::{Account, Submission},
    system::clock::now,
    trials,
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

    // 2. Get the answer.
    let answer = if let Some(typed) = typed {
        typed.into()
    } else {
        let mut executor = ProcessExecutor::new(globals.machine(), built.crate_worker, None);
        match solve(day, part, &input, args, &mut executor, reporter)? {
            Some(answer) => answer,
            None => return Ok(Status::NotDone),
        }
    };
    let answer = puzzle.checked_answer(&answer).context("nothing was sent")?;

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

/// The default solver's answer. If it has none, the listener has heard why.
fn solve(
    day: &Day,
    part: u8,
    input: &Input,
    args: &Args,
    executor: &mut dyn Executor,
    listener: &mut dyn Listener,
) -> Result<Option<String>> {
    let choice = Choice {
        puzzle: Some(day.puzzle.name()),
        part: Some(part),
        names: &[],
        extra: None,
        lineup: Lineup::One,
    };
    let chosen = plan::choose(vec![day.clone()], &choice)?;
    let questions = Question::for_each_part(&chosen[0], input.clone());
    let trials = trials::ask_all(&questions, 1, args.timeout.limit, executor, listener);
    let Some(answer) = trials[0].answers().next() else { return Ok(None) };
    ensure!(
        !answer.is_an_unread_drawing(),
        "the answer is not one line, so nothing was sent\n{}\n\
         help: if you can read letters in it, add them to this command as the answer",
        answer.text
    );
    Ok(Some(answer.value().into()))
}
