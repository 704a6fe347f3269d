//! One file for each day: its generator, its `#[aoc]` solvers and its worked examples.
//! `docs/your-own-solvers.md` shows how to add yours.

use crate::harness::Extras;

pub static EXTRAS: [&Extras; 3] = [&nebula::EXTRAS, &cubes::EXTRAS, &lights::EXTRAS];

pub mod cubes;
pub mod lights;
pub mod nebula;

// Declare your own files below this comment. The macros must meet a generator before its solvers.
