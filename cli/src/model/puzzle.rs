//! A puzzle, and a day: a puzzle with its solvers.

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use harness::{InputSpec, Origin, Row};

use super::{
    Key,
    automaton::Automaton,
    date::Date,
    input::{Input, Variation},
    normalised,
    solver::Solver,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Puzzle {
    /// The puzzle's row of the calendar, with its day, its name and its real date.
    pub calendar: Row,
    /// The puzzle's name in `answers.toml`.
    pub stored_name: &'static str,
    /// The year that tables and JSON name. Only the days of a player's own crate have one.
    pub crate_year: Option<u16>,
    /// The parts that it has, whether or not they have solvers yet.
    pub parts: &'static [u8],
}

#[derive(Clone, Debug)]
pub struct Day {
    pub puzzle: Puzzle,
    /// In order of part. Within a part the default solver comes first.
    pub solvers: Vec<Solver>,
    /// Our own solver for each part, if `check` has one to add to `solvers` as their judge.
    pub referees: Vec<Solver>,
    /// Whether a command that names no puzzle includes this day.
    pub is_listed: bool,
}

impl Puzzle {
    pub fn name(&self) -> &'static str {
        self.calendar.name
    }

    pub fn automaton(&self) -> Option<Automaton> {
        Automaton::of(&self.calendar)
    }

    /// Returns what we know of its inputs, if it is one of our three.
    pub fn spec(&self) -> Option<&'static InputSpec> {
        self.automaton().map(Automaton::spec)
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.calendar.is_named(name)
            || self.automaton().is_some_and(|automaton| automaton.name().eq_ignore_ascii_case(name))
    }

    /// Returns what identifies an input in `answers.toml`, whatever form its file has.
    pub fn digest(&self, input: &Input) -> String {
        harness::input::digest(self.spec(), input.rows())
    }

    /// Returns the published answer, if this is the input and the question of a worked example.
    pub fn published(&self, input: &Input, part: u8) -> Option<&'static str> {
        let Variation { steps, dims: None } = input.variation else { return None };
        self.spec()?.published(input.rows(), part, steps)
    }

    /// Returns the key in `answers.toml` of one part, for the input with this digest.
    pub fn key(&self, part: u8, digest: &str) -> Key {
        Key { puzzle: self.stored_name.into(), part, digest: digest.into() }
    }

    /// Returns the puzzle's year and day on adventofcode.com, or an error if it has none that we know.
    pub fn date(&self) -> Result<Date> {
        let name = self.name();
        match self.calendar.origin {
            Origin::Advent { year, day } => Date::new(year, day),
            Origin::Foobar => bail!(
                "{name} is not on adventofcode.com\n\
                 help: keep its answer with `automata record {name} ANSWER`"
            ),
            Origin::Unknown => {
                bail!("the year of {name} is not known\nhelp: add a row for it in src/calendar.rs")
            }
        }
    }

    /// Returns the part that was asked for, or else the only one. `needed_by` is the command or option that
    /// the error names.
    pub fn one_part(&self, asked: Option<u8>, needed_by: &str) -> Result<u8> {
        match (asked, self.parts) {
            (None, &[only]) => Ok(only),
            (None, _) => bail!("{needed_by} needs a part: -p 1 or -p 2"),
            (Some(part), parts) if parts.contains(&part) => Ok(part),
            (Some(part), _) => Err(self.no_solver(part)),
        }
    }

    pub fn no_solver(&self, part: u8) -> Error {
        let name = self.name();
        if !self.parts.contains(&part) {
            return anyhow!("{name} has no part {part}");
        }
        anyhow!(
            "{name} has no solver for part {part}\n\
             help: register one with #[aoc(day{}, part{part})]",
            self.calendar.day
        )
    }

    /// Whether the puzzle's answers are counts: digits only, in which leading zeros mean nothing.
    fn answers_are_counts(&self) -> bool {
        self.automaton().is_some()
    }

    /// Returns an answer in the form in which it is kept and compared. Fails unless it is one line of text.
    pub fn normalised(&self, answer: &str) -> Result<String> {
        ensure!(!answer.trim().is_empty(), "the answer is empty");
        normalised(answer, self.answers_are_counts()).context("an answer is one line of text")
    }

    pub fn could_have(&self, answer: &str) -> bool {
        !self.answers_are_counts() || answer.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Returns the normalised answer, or an error if it cannot be one of this puzzle's.
    pub fn checked_answer(&self, answer: &str) -> Result<String> {
        let answer = self.normalised(answer)?;
        ensure!(
            self.could_have(&answer),
            "the answers of {} are digits only, and `{answer}` is not",
            self.name()
        );
        Ok(answer)
    }
}
