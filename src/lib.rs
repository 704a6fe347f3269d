//! Fast, exact solvers for three cellular-automaton puzzles.

mod aoc;
pub mod cubes;
mod grid;
pub mod lights;
mod limit;
pub mod nebula;
mod options;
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
