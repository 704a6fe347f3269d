//! The catalogue of puzzles, finding inputs, and timing. No part of the library's promise.
#![allow(clippy::missing_errors_doc, clippy::must_use_candidate, reason = "not documented API")]

mod catalogue;
mod input;
mod timing;

pub use catalogue::{Advent, PUZZLES, Puzzle, Question, Solver, Variant};
pub use input::Input;
pub use timing::{Timed, measure};
