//! `automata submit`: solve the user's input and send the answer.

use advent_automata::{
    runner::{Solver, answers::Key},
    site::{self, Account, Submission},
};
use anyhow::{Result, ensure};

use super::{
    Context, Status,
    select::{self, Which},
    terminal,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    which: Which,
    /// The part
    #[arg(short, long)]
    part: Option<u8>,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let puzzle = args.which.required_by("submit")?;
    site::advent(puzzle)?;
    let part = select::one_part(puzzle, args.part, "submit")?;
    let (name, (_, grid)) = (puzzle.name, context.load(puzzle, None, false)?);
    ensure!(
        !puzzle.is_sample(&grid),
        "a sample's answer is never sent\nhelp: `automata fetch {name}` downloads your input"
    );
    let answer = (puzzle.solve)(&grid, puzzle.question(part), Solver::Fast, &context.options)?;

    let account = Account::open(&context.input_dir, &terminal::note)?;
    let Submission { verdict, was_sent } =
        account.submit(puzzle, &Key::new(puzzle, part, &grid), &answer)?;
    let how = if was_sent { "sent" } else { "not sent, since the verdict is known" };
    terminal::line(format_args!("{name} part {part}: {answer} is {verdict}; {how}"))?;
    Ok(if verdict.is_wrong() { Status::Wrong } else { Status::Agreed })
}
