//! The catalogue of puzzles, finding inputs, timing, and recorded answers.
//! No part of the library's promise.
#![allow(clippy::missing_errors_doc, clippy::must_use_candidate, reason = "not documented API")]

pub mod answers;
mod catalogue;
pub mod files;
mod input;
mod timing;

pub use catalogue::{Advent, PUZZLES, Puzzle, Question, Solver, Variant};
pub use input::Input;
pub use timing::{Timed, measure};
