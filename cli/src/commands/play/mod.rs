//! `cargo automata play`: the whole morning in one command.

mod pass;
mod sending;
mod watch;

use std::{thread, time::Duration};

use anyhow::{Context, Result};

use self::pass::Game;
use super::{
    day_files,
    globals::Globals,
    new,
    options::{PuzzleOption, Timeout, as_a_players_day},
};
use crate::{
    model::{Date, Event, HOUR, Listener, Notice, Puzzle, Status, Work},
    plan,
    project::{PlayerCrate, Profile, Project},
    report::{self, Reporter},
    system::{clock::now, paths::exists},
};

const COUNTDOWN_TICK: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
#[command(mut_args(as_a_players_day))]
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
    let puzzle = day_to_play(&project, player_crate, args.puzzle.name())?;
    start_day(&project, player_crate, &puzzle, reporter)?;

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

fn day_to_play(
    project: &Project,
    player_crate: &PlayerCrate,
    name: Option<&str>,
) -> Result<Puzzle> {
    let todays = Date::to_start(player_crate.year, now()).map(|date| date.day);
    let first_day = player_crate.highest_day().is_none().then_some(1);
    let unnamed = todays.or(first_day).map(|day| day.to_string());
    plan::named_or_current(project, name.or(unnamed.as_deref()), "play")
}

/// A day can be started in the hour before it unlocks.
fn day_after(project: &Project, puzzle: &Puzzle) -> Result<Puzzle> {
    let Date { year, day } = puzzle.date()?;
    let next = Date::new(year, day + 1)?;
    if next.unlocks_at() > now() + HOUR {
        next.ensure_unlocked(now())?;
    }
    Ok(project.days()[usize::from(day)].puzzle)
}

fn start_day(
    project: &Project,
    player_crate: &PlayerCrate,
    puzzle: &Puzzle,
    listener: &mut dyn Listener,
) -> Result<()> {
    let date = puzzle.date()?;
    let has_solvers = !player_crate.days()[usize::from(date.day) - 1].solvers.is_empty();
    if !has_solvers && player_crate.file_of(date.day).is_none() {
        new::add_day(&project.folder, date, listener)?;
    }
    if (1..=HOUR).contains(&date.unlocks_at().saturating_sub(now())) {
        // The first build is the slow one, and now it costs nothing. Any error will come again.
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
    let files = [Some(input.with_extension("md")), Some(input), player_crate.file_of(date.day)];
    let files = files.into_iter().flatten().filter(|file| exists(file)).collect();
    listener.notice(Notice::DayIsAt { date, files });
    Ok(())
}
