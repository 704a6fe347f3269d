//! `automata fetch`: download the input and the accepted answers.

use advent_automata::{
    Grid,
    runner::{Input, PUZZLES, Puzzle, answers::digest, files},
    site::{self, Account},
};
use anyhow::{Result, ensure};
use itertools::Itertools;

use super::{Context, Status, select::Which, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    which: Which,
    /// Replace a file that holds something else, keeping a backup
    #[arg(long)]
    force: bool,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let puzzles = match args.which.named() {
        Some(puzzle) => site::advent(puzzle).map(|_| vec![puzzle])?,
        None => PUZZLES.iter().filter(|puzzle| puzzle.advent.is_some()).collect(),
    };
    let account = Account::open(&context.input_dir, &terminal::note)?;
    let outcomes = puzzles.into_iter().map(|puzzle| fetch(context, &account, puzzle, args.force));
    Ok(outcomes
        .map(|outcome| outcome.unwrap_or_else(|error| terminal::error(&error)))
        .max()
        .unwrap_or_default())
}

fn fetch(context: &Context, account: &Account, puzzle: &Puzzle, force: bool) -> Result<Status> {
    let (name, path) = (puzzle.name, context.input_dir.join(puzzle.slot.file));
    let local = Input::users(puzzle, &context.input_dir)?;
    let held = local
        .as_ref()
        .and_then(|input| Grid::read(&input.bytes, &context.options).ok())
        .map(|reading| digest(&reading.grid));
    let may_write = local.is_none() || force;

    let (grid, text) = match account.known_grid(puzzle)? {
        Some(grid) if held.as_ref() == Some(&grid) || !may_write => (grid, None),
        _ => account.download(puzzle).map(|(text, grid)| (grid, Some(text)))?,
    };
    let is_in_place = held.as_ref() == Some(&grid);
    if is_in_place {
        terminal::line(format_args!("{name}: {} is your input", path.display()))?;
    } else if let (true, Some(text)) = (may_write, text) {
        if local.is_some() {
            terminal::line(format_args!(
                "{name}: kept the old file as {}",
                files::back_up(&path)?.display()
            ))?;
        }
        files::write(&path, text.as_bytes())?;
        terminal::line(format_args!("{name}: saved your input as {}", path.display()))?;
    }

    let solved = account.solved(puzzle, &grid)?;
    let parts =
        (1..).zip(&solved).map(|(part, answer)| format!("{answer} for part {part}")).join(" and ");
    terminal::line(format_args!(
        "{name}: the site has accepted {}",
        if solved.is_empty() { "no answer yet" } else { &parts }
    ))?;
    ensure!(
        is_in_place || may_write,
        "{} is not this account's input\nhelp: --force replaces it and keeps a backup",
        path.display()
    );
    Ok(Status::Agreed)
}
