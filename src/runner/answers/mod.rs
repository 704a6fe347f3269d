//! What is known of the right answers, and how it judges a computed one.

mod format;
mod store;

use num_bigint::BigUint;
use ring::digest::SHA256;

pub use self::{format::parse, store::Store};
use super::{Puzzle, Question};
use crate::Grid;

/// The contents of `answers.toml`.
#[derive(Default)]
pub struct Answers {
    pub accepted: Vec<Accepted>,
    pub rejected: Vec<Rejected>,
    pub inputs: Vec<AccountInput>,
    /// The site takes no answer before this time, in seconds since 1970.
    pub wait_until: u64,
}

/// One part of one puzzle, for one grid.
#[derive(Clone, PartialEq)]
pub struct Key {
    pub puzzle: &'static str,
    pub part: u8,
    pub grid: String,
}

#[derive(Clone)]
pub struct Accepted {
    pub key: Key,
    pub value: BigUint,
    pub source: Source,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Site,
    User,
}

pub struct Rejected {
    pub key: Key,
    pub value: BigUint,
    pub hint: Option<Hint>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hint {
    TooHigh,
    TooLow,
}

/// The grid that the site gave an account.
#[derive(PartialEq)]
pub struct AccountInput {
    pub puzzle: &'static str,
    pub account: String,
    pub grid: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Correct,
    Differs {
        expected: BigUint,
    },
    /// The site has refused this value, or one that with its hint rules it out.
    Rejected {
        value: BigUint,
        hint: Option<Hint>,
    },
    Sample,
    Unknown,
}

/// The SHA-256 of `text`, in hex.
pub fn digest(text: &impl ToString) -> String {
    let hash = ring::digest::digest(&SHA256, text.to_string().as_bytes());
    itertools::join(hash.as_ref().iter().map(|byte| format!("{byte:02x}")), "")
}

/// A number as people and the site write it: digits and nothing else.
pub fn number(text: &str) -> Option<BigUint> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

/// The public answer for `grid`, if it is one of the puzzle's own examples.
pub fn published(puzzle: &Puzzle, grid: &Grid) -> Option<BigUint> {
    let example = puzzle
        .published
        .iter()
        .find(|(text, _)| text.parse::<Grid>().is_ok_and(|example| example == *grid));
    example.map(|&(_, answer)| answer.into())
}

impl Key {
    pub fn new(puzzle: &Puzzle, part: u8, grid: &Grid) -> Self {
        Self { puzzle: puzzle.name, part, grid: digest(grid) }
    }
}

impl Answers {
    pub fn accepted(&self, key: &Key) -> Option<&Accepted> {
        self.accepted.iter().find(|accepted| accepted.key == *key)
    }

    /// The digest of the grid that `account` is known to have for `puzzle`.
    pub fn input_of(&self, puzzle: &Puzzle, account: &str) -> Option<&str> {
        let input = self
            .inputs
            .iter()
            .rfind(|input| input.puzzle == puzzle.name && input.account == account);
        input.map(|input| input.grid.as_str())
    }

    pub fn judge(
        &self,
        puzzle: &Puzzle,
        question: Question,
        grid: &Grid,
        answer: &BigUint,
    ) -> Verdict {
        if puzzle.is_sample(grid) {
            return Verdict::Sample;
        }
        let Some(part) = question.part().filter(|&part| question == puzzle.question(part)) else {
            return Verdict::Unknown;
        };
        match published(puzzle, grid) {
            Some(expected) => Verdict::against(&expected, answer),
            // Spare a large grid the digest.
            None if self.accepted.is_empty() && self.rejected.is_empty() => Verdict::Unknown,
            None => self.verdict(&Key::new(puzzle, part, grid), answer),
        }
    }

    pub fn verdict(&self, key: &Key, answer: &BigUint) -> Verdict {
        let accepted = self.accepted(key);
        // The site's word outranks the user's.
        let rejection = self
            .rejection(key, answer)
            .filter(|_| accepted.is_none_or(|known| known.source == Source::User));
        rejection
            .or(accepted.map(|known| Verdict::against(&known.value, answer)))
            .unwrap_or(Verdict::Unknown)
    }

    fn rejection(&self, key: &Key, answer: &BigUint) -> Option<Verdict> {
        let rules_out = |rejected: &&Rejected| match rejected.hint {
            Some(Hint::TooHigh) => *answer >= rejected.value,
            Some(Hint::TooLow) => *answer <= rejected.value,
            None => *answer == rejected.value,
        };
        let rejected =
            self.rejected.iter().filter(|rejected| rejected.key == *key).find(rules_out)?;
        Some(Verdict::Rejected { value: rejected.value.clone(), hint: rejected.hint })
    }
}

impl Source {
    fn name(self) -> &'static str {
        if self == Self::Site { "site" } else { "user" }
    }
}

impl Hint {
    pub const ALL: [Self; 2] = [Self::TooHigh, Self::TooLow];

    pub fn name(self) -> &'static str {
        if self == Self::TooHigh { "too high" } else { "too low" }
    }
}

impl Verdict {
    fn against(expected: &BigUint, answer: &BigUint) -> Self {
        if expected == answer {
            Self::Correct
        } else {
            Self::Differs { expected: expected.clone() }
        }
    }

    pub fn is_wrong(&self) -> bool {
        matches!(self, Self::Differs { .. } | Self::Rejected { .. })
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Differs { .. } | Self::Rejected { .. } => "wrong",
            Self::Sample => "sample",
            Self::Unknown => "unknown",
        }
    }
}

/// The name, and for a wrong answer the reason.
impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Differs { expected } => write!(f, "wrong (expected {expected})"),
            Self::Rejected { value, hint: Some(hint) } => {
                write!(f, "wrong (the site said {value} is {})", hint.name())
            }
            Self::Rejected { .. } => write!(f, "wrong (the site rejected it)"),
            _ => f.write_str(self.name()),
        }
    }
}
