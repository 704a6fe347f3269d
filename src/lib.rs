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
//! The library prints nothing and keeps nothing between calls. Its default feature, `cli`, is only
//! for `cargo aoc` and the `automata` command, so depend on it with `default-features = false`.

mod crew;
pub mod cubes;
mod grid;
pub mod lights;
mod limit;
pub mod nebula;
mod options;
mod printable;
mod simd;
#[cfg(test)]
mod testing;

pub use grid::{Grid, ParseError, Reading};
pub use limit::LimitError;
pub use num_bigint::{BigInt, BigUint};
pub use options::Options;
#[doc(hidden)]
pub use printable::printable;
pub use simd::SimdLevel;

// These are public only for the `automata` command and the benchmarks, and may change.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod calendar;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod harness;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod puzzles;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod runner;

// This must come last, since it lists the solvers that the modules above have registered.
#[cfg(feature = "cli")]
aoc_runner_derive::aoc_lib! { year = 0 }
