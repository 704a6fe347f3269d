//! One file for each day, with its generator and its `#[aoc]` solvers.
//! `docs/your-own-solvers.md` shows how to add a solver or a puzzle.

pub mod cubes;
pub mod lights;
pub mod nebula;

// Declare your own files below this comment. The macros must meet a generator before its solvers.
