//! A command in any language as a solver.

mod function;
mod output;
mod runner;
mod scratch;
mod words;

pub use self::runner::{Program, With};
