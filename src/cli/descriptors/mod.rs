//! What we know about a puzzle beyond its solvers. Each ability is optional by itself.

mod cubes;
mod foobar;
mod grids;
mod lights;
mod mistakes;
mod nebula;
mod shrink;

use advent_automata::{
    LimitError, Options, ParseError,
    cubes::Formula,
    harness::{Origin, Row},
    lights::Corners,
};
use fastrand::Rng;

pub use self::{
    mistakes::{Mistake, Mistakes},
    shrink::Shrinker,
};
use crate::runner::{Adapt, Input, Setting};

static ALL: [&Descriptor; 3] = [&nebula::NEBULA, &cubes::CUBES, &lights::LIGHTS];

type Reader = fn(&str, &Options) -> Result<Reading, ParseError>;
type FindFormula = fn(&Input, &Options) -> Result<Formula, LimitError>;

pub struct Descriptor {
    /// Only our own puzzles have one.
    pub name: Option<&'static str>,
    pub origin: Origin,
    /// An input of our own making, which stands in until the user saves theirs.
    pub sample: Option<&'static str>,
    pub examples: &'static [Example],
    /// The options that change the question, each with the value that the puzzle has for it.
    pub settings: &'static [(&'static str, Option<u64>)],
    /// Whether an answer is digits only, with no meaning in the zeros before them.
    pub answers_are_counts: bool,
    /// Finds the clean rows in a text. Without it, they are the text's lines.
    pub read: Option<Reader>,
    /// What `answers.toml` takes the digest of, if that is not the clean rows.
    pub key: Option<fn(&str) -> String>,
    /// Makes an input such as the site would set.
    pub random: Option<fn(&mut Rng) -> String>,
    pub shrinker: Option<&'static Shrinker>,
    pub mistakes: Option<&'static Mistakes>,
    pub adapt: Option<Adapt>,
    pub scene: Option<Scene>,
    pub formula: Option<FindFormula>,
}

/// Any other day.
const PLAIN: Descriptor = Descriptor {
    name: None,
    origin: Origin::Unknown,
    sample: None,
    examples: &[],
    settings: &[],
    answers_are_counts: false,
    read: None,
    key: None,
    random: None,
    shrinker: None,
    mistakes: None,
    adapt: None,
    scene: None,
    formula: None,
};

/// A worked example from the puzzle's text. Its answer only ever judges a computed one.
pub struct Example {
    /// Clean rows. The first form is the one that `--example` runs.
    pub forms: &'static [&'static str],
    pub part: u8,
    pub settings: &'static [Setting],
    pub answer: &'static str,
}

#[derive(Default)]
pub struct Reading {
    /// The clean rows, unless the text already is that.
    pub clean: Option<String>,
    /// What was passed over.
    pub note: Option<String>,
    /// The input's size, if no real one has it.
    pub odd_size: Option<String>,
}

/// What `show` draws, with what each part means to the engine.
#[derive(Clone, Copy)]
pub enum Scene {
    Nebula,
    Cubes { dims: [u64; 2] },
    Lights { corners: [Corners; 2] },
}

impl Descriptor {
    /// Foobar has no dates, so there the name counts.
    pub fn of(row: &Row) -> &'static Self {
        let is_it = |it: &&Self| {
            it.origin == row.origin && (row.origin != Origin::Foobar || it.name == Some(row.name))
        };
        ALL.into_iter().find(is_it).unwrap_or(&PLAIN)
    }

    pub fn named(name: &str) -> &'static Self {
        ALL.into_iter().find(|it| it.name == Some(name)).unwrap_or(&PLAIN)
    }

    /// The published answer, if this is the input and the question of a worked example.
    pub fn published(&self, input: &Input, part: u8) -> Option<&'static str> {
        let is_asked = |it: &&Example| {
            it.part == part && it.settings == input.settings && it.forms.contains(&input.rows())
        };
        self.examples.iter().find(is_asked).map(|example| example.answer)
    }
}
