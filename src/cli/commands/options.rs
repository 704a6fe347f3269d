//! The groups of options that several commands share.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use advent_automata::harness::CALENDAR;
use anyhow::Result;
use clap::{
    Arg, Args,
    builder::{PossibleValue, PossibleValuesParser},
};

use crate::{
    exec::{Program, With},
    model::{Backend, Day, Listener, Puzzle, Status, Tally},
    plan::{self, Choice, Inputs, Lineup, Plan},
};

#[derive(Args)]
pub struct PuzzleOption {
    /// The puzzle, by its name or by its day, such as `17` or `day17`
    #[arg(value_parser = puzzle_names(), ignore_case = true)]
    puzzle: Option<String>,
    /// The puzzle, by its day as in `cargo aoc`
    #[arg(short, long, conflicts_with = "puzzle")]
    day: Option<String>,
}

#[derive(Args)]
pub struct Selection {
    #[command(flatten)]
    pub puzzle: PuzzleOption,
    /// Take only this part
    #[arg(short, long)]
    pub part: Option<u8>,
    /// Read the input from this file, or from standard input for `-`
    #[arg(short, long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Use the puzzle's worked examples, whose answers are published
    #[arg(long, conflicts_with = "input")]
    pub example: bool,
}

#[derive(Args)]
pub struct Skip {
    /// Leave out the solvers with these names
    #[arg(id = "skip", long, value_name = "NAMES", value_delimiter = ',')]
    pub names: Vec<String>,
}

#[derive(Args)]
pub struct ProgramOptions {
    /// Use a program in any language, such as solution.py or 'node day18.js {}'
    #[arg(long, value_name = "COMMAND")]
    with: Option<String>,
    /// The file that the program opens for its input, which is used unless you have saved or named another
    #[arg(long, value_name = "NAME", requires = "with")]
    reads: Option<PathBuf>,
}

#[derive(Args)]
pub struct Timeout {
    /// Stop a solver if one call takes longer than this
    #[arg(id = "timeout", long, value_name = "SECONDS", value_parser = seconds)]
    pub limit: Option<Duration>,
}

impl PuzzleOption {
    pub fn name(&self) -> Option<&str> {
        self.puzzle.as_deref().or(self.day.as_deref())
    }
}

impl Selection {
    /// The puzzle that is named, for a command or an option that cannot do without one.
    pub fn required_by(&self, needed_by: &str, days: &[Day]) -> Result<Puzzle> {
        Ok(plan::required_day(days, self.puzzle.name(), needed_by)?.puzzle)
    }

    /// The days that are meant, each with only the solvers that are.
    pub fn choose(
        &self,
        days: Vec<Day>,
        names: &[String],
        skipped: &[String],
        extra: Option<Backend>,
        lineup: Lineup,
    ) -> Result<Vec<Day>> {
        if self.input.is_some() {
            self.required_by("-i", &days)?;
        }
        plan::choose(
            days,
            &Choice { puzzle: self.puzzle.name(), part: self.part, names, skipped, extra, lineup },
        )
    }

    /// The exit code. To try the examples and have run none is no success.
    pub fn status(&self, plan: &Plan, tally: &Tally) -> Status {
        if self.example && !tally.has_any_answer() {
            Status::NotDone
        } else {
            plan.status().max(tally.status)
        }
    }

    /// `own_input` is the file that a program reads, if it has one.
    pub fn inputs<'a>(&'a self, own_input: Option<&'a Path>) -> Inputs<'a> {
        match &self.input {
            Some(path) => Inputs::File(path),
            None if self.example => Inputs::Examples { part: self.part },
            None if self.puzzle.name().is_some() => {
                own_input.map_or(Inputs::Saved, Inputs::SavedOr)
            }
            None => Inputs::SavedIfAny,
        }
    }
}

impl ProgramOptions {
    pub fn with(&self) -> Option<With<'_>> {
        let command = self.with.as_deref()?;
        Some(With { command, reads: self.reads.as_deref() })
    }

    pub fn own_input(&self) -> Option<PathBuf> {
        self.with()?.own_input()
    }

    /// The program, ready to be called, if there is one.
    pub fn prepare(
        &self,
        selection: &Selection,
        timeout: &Timeout,
        days: &[Day],
        listener: &mut dyn Listener,
    ) -> Result<Option<Program>> {
        let Some(with) = self.with() else { return Ok(None) };
        let puzzle = selection.required_by("--with", days)?;
        Program::new(&with, &puzzle, selection.part, timeout.limit, listener).map(Some)
    }
}

/// Rewords the arguments of a [`PuzzleOption`] for a crate that has only days.
pub fn as_a_players_day(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "puzzle" => {
            arg.value_name("DAY").hide_possible_values(true).help("The day, such as `5` or `day5`")
        }
        "day" => arg.help("The day, as in `cargo aoc`"),
        _ => arg,
    }
}

/// The days are accepted but not listed.
fn puzzle_names() -> PossibleValuesParser {
    let days = (1..=25).flat_map(|day| [format!("{day}"), format!("day{day}")]);
    let days = days.map(|day| PossibleValue::new(&*day.leak()).hide(true));
    PossibleValuesParser::new(CALENDAR.iter().map(|row| PossibleValue::new(row.name)).chain(days))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 10 or 0.5")
}
