//! Plumbing that knows no puzzle: files, signals, the clock, TOML, digests and patterns.

pub mod clock;
pub mod fields;
pub mod files;
mod hash;
pub mod interrupt;
pub mod paths;
mod pattern;

pub use self::{hash::sha256, pattern::pattern};
