//! `automata new`: start a day, in a crate of the user's own.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{fetch, globals::Globals};
use crate::{
    model::{Date, Listener, Notice, Puzzle, Status},
    project::{PlayerCrate, crate_around, scaffold},
    report::Reporter,
    site::Account,
    system::{clock::now, paths::exists},
};

#[derive(clap::Args)]
pub struct Args {
    /// The year, whose crate is aocYEAR/ unless --crate names another
    year: u16,
    /// The day, from 1
    day: u16,
}

pub fn run(args: &Args, globals: &Globals, reporter: &mut Reporter) -> Result<Status> {
    let day = u8::try_from(args.day)
        .ok()
        .context("that is no day\nhelp: the year comes first, as in `new 2022 1`")?;
    let Date { year, day } = Date::new(args.year, day)?;

    let folder = globals.crate_dir().unwrap_or_else(|| usual_folder(year));
    let turn = scaffold::take_turn(&folder, reporter)?;
    if scaffold::create_crate(&folder, year, reporter)? {
        reporter.notice(Notice::CrateMade(folder.clone()));
    }
    let player_crate = PlayerCrate::open(&folder)?;
    ensure!(
        player_crate.year == year,
        "that crate is for {}, and a crate holds only one year\n\
         help: --crate aoc{year} makes another",
        player_crate.year
    );
    let new_day = player_crate.days().swap_remove(usize::from(day) - 1);
    let files = scaffold::add_day(&player_crate, &new_day)?;
    reporter.notice(Notice::DayAdded { day, files });
    drop(turn);

    let input_dir = globals.project_in(Some(folder))?.input_dir;
    let path = input_dir.join(new_day.puzzle.calendar.file());
    if !exists(&path)
        && let Err(error) = download(&new_day.puzzle, &input_dir, &path, reporter)
    {
        reporter.notice(Notice::NotFetched(path, error));
    }
    Ok(Status::Fine)
}

/// The crate that we are in if that is the year's, or else one that is named after the year.
fn usual_folder(year: u16) -> PathBuf {
    match crate_around().map(|folder| PlayerCrate::open(&folder)) {
        Some(Ok(here)) if here.year == year => here.folder,
        _ => format!("aoc{year}").into(),
    }
}

fn download(
    puzzle: &Puzzle,
    input_dir: &Path,
    path: &Path,
    listener: &mut dyn Listener,
) -> Result<()> {
    puzzle.date()?.ensure_unlocked(now())?;
    let download = Account::open(input_dir, listener)?.download(puzzle, listener)?;
    fetch::save(puzzle, path, &download.text, listener)
}
