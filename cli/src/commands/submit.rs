//! `automata submit`: send an answer for the user's input.

use anyhow::{Context, Result, bail, ensure};

use super::{
    examples::{Tried, drop_guesses, try_examples},
    executor::executor,
    globals::Globals,
    options::Timeout,
};
use crate::{
    finder,
    model::{
        Answer, Input, Listener, Notice, Objection, Puzzle, Question, Status, ensure_sendable,
    },
    plan,
    project::{Profile, Project, inputs::Loaded},
    report::Reporter,
    site::{Account, Submission},
    system::{clock::now, pattern, token},
    trials::{self, Asking},
};

// clap cannot leave out a first positional that options may follow, so the puzzle and the answer share the
// list `words`, and `run` tells them apart.
#[derive(clap::Args)]
#[command(override_usage = "automata submit [OPTIONS] [PUZZLE | -d DAY] [ANSWER]")]
pub struct Args {
    /// The puzzle, then the answer to send [default: that of the puzzle's solver]
    #[arg(value_name = "PUZZLE ANSWER", allow_negative_numbers = true)]
    words: Vec<String>,
    /// The puzzle, by its day as in `cargo aoc`
    #[arg(short, long)]
    day: Option<String>,
    /// The part whose answer is sent [default, in your crate: the first that is not solved]
    #[arg(short, long)]
    part: Option<u8>,
    /// Send even an answer that looks wrong, such as one whose example fails, without asking
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    timeout: Timeout,
}

pub fn run(args: &Args, globals: &Globals, reporter: &mut Reporter) -> Result<Status> {
    let project = globals.project(reporter)?;
    let words: Vec<&str> = args.day.iter().chain(&args.words).map(String::as_str).collect();
    let (name, typed) = match words[..] {
        [] => (None, None),
        [word] if project.year().is_some() && args.day.is_none() && !is_a_day(&project, word) => {
            (None, Some(word))
        }
        [name] => (Some(name), None),
        [name, typed] => (Some(name), Some(typed)),
        _ => bail!("submit takes one answer\nhelp: put quotes around one that has spaces"),
    };

    // 1. Find the part and the input.
    if let Some(name) = name {
        plan::ensure_names_one_puzzle(&project.days_on_disk(), name)?;
    }
    let puzzle = plan::named_or_current(&project, name, "submit")?;
    let part = part_to_send(&project, &puzzle, args.part)?;
    let Loaded { input, notices } = Loaded::required(&project, &puzzle, None, &globals.options())?;
    reporter.notices(&notices);
    ensure!(
        !input.is_sample,
        "a sample's answer is never sent\nhelp: `fetch {}` downloads your input",
        puzzle.name()
    );

    // 2. Get the answer, and look for reasons not to send it.
    let Tried { mut objections, mut failed_guesses } = Tried::default();
    let answer = if let Some(typed) = typed {
        if name.is_none() && typed.bytes().all(|byte| byte.is_ascii_lowercase()) {
            objections.push(Objection::LoneWord(typed.into()));
        }
        typed.into()
    } else {
        let built = project.build(Profile::OverflowChecks, reporter)?;
        let days = plan::defaults_of(built.days, &puzzle, Some(part))?;
        ensure!(
            built.crate_worker.is_some() || days[0].solvers[0].is_ours(),
            "this `automata` has your solver as it was when it was installed, so nothing was sent\n\
             help: in the checkout, `cargo automata submit` builds the code that is on disk"
        );
        let asking = Asking::once(args.timeout.limit);
        let mut executor = executor(&project, globals.machine(), built.crate_worker, None);
        Tried { objections, failed_guesses } =
            try_examples(&project, &days[0], part, asking, &mut executor, reporter);
        let questions = Question::for_each_part(&days[0], input.clone());
        let trials = trials::ask_all(&questions, asking, &mut executor, reporter);
        let Some(answer) = trials[0].answers().next() else { return Ok(Status::NotDone) };
        one_line_of(answer, &puzzle)?
    };
    let answer = sendable(&puzzle, &answer)?;
    objections.extend(plan::objections_to(&answer, &project, &puzzle, part));
    if args.force {
        reporter.warn_of(&objections);
    } else if !reporter.may_send_despite(&objections) {
        reporter.notice(Notice::Note(
            "nothing was sent\nhelp: `submit --force` sends it all the same".into(),
        ));
        return Ok(Status::NotDone);
    }

    // 3. Have it judged.
    let account = Account::open(&project.input_dir, project.store(), reporter)?;
    let status = judge(account, puzzle, part, &input, &answer, reporter)?;
    if status == Status::Fine {
        drop_guesses(&project, &failed_guesses, reporter);
    }
    Ok(status)
}

/// Sends the answer unless its verdict is known, and reports the verdict. For a wrong answer, it also names
/// the known mistakes that would give it.
pub(super) fn judge(
    mut account: Account,
    puzzle: Puzzle,
    part: u8,
    input: &Input,
    answer: &str,
    listener: &mut dyn Listener,
) -> Result<Status> {
    let key = puzzle.key(part, &puzzle.digest(input));
    let Submission { verdict, sent_to } = account.submit(&puzzle, &key, answer, listener)?;
    let is_wrong = verdict.is_wrong();
    let how = sent_to
        .map_or("not sent, since the verdict is known".into(), |date| format!("sent to {date}"));
    listener.notice(Notice::Result(format!(
        "{} part {part}: {answer} is {verdict}; {how}",
        puzzle.name()
    )));
    if !is_wrong {
        return Ok(Status::Fine);
    }
    let mistakes = finder::mistakes_giving(answer, &puzzle, part, input).unwrap_or_default();
    if !mistakes.is_empty() {
        listener.notice(Notice::Result(finder::words::would_give(answer, &mistakes)));
    }
    Ok(Status::Wrong)
}

/// Whether `word` names a day, or looks like an attempt to name a day or a part. A mistyped day such as
/// `day26` or `d5` must not be sent as an answer.
fn is_a_day(project: &Project, word: &str) -> bool {
    pattern(r"(?i)^(day|part|\d+/day|[dp]\d\d?$)").is_match(word)
        || project.days().iter().any(|day| day.puzzle.is_named(word))
}

fn part_to_send(project: &Project, puzzle: &Puzzle, asked: Option<u8>) -> Result<u8> {
    let date = puzzle.date()?;
    date.ensure_unlocked(now())?;
    ensure!(
        !date.is_last() || asked != Some(2),
        "{date} is the last, and has only one answer to send"
    );
    // Once all parts are solved, the last is compared with its accepted answer.
    let usual = || plan::open_part(project, puzzle).or(plan::parts_to_send(puzzle).last().copied());
    let part = if project.player_crate.is_some() { asked.or_else(usual) } else { asked };
    puzzle.one_part(part, "submit")
}

fn one_line_of(answer: &Answer, puzzle: &Puzzle) -> Result<String> {
    ensure!(
        !answer.is_an_unread_drawing(),
        "the answer is not one line, so nothing was sent\n{}\n\
         help: if you can read letters in it, type `submit {} LETTERS`",
        answer.text,
        puzzle.name()
    );
    Ok(answer.value().into())
}

pub(super) fn sendable(puzzle: &Puzzle, answer: &str) -> Result<String> {
    ensure!(!token::is_in(answer), "nothing was sent: that is your session token");
    let checked = ensure_sendable(answer.trim()).and_then(|()| puzzle.checked_answer(answer));
    checked.context("nothing was sent")
}
