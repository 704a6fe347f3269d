//! `automata fetch`: download the input and the accepted answers.

use std::path::Path;

use advent_automata::harness::Origin;
use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::{
    context::Context,
    files,
    inputs::Loaded,
    paths::{exists, shown},
    puzzle::Puzzle,
    select::Which,
    site::Account,
    terminal,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    which: Which,
    /// Replace a file that holds something else, and keep a backup of it
    #[arg(long)]
    force: bool,
}

pub fn run(context: &Context, args: &Args) -> Result<()> {
    let mut puzzles = args.which.among(context.puzzles(None)?)?;
    let ensure_on_site = |puzzle: &Puzzle| puzzle.date()?.ensure_unlocked();
    if args.which.is_given() {
        ensure_on_site(&puzzles[0])?;
    }
    puzzles.retain(|puzzle| {
        matches!(puzzle.row.origin, Origin::Advent { .. })
            && ensure_on_site(puzzle).inspect_err(|why| terminal::note(why)).is_ok()
    });
    let account = Account::open(&context.input_dir)?;
    for puzzle in &puzzles {
        if account.is_turned_away() {
            terminal::note(format_args!(
                "{} is not fetched, since the site would refuse that too",
                puzzle.name()
            ));
        } else if let Err(error) = fetch(context, &account, puzzle, args.force) {
            context.complain(&error);
        }
    }
    Ok(())
}

fn fetch(context: &Context, account: &Account, puzzle: &Puzzle, force: bool) -> Result<()> {
    let (name, path) = (puzzle.name(), context.input_dir.join(puzzle.row.file()));
    let may_write = force || !exists(&path);
    // Inputs are compared by their digests. A file that is no valid input has none.
    let on_disk =
        Loaded::open(puzzle, &path, &context.options()).ok().map(|it| puzzle.digest(&it.input));

    // 1. Download the input, unless it is known already and would not be saved.
    let known = account.known_input(puzzle)?;
    let (digest, download) =
        match known.filter(|known| !may_write || on_disk.as_ref() == Some(known)) {
            Some(known) => (known, None),
            None => account.download(puzzle).map(|(text, digest)| (digest, Some(text)))?,
        };

    // 2. Put it in place.
    let is_in_place = on_disk.as_ref() == Some(&digest);
    if is_in_place {
        terminal::line(format_args!("{name}: {} is your input", shown(&path)))?;
    } else if let Some(text) = download.filter(|_| may_write) {
        save(name, &path, &text)?;
    }

    // 3. Record the accepted answers. They belong to the account's input, whatever the file holds.
    let solved = account
        .all_recorded(puzzle, &digest)?
        .map_or_else(|| account.solved(puzzle, &digest), Ok)?;
    let parts =
        (1..).zip(&solved).map(|(part, answer)| format!("{answer} for part {part}")).join(" and ");
    let parts = if solved.is_empty() { "no answer yet" } else { &parts };
    terminal::line(format_args!("{name}: the site has accepted {parts}"))?;
    ensure!(
        is_in_place || may_write,
        "{} is not this account's input\nhelp: --force replaces it and keeps a backup",
        shown(&path)
    );
    Ok(())
}

pub(super) fn save(name: &str, path: &Path, text: &str) -> Result<()> {
    if path.exists() {
        let backup = files::replace_keeping_backup(path, text.as_bytes())?;
        terminal::line(format_args!("{name}: kept the old file as {}", shown(&backup)))?;
    } else {
        files::write(path, text.as_bytes())?;
    }
    terminal::line(format_args!("{name}: saved your input as {}", shown(path)))
}
