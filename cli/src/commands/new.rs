//! `automata new`: start a day, in a crate of the user's own or in our checkout.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::{day_files, globals::Globals};
use crate::{
    model::{Date, Listener, Notice, Puzzle, Status},
    project::{PlayerCrate, checkout, crate_around, scaffold},
    report::Reporter,
    system::{clock::now, paths::shown},
};

#[derive(clap::Args)]
#[command(override_usage = "automata new [OPTIONS] [[YEAR] DAY]")]
pub struct Args {
    /// The year, whose crate is aocYEAR/ unless you are in one, then the day [default: today's, or
    /// else your crate's next]
    #[arg(value_name = "YEAR DAY", num_args = 0..=2)]
    numbers: Vec<u16>,
}

pub fn run(args: &Args, globals: &Globals, reporter: &mut Reporter) -> Result<Status> {
    let opened = globals.crate_dir().map(|folder| PlayerCrate::open(&folder));
    if let Some(Ok(checkout)) = opened
        && checkout.year().is_none()
    {
        let [year, day] = args.numbers[..] else {
            bail!(
                "this project has puzzles of many years\nhelp: name both the year and the day, as in `new 2018 18`"
            )
        };
        let project = globals.project(reporter)?;
        let puzzle = add_to_checkout(&checkout, date(year, day)?, reporter)?;
        day_files::complete(&project, &puzzle, reporter);
        return Ok(Status::Fine);
    }
    let (folder, date) = if let [year, day] = args.numbers[..] {
        (globals.crate_dir().unwrap_or_else(|| usual_folder(year)), date(year, day)?)
    } else {
        let folder = globals.crate_dir().or_else(crate_around).unwrap_or_default();
        let player_crate = PlayerCrate::open(&folder)?;
        let year = player_crate.year().filter(|&year| year != 0).context(
            "this crate has no year, so it has no day to start\n\
             help: `cargo automata new YEAR DAY` adds a puzzle here, and `automata new YEAR DAY` makes a crate",
        )?;
        let date = match args.numbers[..] {
            [day] => date(year, day)?,
            _ => todays_or_next(&player_crate, year)?,
        };
        (folder, date)
    };
    let puzzle = add_day(&folder, date, reporter)?;
    day_files::complete(&globals.project_in(Some(folder), reporter)?, &puzzle, reporter);
    Ok(Status::Fine)
}

/// Adds a puzzle to our checkout, unless it is there.
pub(super) fn add_to_checkout(
    checkout: &PlayerCrate,
    date: Date,
    listener: &mut dyn Listener,
) -> Result<Puzzle> {
    let _turn = scaffold::take_turn(&checkout.folder, listener)?;
    let (puzzle, files) = checkout::add_puzzle(checkout, date)?;
    let (name, day) = (puzzle.name(), puzzle.calendar.day);
    let done = what_was_written(&files).unwrap_or("the project has this puzzle already".into());
    listener
        .notice(Notice::Result(format!("{name}: {done}\n{name}: `cargo aoc -d {day}` runs it")));
    Ok(puzzle)
}

/// Adds a day to a player's crate, and makes that crate if there is none.
pub(super) fn add_day(
    folder: &Path,
    Date { year, day }: Date,
    listener: &mut dyn Listener,
) -> Result<Puzzle> {
    let _turn = scaffold::take_turn(folder, listener)?;
    if scaffold::create_crate(folder, year, listener)? {
        listener.notice(Notice::Result(format!("made the crate {}", shown(folder))));
    }
    let player_crate = PlayerCrate::open(folder)?;
    let its_year = player_crate.year().unwrap_or(0);
    ensure!(
        its_year == year,
        "that crate is for {its_year}, and a crate holds only one year\n\
         help: --crate aoc{year} makes another"
    );
    let new_day = player_crate.days().swap_remove(usize::from(day) - 1);
    let files = scaffold::add_day(&player_crate, &new_day)?;
    let done = what_was_written(&files).unwrap_or("the crate has this day already".into());
    listener.notice(Notice::Result(format!("day{day}: {done}")));
    Ok(new_day.puzzle)
}

fn what_was_written(files: &[PathBuf]) -> Option<String> {
    (!files.is_empty())
        .then(|| format!("wrote {}", files.iter().map(|file| shown(file)).format(", ")))
}

fn date(year: u16, day: u16) -> Result<Date> {
    let day = u8::try_from(day).ok();
    Date::new(year, day.context("that is no day\nhelp: the year comes first, as in `new 2022 1`")?)
}

fn todays_or_next(player_crate: &PlayerCrate, year: u16) -> Result<Date> {
    match Date::to_start(year, now()) {
        Some(today) => Ok(today),
        None => Date::new(year, player_crate.highest_day().unwrap_or(0) + 1),
    }
}

/// Returns the folder for a year's crate: the crate that we are in if it is for that year, or else `aocYEAR`.
fn usual_folder(year: u16) -> PathBuf {
    match crate_around().map(|folder| PlayerCrate::open(&folder)) {
        Some(Ok(here)) if here.year() == Some(year) => here.folder,
        _ => format!("aoc{year}").into(),
    }
}
