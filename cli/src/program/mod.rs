//! A command in any language as a solver. It runs as its author runs it, and is judged on evidence.
//!
//! A `Launcher` makes one run, and a `Runner` rules out that it went wrong through our doing. `output` chooses
//! its answers blind, `interpretation` withholds a doubtful verdict, and an `Inquiry` makes the runs
//! that those need.

mod advice;
mod crash;
mod function;
mod inquiry;
mod interpretation;
mod launcher;
mod literal;
mod output;
mod python;
mod reads;
mod run;
mod runner;
mod solver;
mod words;

pub use self::{solver::Program, words::With};
