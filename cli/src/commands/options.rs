//! The groups of options that several commands share.

use std::{ffi::OsStr, path::PathBuf, time::Duration};

use advent_automata::REGISTRY;
use anyhow::Result;
use clap::{
    Arg, Args, Command,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};
use harness::{day_number, name_in_words};

use crate::{
    finder::{Program, With},
    model::{Automaton, Backend, Day, InputFile, Listener, Puzzle, Solver, Status, Trial},
    plan::{self, Choice, Inputs, Lineup, Plan},
    system::paths::is_same_file,
};

#[derive(Args)]
pub struct PuzzleOption {
    /// The puzzle, by its name, its day or its date, such as `17` or `2020 17`
    #[arg(value_parser = PuzzleName::built_in(), ignore_case = true)]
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
    /// Returns the puzzle that the user has named, for the command or option `needed_by`, which requires one.
    pub fn required_by(&self, needed_by: &str, days: &[Day]) -> Result<Puzzle> {
        Ok(plan::required_day(days, self.puzzle.name(), needed_by)?.puzzle)
    }

    /// Returns the days that the options select, each with only the selected solvers.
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

    /// Returns the status to exit with. With `--example`, some example must get an answer, and if the options
    /// name solvers or a program, it must be from one of those.
    pub fn status(&self, plan: &Plan, trials: &[Trial]) -> Status {
        let attempts = || trials.iter().flat_map(Trial::attempts);
        let is_named = |solver: &Solver| solver.is_requested || solver.is_a_program();
        let has_named = attempts().any(|attempt| is_named(attempt.solver));
        let mut meant = attempts().filter(|attempt| !has_named || is_named(attempt.solver));
        if self.example && meant.all(|attempt| attempt.answer().is_none()) {
            return Status::NotDone;
        }
        trials.iter().map(Trial::status).fold(plan.status(), Status::max)
    }

    /// Returns which inputs the options select. `program` is the one that `--with` names.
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

    /// Returns the program that `--with` names, ready to be called, or `None` without that option.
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

/// The parser of a puzzle argument. It accepts a day, a date or one of these names, but the help lists only
/// the names.
#[derive(Clone)]
pub struct PuzzleName(Vec<PossibleValue>);

impl PuzzleName {
    fn built_in() -> Self {
        Self(REGISTRY.calendar.iter().map(|row| PossibleValue::new(row.name)).collect())
    }

    /// Makes a parser for the names of a crate's days. A day that is one of our puzzles also accepts our name
    /// for it, such as `lights`.
    pub fn of(days: &[Day]) -> Self {
        let value = |day: &Day| {
            let ours = day.puzzle.automaton().map(Automaton::name);
            PossibleValue::new(day.puzzle.name()).aliases(ours).hide(!day.is_listed)
        };
        Self(days.iter().map(value).collect())
    }
}

impl TypedValueParser for PuzzleName {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        word: &OsStr,
    ) -> Result<String, clap::Error> {
        let text = word.to_string_lossy().to_lowercase();
        if day_number(&text).is_some_and(|day| (1..=25).contains(&day)) {
            return Ok(text);
        }
        match text.split_once('/').and_then(|(year, day)| name_in_words(year, day)) {
            Some(date) => Ok(date),
            None => PossibleValuesParser::new(self.0.clone()).parse_ref(command, arg, word),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().cloned()))
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 10 or 0.5")
}
