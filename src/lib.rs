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

#[doc(inline)]
pub use engines::{
    BigInt, BigUint, Grid, LimitError, Options, ParseError, Reading, SimdLevel, cubes, lights,
    nebula,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use harness::Settings;
#[cfg(feature = "cli")]
use harness::{Registered, Registry, settings};

#[cfg(feature = "cli")]
mod calendar;
#[cfg(feature = "cli")]
mod puzzles;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod specs;

/// All days and solvers, for the runner, the benchmarks and the command. `build.rs` lists the solvers.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub static REGISTRY: Registry = Registry {
    calendar: calendar::CALENDAR,
    specs: &[&specs::SCAN, &specs::START, &specs::YARD],
    solvers: include!(concat!(env!("OUT_DIR"), "/solvers.rs")),
};

// This must come last, since it lists the solvers that the modules above have registered.
#[cfg(all(feature = "cli", not(rust_analyzer)))]
aoc_runner_derive::aoc_lib! { year = 0 }

/// A stand-in for the type that `aoc_lib!` defines. In an editor that macro would see no solver, and would
/// empty the list that `cargo aoc` reads.
#[cfg(rust_analyzer)]
pub struct Factory();
