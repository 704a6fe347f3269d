//! A solver that can be called.
//!
//! A crate's worker is built from this text too, so it needs only `std` and `aoc-runner`.

use std::error::Error;

use aoc_runner::{ArcStr, Runner};

/// Runs a solver's generator, and returns the solver ready to run.
pub type Generator = fn(ArcStr) -> Result<Box<dyn Runner>, Box<dyn Error>>;

/// One `#[aoc(day18, part1, mine)]`, with the function that the macro has written for it.
#[derive(Clone, Copy)]
pub struct Registered {
    pub day: u8,
    pub part: u8,
    pub name: Option<&'static str>,
    /// Whether its body is no more than `None` or `todo!()`.
    pub is_stub: bool,
    pub generator: Generator,
}
