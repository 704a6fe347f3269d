//! A command in any language as a solver. It runs as its author runs it, and is judged on evidence.

mod advice;
mod copy;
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
mod work_folder;

pub use self::{solver::Program, words::With};
