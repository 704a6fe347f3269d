//! All that is public only for the `automata` command and the benchmarks. It may change.
#![allow(missing_docs, clippy::missing_errors_doc, reason = "it is no part of the API")]

pub mod forms;
mod registry;
mod settings;

use std::{borrow::Cow, fmt::Display};

pub use self::{
    registry::{REGISTERED, name_of_unnamed},
    settings::Settings,
};
use crate::{Grid, LimitError, ParseError};
pub use crate::{
    calendar::{CALENDAR, Origin, Row},
    grid::decode::decode,
    printable::printable,
};

/// The text of any day's input as [`decode`] gives it, unless the file is plainly something else.
pub fn input_text(bytes: &[u8]) -> Result<(Cow<'_, str>, bool), ParseError> {
    check_size(bytes.len())?;
    crate::grid::decode::text(bytes)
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
