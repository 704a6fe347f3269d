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
//! for the `automata` binary: depend on it with `default-features = false`.

mod aoc;
mod crew;
pub mod cubes;
mod grid;
pub mod lights;
mod limit;
pub mod nebula;
mod options;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod picture;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod runner;
mod simd;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod site;
#[doc(hidden)]
pub mod slots;
#[cfg(test)]
mod testing;

pub use grid::{Grid, ParseError, Reading};
pub use limit::LimitError;
pub use num_bigint::{BigInt, BigUint};
pub use options::Options;
pub use simd::SimdLevel;

// Last, since it lists the solvers that the modules above have registered.
aoc_runner_derive::aoc_lib! { year = 0 }
