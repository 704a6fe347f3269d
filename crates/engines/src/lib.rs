//! The three engines of `advent-automata`, with their grid and its reader.
//!
//! Depend on `advent-automata` instead, which offers all of this under the same names. This is a crate
//! of its own so that an edit to a day does not compile it again.

pub mod cubes;
mod grid;
pub mod lights;
mod limit;
pub mod nebula;
mod options;
mod pool;
mod printable;
mod reader;
mod simd;
#[cfg(test)]
mod testing;

pub use grid::Grid;
pub use limit::LimitError;
pub use num_bigint::{BigInt, BigUint};
pub use options::Options;
pub use reader::{ParseError, Reading};
pub use simd::SimdLevel;

/// What our other crates need beyond the API. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        limit::past_the_limit,
        printable::printable,
        reader::{
            check_size,
            decode::{decode, text, utf_8},
        },
    };
}
