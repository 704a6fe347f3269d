//! `automata new`: start a day, in a crate of the user's own.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use itertools::Itertools;

use super::fetch;
use crate::{
    context::{Context, Globals, Status},
    dates::Date,
    paths::{exists, shown},
    season::{self, Season},
    site::Account,
    terminal,
};

#[derive(clap::Args)]
pub struct Args {
    /// The year, whose crate is aocYEAR/ unless --crate names another
    year: u16,
    /// The day, from 1
    day: u16,
}

/// This takes no context, since the crate may not be there yet.
pub fn run(mut globals: Globals, &Args { year, day }: &Args) -> Result<Status> {
    let day = u8::try_from(day).ok();
    let day = day.context("that is no day\nhelp: the year comes first, as in `new 2022 1`")?;
    let date = Date::new(year, day)?;
    let here = || Season::open(Path::new("")).ok().filter(|it| it.year == year).map(|it| it.folder);
    let folder =
        globals.crate_dir().or_else(here).unwrap_or_else(|| PathBuf::from(format!("aoc{year}")));
    if season::create(&folder, year)? {
        terminal::line(format_args!("made the crate {}", shown(&folder)))?;
    }
    let season = Season::open(&folder)?;
    ensure!(
        season.year == year,
        "that crate is for {}, and a crate holds only one year\nhelp: --crate aoc{year} makes another",
        season.year
    );
    let puzzle = season.puzzles(None)?.swap_remove(usize::from(day) - 1);
    match &season.add(&puzzle)?[..] {
        [] => terminal::line(format_args!("day{day}: the crate has this day already"))?,
        files => terminal::line(format_args!(
            "day{day}: wrote {}",
            files.iter().map(|it| shown(it)).join(", ")
        ))?,
    }

    globals.crate_dir = Some(folder);
    let context = Context::new(&globals)?;
    let path = context.input_dir.join(puzzle.row.file());
    let download = || {
        date.ensure_unlocked()?;
        let (text, _) = Account::open(&context.input_dir)?.download(&puzzle)?;
        fetch::save(puzzle.name(), &path, &text)
    };
    if !exists(&path)
        && let Err(error) = download()
    {
        terminal::note(format_args!("{} is not fetched: {error:#}", shown(&path)));
    }
    Ok(Status::Fine)
}
