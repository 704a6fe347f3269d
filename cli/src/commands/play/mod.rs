//! `cargo automata play`: fetch a day, run it on every save, and send its answer at the press of a key.

mod pass;
mod sending;
mod watch;

use std::{thread, time::Duration};

use anyhow::{Context, Result};
use itertools::Itertools;

use self::pass::Game;
use super::{
    day_files,
    globals::Globals,
    new,
    options::{PuzzleOption, Timeout},
};
use crate::{
    model::{Date, Day, Event, HOUR, Listener, Notice, Puzzle, Status, Work},
    plan,
    project::{PlayerCrate, Profile, Project},
    report::{self, Reporter},
    system::{
        clock::now,
        paths::{exists, shown},
    },
};

const COUNTDOWN_TICK: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleOption,
    /// Make one pass and send nothing, as happens without a terminal
    #[arg(long)]
    once: bool,
    #[command(flatten)]
    timeout: Timeout,
    /// Make one pass, and print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, globals: &Globals, reporter: &mut Reporter) -> Result<Status> {
    let project = globals.project(reporter)?;
    let player_crate = project.player_crate.as_ref().context(
        "play needs a crate of your own\n\
         help: `automata new YEAR DAY` makes one, and there you type `cargo automata play`",
    )?;
    if args.json {
        reporter.reserve_output();
    }
    let puzzle = day_to_play(&project, player_crate, args.puzzle.name(), reporter)?;
    start_day(&project, player_crate, &puzzle, reporter);

    let game = Game {
        project: &project,
        puzzle,
        machine: globals.machine(),
        format: globals.format(args.json),
        limit: args.timeout.limit,
        has_examples_only: false,
    };
    if args.once || args.json || !report::can_ask() {
        return Ok(game.pass(plan::open_part(&project, &puzzle), reporter)?.status);
    }
    watch::until_quit(game, player_crate, reporter)?;
    Ok(Status::Fine)
}

/// Returns the puzzle to play, and adds it to the crate if need be. If none is named, that is today's, day 1
/// of an empty crate, or else the current one. In our checkout it is the last one added.
fn day_to_play(
    project: &Project,
    player_crate: &PlayerCrate,
    name: Option<&str>,
    listener: &mut dyn Listener,
) -> Result<Puzzle> {
    let Some(year) = player_crate.year() else {
        let last_added = player_crate.calendar().and_then(<[_]>::last).map(|row| row.name);
        return match name.and_then(Date::in_name) {
            Some(date) => puzzle_on(date?, player_crate, listener),
            None => plan::named_or_current(project, name.or(last_added), "play"),
        };
    };
    let todays = Date::to_start(year, now()).map(|date| date.day);
    let first_day = player_crate.highest_day().is_none().then_some(1);
    let unnamed = todays.or(first_day).map(|day| day.to_string());
    let puzzle = plan::named_or_current(project, name.or(unnamed.as_deref()), "play")?;
    puzzle_on(puzzle.date()?, player_crate, listener)
}

/// Returns the crate's puzzle of a date, and adds it if the crate has nothing of it yet.
fn puzzle_on(
    date: Date,
    player_crate: &PlayerCrate,
    listener: &mut dyn Listener,
) -> Result<Puzzle> {
    let has_date = |day: &Day| day.puzzle.date().is_ok_and(|its_date| its_date == date);
    match player_crate.days().into_iter().find(has_date) {
        Some(day) if day.is_listed || player_crate.file_of(&day.puzzle).is_some() => Ok(day.puzzle),
        Some(_) => new::add_day(&player_crate.folder, date, listener),
        None => new::add_to_checkout(player_crate, date, listener),
    }
}

/// Returns the next day's date, if that has unlocked or does so within the hour.
fn day_after(puzzle: &Puzzle) -> Result<Date> {
    let Date { year, day } = puzzle.date()?;
    let next = Date::new(year, day + 1)?;
    if next.unlocks_at() > now() + HOUR {
        next.ensure_unlocked(now())?;
    }
    Ok(next)
}

/// Fetches what is missing of the puzzle, and prints its link and its files. If the puzzle unlocks within the
/// hour, it first waits for that. It does nothing for a puzzle that is not on the site.
fn start_day(
    project: &Project,
    player_crate: &PlayerCrate,
    puzzle: &Puzzle,
    listener: &mut dyn Listener,
) {
    let Ok(date) = puzzle.date() else { return };
    if (1..=HOUR).contains(&date.unlocks_at().saturating_sub(now())) {
        // The first build is the slow one, so we do it while we wait. The next build repeats any error.
        let _ = project.build(Profile::OverflowChecks, listener);
        listener.during(Work::CountingDown(date), |listener| {
            // One more second allows for a clock that is a little fast.
            while now() <= date.unlocks_at() {
                listener.hear(Event::Progress(0.0));
                thread::sleep(COUNTDOWN_TICK);
            }
        });
    }
    day_files::complete(project, puzzle, listener);

    let input = project.input_file(puzzle);
    let files = [Some(input.with_extension("md")), Some(input), player_crate.file_of(puzzle)];
    let files = files.iter().flatten().filter(|file| exists(file)).map(|file| shown(file));
    listener.notice(Notice::Result(format!("{date}: {}\n  {}", date.link(), files.format("\n  "))));
}
