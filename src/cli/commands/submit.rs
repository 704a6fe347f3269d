//! `automata submit`: solve the user's input and send the answer.

use std::rc::Rc;

use anyhow::{Context as _, Result, anyhow, ensure};

use crate::{
    answers,
    context::{Context, Status},
    progress::Bar,
    puzzle::Puzzle,
    runner::{Runner, Timing},
    select::{Calls, Which},
    site::{Account, Date, Submission},
    terminal,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    which: Which,
    /// The part whose answer is sent
    #[arg(short, long)]
    part: Option<u8>,
    #[command(flatten)]
    calls: Calls,
}

pub fn run(context: &Context, args: &Args) -> Result<()> {
    let puzzle = &args.which.required_by("submit", &Puzzle::built_in())?;
    Date::of(puzzle)?;
    let (name, part) = (puzzle.name(), puzzle.one_part(args.part, "submit")?);
    let solver =
        puzzle.solvers.iter().find(|it| it.part == part).ok_or_else(|| puzzle.no_solver(part))?;
    let input = Rc::new(context.load(puzzle, None)?);
    ensure!(
        !input.is_sample,
        "a sample's answer is never sent\nhelp: `automata fetch {name}` downloads your input"
    );
    let (bar, mut runner) = (Bar::new(name), Runner::new(context.machine, args.calls.timeout));
    let answer = runner.ask(solver, &input, Timing::ONCE, &mut |share| bar.set(share));
    drop((bar, runner));
    let answer = answer
        .map_err(|failure| anyhow!("{name} part {part}: the solver `{}` {failure}", solver.name))?
        .text;
    let answer = answers::normalised(&answer, puzzle.descriptor.answers_are_counts).with_context(|| {
        format!("the answer is not one line, so nothing was sent\n{answer}\nhelp: if it draws letters, type them in on the site")
    })?;

    let account = Account::open(&context.input_dir)?;
    let Submission { verdict, was_sent } =
        account.submit(puzzle, &puzzle.key(part, &puzzle.digest(&input)), &answer)?;
    let how = if was_sent { "sent" } else { "not sent, since the verdict is known" };
    terminal::line(format_args!("{name} part {part}: {answer} is {verdict}; {how}"))?;
    context.raise(if verdict.is_wrong() { Status::Wrong } else { Status::Fine });
    Ok(())
}
