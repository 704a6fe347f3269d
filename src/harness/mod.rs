//! What the runner, the benchmarks and the `automata` command share. It is no API, and may change.
//!
//! The programs that `cargo aoc` generates call none of it, so their builds leave it out.
#![allow(missing_docs, clippy::missing_errors_doc, reason = "it is no part of the API")]

pub mod answers;
pub mod attributes;
pub mod fields;
pub mod input;
pub mod letters;
mod registry;
pub mod units;

use std::fmt::Display;

use itertools::Itertools;

pub use self::registry::{
    Generator, REGISTERED, Registered, SOURCES, STUBS, days, name_of_unnamed, solvers_of,
};
use crate::{Grid, LimitError, ParseError};
pub use crate::{
    calendar::{CALENDAR, Origin, Row, date_name, name_in_words},
    forms::{Form, SCAN, START, YARD},
    grid::decode::decode,
    printable::printable,
    settings::Settings,
};

/// In hex.
pub fn sha256(text: &str) -> String {
    hmac_sha256::Hash::hash(text.as_bytes()).iter().map(|byte| format!("{byte:02x}")).join("")
}

pub fn check_size(bytes: usize) -> Result<(), ParseError> {
    Grid::check_size(bytes)
}

pub fn past_the_limit(job: impl Display, limit: impl Display) -> LimitError {
    LimitError::new(job, limit)
}

/// The scan that follows a previous state of the nebula.
pub fn nebula_step(previous: &Grid) -> Grid {
    crate::nebula::reference::step(previous)
}
