//! `automata submit`: solve the user's input and send the answer.

use advent_automata::harness::Settings;
use anyhow::{Context as _, Result, anyhow, ensure};

use crate::{
    answers::{self, Key},
    context::Context,
    select::{self, Which},
    site::{Account, Date, Submission},
    terminal::{self, Status},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    which: Which,
    /// The part whose answer is sent
    #[arg(short, long)]
    part: Option<u8>,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let puzzle = args.which.required_by("submit")?;
    Date::of(puzzle)?;
    let (name, part) = (puzzle.name(), select::one_part(puzzle, args.part, "submit")?);
    let solver = puzzle.solvers_of(part).next().ok_or_else(|| select::no_solver(puzzle, part))?;
    let input = context.load(puzzle, None)?;
    ensure!(
        !input.is_sample,
        "a sample's answer is never sent\nhelp: `automata fetch {name}` downloads your input"
    );
    let answer =
        solver.answer(&input.text, Settings { options: context.options, ..Settings::default() });
    let answer = answer
        .map_err(|failure| anyhow!("{name} part {part}: the solver `{}` {failure}", solver.name))?;
    let answer = answers::normalised(name, &answer).with_context(|| {
        format!("the answer is not one line, so nothing was sent\n{answer}\nhelp: if it draws letters, type them in on the site")
    })?;

    let account = Account::open(&context.input_dir)?;
    let Submission { verdict, was_sent } =
        account.submit(puzzle, &Key::new(puzzle, part, &input), &answer)?;
    let how = if was_sent { "sent" } else { "not sent, since the verdict is known" };
    terminal::line(format_args!("{name} part {part}: {answer} is {verdict}; {how}"))?;
    Ok(if verdict.is_wrong() { Status::Wrong } else { Status::Agreed })
}
