//! `automata submit`: send an answer for the user's input.

use std::rc::Rc;

use anyhow::{Context as _, Result, anyhow, bail, ensure};

use crate::{
    context::{Context, Status},
    descriptors::Mistake,
    progress::Bar,
    puzzle::Puzzle,
    runner::{Input, Runner, Timing},
    season::Build,
    select::{Calls, Which},
    site::{Account, Submission},
    terminal,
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
    calls: Calls,
}

pub fn run(context: &Context, args: &Args) -> Result<()> {
    let mut words = args.day.iter().chain(&args.words);
    let (which, typed) = (Which { puzzle: words.next().cloned(), day: None }, words.next());
    ensure!(
        words.next().is_none(),
        "submit takes one answer\nhelp: put quotes around one that has spaces"
    );
    let puzzle = &which
        .required_by("submit", &context.puzzles(typed.is_none().then_some(Build::Checked))?)?;
    let date = puzzle.date()?;
    date.ensure_unlocked()?;
    ensure!(
        !date.is_last() || args.part != Some(2),
        "{date} is the last, and has only one answer to send"
    );
    let (name, part) = (puzzle.name(), puzzle.one_part(args.part, "submit")?);
    let input = Rc::new(context.load(puzzle, None)?);
    ensure!(
        !input.is_sample,
        "a sample's answer is never sent\nhelp: `fetch {name}` downloads your input"
    );
    let answer = match typed {
        Some(typed) => typed.clone(),
        None => solve(context, args, puzzle, part, &input)?,
    };
    let answer = puzzle.checked_answer(&answer).context("nothing was sent")?;

    let (account, key) =
        (Account::open(&context.input_dir)?, puzzle.key(part, &puzzle.digest(&input)));
    let Submission { verdict, was_sent } = account.submit(puzzle, &key, &answer)?;
    let how = if was_sent {
        format!("sent to {date}")
    } else {
        "not sent, since the verdict is known".into()
    };
    terminal::line(format_args!("{name} part {part}: {answer} is {verdict}; {how}"))?;
    if verdict.is_wrong() {
        context.raise(Status::Wrong);
        let mistakes =
            puzzle.descriptor.mistakes.map(|known| known.matching(&input, part, &answer));
        if let Some(mistakes) = mistakes.filter(|mistakes| !mistakes.is_empty()) {
            terminal::line(Mistake::explain(&mistakes, &answer))?;
        }
    }
    Ok(())
}

fn solve(
    context: &Context,
    args: &Args,
    puzzle: &Puzzle,
    part: u8,
    input: &Rc<Input>,
) -> Result<String> {
    let solver =
        puzzle.solvers.iter().find(|it| it.part == part).ok_or_else(|| puzzle.no_solver(part))?;
    let (bar, mut runner) =
        (Bar::new(puzzle.name()), Runner::new(context.machine, args.calls.timeout));
    let answer = runner.ask(solver, input, Timing::ONCE, &mut |share| bar.set(share));
    let answer = answer.map_err(|failure| anyhow!("{} {failure}", puzzle.about(solver)))?;
    match answer.value() {
        drawing if drawing.contains('\n') => bail!(
            "the answer is not one line, so nothing was sent\n{drawing}\n\
             help: if you can read letters in it, add them to this command as the answer"
        ),
        line => Ok(line.into()),
    }
}
