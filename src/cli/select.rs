//! Which puzzles, parts and input a command is about.

use std::path::PathBuf;

use advent_automata::runner::{PUZZLES, Puzzle, Question, Variant};
use anyhow::{Result, anyhow, bail, ensure};
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use itertools::Itertools;

#[derive(Args)]
pub struct Which {
    /// The puzzle
    #[arg(value_parser = by_name())]
    puzzle: Option<&'static Puzzle>,
    /// The puzzle by its `cargo aoc` day
    #[arg(short, long, value_parser = by_day, conflicts_with = "puzzle")]
    day: Option<&'static Puzzle>,
}

fn by_name() -> impl TypedValueParser<Value = &'static Puzzle> {
    PossibleValuesParser::new(PUZZLES.iter().map(|puzzle| puzzle.name))
        .try_map(|name| Puzzle::named(&name).ok_or("no such puzzle"))
}

pub fn by_day(day: &str) -> Result<&'static Puzzle, String> {
    PUZZLES.iter().find(|puzzle| day.parse() == Ok(puzzle.slot.day)).ok_or_else(|| {
        let days = PUZZLES.iter().map(|puzzle| format!("{} ({})", puzzle.slot.day, puzzle.name));
        format!("the days are {}", days.format(", "))
    })
}

impl Which {
    pub fn named(&self) -> Option<&'static Puzzle> {
        self.puzzle.or(self.day)
    }

    /// The puzzle, which `user` cannot do without.
    pub fn required_by(&self, user: &str) -> Result<&'static Puzzle> {
        self.named().ok_or_else(|| needs_a_puzzle(user))
    }
}

pub fn needs_a_puzzle(user: &str) -> anyhow::Error {
    anyhow!(
        "{user} needs a puzzle: one of {}",
        PUZZLES.iter().map(|puzzle| puzzle.name).format(", ")
    )
}

/// The part that was asked for, or the puzzle's only one.
pub fn one_part(puzzle: &Puzzle, asked: Option<u8>, user: &str) -> Result<u8> {
    match (asked, puzzle.parts) {
        (None, &[only]) => Ok(only),
        (None, parts) => bail!("{user} needs a part: -p {}", parts.iter().format(" or -p ")),
        (Some(part), parts) if parts.contains(&part) => Ok(part),
        (Some(part), _) => bail!("{} has no part {part}", puzzle.name),
    }
}

#[derive(Args)]
pub struct Selection {
    #[command(flatten)]
    pub which: Which,
    /// The part
    #[arg(short, long)]
    pub part: Option<u8>,
    /// Read the grid from this file, or from standard input for `-`
    #[arg(short, long, value_name = "FILE")]
    pub input: Option<PathBuf>,
}

/// A puzzle and what it is asked.
pub type Job = (&'static Puzzle, Vec<Question>);

impl Selection {
    /// Each puzzle that is meant, with its questions. An option that does not apply is refused.
    pub fn jobs(&self, steps: Option<u64>, dims: Option<u64>) -> Result<Vec<Job>> {
        if self.input.is_some() {
            self.which.required_by("-i")?;
        }
        if steps.is_some() {
            let puzzle = self.which.required_by("--steps")?;
            ensure!(puzzle.steps.is_some(), "--steps does not apply to {}", puzzle.name);
        }
        if dims.is_some() {
            let puzzle = self.which.required_by("--dims")?;
            ensure!(puzzle.has_dims, "--dims does not apply to {}", puzzle.name);
        }
        let questions = |puzzle: &Puzzle| -> Vec<Question> {
            let steps = steps.or(puzzle.steps).unwrap_or(0);
            let parts =
                puzzle.parts.iter().filter(|&&part| self.part.is_none_or(|asked| asked == part));
            match dims {
                Some(dims) => vec![Question { variant: Variant::Dims(dims), steps }],
                None => {
                    parts.map(|&part| Question { variant: Variant::Part(part), steps }).collect()
                }
            }
        };
        let puzzles = self.which.named().map_or(PUZZLES, std::slice::from_ref);
        let jobs = puzzles.iter().map(|puzzle| (puzzle, questions(puzzle)));
        let jobs: Vec<Job> = jobs.filter(|(_, questions)| !questions.is_empty()).collect();
        if let (true, Some(part)) = (jobs.is_empty(), self.part) {
            match self.which.named() {
                Some(puzzle) => bail!("{} has no part {part}", puzzle.name),
                None => bail!("no puzzle has a part {part}"),
            }
        }
        Ok(jobs)
    }
}
