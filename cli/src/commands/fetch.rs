//! `automata fetch`: download the input and the accepted answers.

use std::path::Path;

use advent_automata::Options;
use anyhow::{Result, ensure};
use harness::Origin;
use itertools::Itertools;

use super::{globals::Globals, options::PuzzleOption};
use crate::{
    model::{Listener, Notice, Puzzle, Status},
    plan,
    project::inputs::Loaded,
    report::Reporter,
    site::Account,
    system::{
        backup::replace_keeping_backup,
        clock::now,
        files, git,
        paths::{exists, shown},
    },
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleOption,
    /// Replace a file that holds something else, and keep a backup of it
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args, globals: &Globals, reporter: &mut Reporter) -> Result<Status> {
    let project = globals.project(reporter)?;
    let mut wanted = Vec::new();
    for day in plan::named_days(project.days(), args.puzzle.name())? {
        let puzzle = day.puzzle;
        match puzzle.date().and_then(|date| date.ensure_unlocked(now())) {
            Ok(()) => wanted.push(puzzle),
            Err(error) if args.puzzle.name().is_some() => return Err(error),
            Err(error) if matches!(puzzle.calendar.origin, Origin::Advent { .. }) => {
                reporter.notice(Notice::Note(error.to_string()));
            }
            Err(_) => {}
        }
    }

    let mut account = Account::open(&project.input_dir, project.store(), reporter)?;
    let mut status = Status::Fine;
    for puzzle in wanted {
        let path = project.input_file(&puzzle);
        if account.is_turned_away() {
            reporter.notice(Notice::Note(format!(
                "{} is not fetched, since the site would refuse that too",
                puzzle.name()
            )));
        } else if let Err(error) = fetch(&mut account, &puzzle, &path, args.force, reporter) {
            reporter.error(&error);
            status = Status::NotDone;
        }
    }
    Ok(status)
}

fn fetch(
    account: &mut Account,
    puzzle: &Puzzle,
    path: &Path,
    force: bool,
    listener: &mut dyn Listener,
) -> Result<()> {
    let may_write = force || !exists(path);
    // Inputs are compared by their digests. A file that is no valid input has none.
    let saved = Loaded::open(puzzle, path, &Options::new()).ok();
    let saved_digest = saved.map(|saved| puzzle.digest(&saved.input));

    // 1. Download the input, unless it is known already and would not be saved.
    let (digest, text) = match account.known_input(puzzle)? {
        Some(known) if !may_write || saved_digest.as_ref() == Some(&known) => (known, None),
        _ => {
            let download = account.download(puzzle, listener)?;
            (download.digest, Some(download.text))
        }
    };

    // 2. Put it in place.
    let is_in_place = saved_digest.as_ref() == Some(&digest);
    if is_in_place {
        git::ignore(path)?;
        listener.notice(Notice::Result(format!(
            "{}: {} is your input",
            puzzle.name(),
            shown(path)
        )));
    } else if may_write && let Some(text) = text {
        save(puzzle, path, &text, listener)?;
    }

    // 3. Record the accepted answers. They belong to the account's input, whatever the file holds.
    let accepted = match account.all_recorded(puzzle, &digest)? {
        Some(all) => all,
        None => account.accepted_answers(puzzle, &digest, listener)?,
    };
    let mut parts = (1..).zip(&accepted).map(|(part, answer)| format!("{answer} for part {part}"));
    let list = if accepted.is_empty() { "no answer yet".into() } else { parts.join(" and ") };
    listener.notice(Notice::Result(format!("{}: the site has accepted {list}", puzzle.name())));
    ensure!(
        is_in_place || may_write,
        "{} is not this account's input\nhelp: --force replaces it and keeps a backup",
        shown(path)
    );
    Ok(())
}

pub(super) fn save(
    puzzle: &Puzzle,
    path: &Path,
    text: &str,
    listener: &mut dyn Listener,
) -> Result<()> {
    git::ignore(path)?;
    if path.exists() {
        let backup = replace_keeping_backup(path, text.as_bytes())?;
        listener.notice(Notice::Result(format!(
            "{}: kept the old file as {}",
            puzzle.name(),
            shown(&backup)
        )));
    } else {
        files::write(path, text.as_bytes())?;
    }
    listener.notice(Notice::Result(format!(
        "{}: saved your input as {}",
        puzzle.name(),
        shown(path)
    )));
    Ok(())
}
