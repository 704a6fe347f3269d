//! Plumbing that knows no puzzle: files, signals, the clock, TOML, digests, patterns and the token.

pub mod clock;
pub mod fields;
pub mod files;
pub mod git;
mod hash;
pub mod interrupt;
pub mod paths;
mod pattern;
pub mod token;

pub use self::{hash::sha256, pattern::pattern};
