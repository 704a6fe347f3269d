//! What the `#[aoc]` functions pass around, so that `cargo aoc` can mark a sample's answer.

use std::fmt;

use crate::{Grid, Options, ParseError, slots::Slot};

pub(crate) struct Input {
    grid: Grid,
    remark: Remark,
}

/// The library does not print, so what the user should know goes with the answer.
#[derive(Clone)]
enum Remark {
    None,
    Sample { missing: &'static str },
    Skipped(String),
}

impl Input {
    pub fn parse(text: &str, slot: &Slot) -> Result<Self, ParseError> {
        let reading = Grid::read(text.as_bytes(), &Options::new())?;
        let remark = if text.trim_end() == slot.sample.trim_end() {
            Remark::Sample { missing: slot.file }
        } else {
            reading.note().map_or(Remark::None, Remark::Skipped)
        };
        Ok(Self { grid: reading.grid, remark })
    }

    pub fn answer<T, E>(&self, solve: impl FnOnce(&Grid) -> Result<T, E>) -> Result<Answer<T>, E> {
        Ok(Answer(solve(&self.grid)?, self.remark.clone()))
    }
}

pub(crate) struct Answer<T>(T, Remark);

impl<T: fmt::Display> fmt::Display for Answer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self(value, Remark::None) => write!(f, "{value}"),
            Self(value, Remark::Sample { missing }) => {
                write!(f, "{value} (sample: save your input as input/{missing})")
            }
            Self(value, Remark::Skipped(note)) => write!(f, "{value} ({note})"),
        }
    }
}
