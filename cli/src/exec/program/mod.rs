//! A command in any language as a solver. It runs as its author runs it, and is judged on evidence.
//!
//! There are three layers, and each distrusts the one below it. A `Launcher` makes one run, a `Runner` rules
//! out that the run went wrong through our doing, and a `Reader` that we have picked the wrong number from it.

mod advice;
mod crash;
mod function;
mod launcher;
mod output;
mod prefetch;
mod python;
mod reader;
mod reads;
mod run;
mod runner;
mod solver;
mod template;
mod words;

pub use self::{solver::Program, words::With};
