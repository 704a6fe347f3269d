//! Fast, exact solvers for three cellular-automaton puzzles.
//!
//! | Module | Puzzle |
//! | --- | --- |
//! | [`nebula`] | Google Foobar, Expanding Nebula |
//! | [`cubes`] | Advent of Code 2020 day 17, Conway Cubes |
//! | [`lights`] | Advent of Code 2015 day 18, Like a GIF For Your Yard |
//!
//! Each takes a [`Grid`] and [`Options`], and returns an exact answer or a [`LimitError`].
//!
//! ```
//! use advent_automata::{Grid, Options, cubes, lights, nebula};
//!
//! let glider: Grid = ".#.\n..#\n###".parse()?;
//! let options = Options::new();
//!
//! assert_eq!(cubes::count(&glider, 3, cubes::STEPS, &options)?, 112_u32.into());
//! assert_eq!(lights::count(&glider, lights::Corners::Free, 1, &options)?, 4);
//! assert_eq!(nebula::count(&"O.O\n.O.\nO.O".parse()?, &options)?, 4_u32.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The solvers print nothing and keep nothing between calls. The default feature, `cli`, is only
//! for `cargo aoc` and `cargo run`, so depend on it with `default-features = false`.
#![cfg_attr(for_cargo_aoc, allow(dead_code, reason = "the harness, which calls it, is left out"))]

pub mod cubes;
mod grid;
pub mod lights;
mod limit;
pub mod nebula;
mod options;
mod pool;
mod printable;
mod simd;
#[cfg(test)]
mod testing;

pub use grid::{Grid, ParseError, Reading};
pub use limit::LimitError;
pub use num_bigint::{BigInt, BigUint};
pub use options::Options;
pub use simd::SimdLevel;

#[cfg(feature = "cli")]
#[allow(missing_docs, reason = "it is public only through `harness`")]
mod calendar;
#[cfg(feature = "cli")]
#[allow(missing_docs, clippy::missing_errors_doc, reason = "it is public only through `harness`")]
mod forms;
#[cfg(all(feature = "cli", not(for_cargo_aoc)))]
#[doc(hidden)]
pub mod harness;
#[cfg(feature = "cli")]
mod puzzles;
#[cfg(feature = "cli")]
#[allow(missing_docs, reason = "it is public only through `harness`")]
mod settings;

// This must come last, since it lists the solvers that the modules above have registered.
#[cfg(all(feature = "cli", not(rust_analyzer)))]
aoc_runner_derive::aoc_lib! { year = 0 }

/// In an editor the macro would see no solver, and would empty the list that `cargo aoc` reads.
#[cfg(rust_analyzer)]
pub struct Factory();
