//! The groups of options that several commands share.

use std::{ffi::OsStr, path::PathBuf, time::Duration};

use advent_automata::harness::{CALENDAR, name_in_words};
use anyhow::Result;
use clap::{
    Arg, Args, Command,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};

use crate::{
    model::{Backend, Day, InputFile, Listener, Puzzle, Status, Tally},
    plan::{self, Choice, Inputs, Lineup, Plan},
    program::{Program, With},
    system::paths::is_same_file,
};

#[derive(Args)]
pub struct PuzzleOption {
    /// The puzzle, by its name, its day or its date, such as `17` or `2020 17`
    #[arg(value_parser = PuzzleName, ignore_case = true)]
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

    /// Which inputs are meant. `program` is that of `--with`.
    pub fn inputs(&self, program: Option<&Program>) -> Inputs {
        let own_file = program.and_then(|program| program.own_file.clone());
        match &self.input {
            Some(path) => Inputs::File(
                own_file
                    .filter(|own| is_same_file(&own.path, path))
                    .unwrap_or(InputFile { path: path.clone(), literal: None }),
            ),
            None if self.example => Inputs::Examples { part: self.part },
            None if self.puzzle.name().is_some() => own_file.map_or(Inputs::Saved, Inputs::SavedOr),
            None => Inputs::SavedIfAny,
        }
    }
}

impl ProgramOptions {
    pub fn with(&self) -> Option<With<'_>> {
        let command = self.with.as_deref()?;
        Some(With { command, reads: self.reads.as_deref() })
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

/// Days and dates are accepted, but only the names are listed.
#[derive(Clone)]
struct PuzzleName;

impl TypedValueParser for PuzzleName {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        word: &OsStr,
    ) -> Result<String, clap::Error> {
        let text = word.to_string_lossy().to_lowercase();
        let is_a_day =
            (1..=25).any(|day| text.strip_prefix("day").unwrap_or(&text) == day.to_string());
        let is_a_date =
            text.split_once('/').is_some_and(|(year, day)| name_in_words(year, day).is_some());
        if is_a_day || is_a_date {
            return Ok(text);
        }
        PossibleValuesParser::new(CALENDAR.iter().map(|row| row.name)).parse_ref(command, arg, word)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue>>> {
        Some(Box::new(CALENDAR.iter().map(|row| PossibleValue::new(row.name))))
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 10 or 0.5")
}
