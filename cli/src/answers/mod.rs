//! Changing `answers.toml`. The root package reads it.

mod entries;
mod store;

pub use advent_automata::harness::answers::{AccountInput, Answers};

pub use self::store::Store;
