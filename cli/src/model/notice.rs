//! What a command tells the user beside its rows.

use anyhow::Error;

use super::input::InputName;

/// A sentence for the user. It is worded where it arises, unless the logic depends on what it is about.
#[derive(Debug)]
pub enum Notice {
    /// What the command has done, as a line on standard output.
    Result(String),
    /// One of the paragraphs below a table.
    Paragraph(String),
    Note(String),
    Warning(String),
    /// Something could not be done, but the command goes on.
    Error(String),
    /// An input has a size that no real one has, as a download has if it is cut short.
    OddSize {
        input: InputName,
        size: String,
    },
    /// This is told only once, however many inputs have them.
    CarriageReturns(InputName),
}

impl Notice {
    pub fn error(error: &Error) -> Self {
        Self::Error(format!("{error:#}"))
    }
}
