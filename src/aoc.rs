//! What the `#[aoc]` functions pass around, so that `cargo aoc` can mark a sample's answer.

use std::fmt;

use crate::{Grid, ParseError, slots::Slot};

pub(crate) struct Input {
    grid: Grid,
    /// The file that the user has yet to save, if this is the sample.
    missing: Option<&'static str>,
}

impl Input {
    pub fn parse(text: &str, slot: &Slot) -> Result<Self, ParseError> {
        let is_sample = text.trim_end() == slot.sample.trim_end();
        Ok(Self { grid: text.parse()?, missing: is_sample.then_some(slot.file) })
    }

    pub fn answer<T, E>(&self, solve: impl FnOnce(&Grid) -> Result<T, E>) -> Result<Answer<T>, E> {
        Ok(Answer { value: solve(&self.grid)?, missing: self.missing })
    }
}

pub(crate) struct Answer<T> {
    value: T,
    missing: Option<&'static str>,
}

impl<T: fmt::Display> fmt::Display for Answer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.value)?;
        self.missing.map_or(Ok(()), |file| write!(f, " (sample: save your input as input/{file})"))
    }
}
