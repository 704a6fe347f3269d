//! What a command tells the user besides the rows of its table.

use anyhow::Error;

use super::input::InputName;

/// A message for the user. Most are worded by the code that raises them. One has a variant of its own only
/// if other code must recognise it.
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
    /// An input has carriage returns. The user is told only once, however many inputs have them.
    CarriageReturns(InputName),
}

impl Notice {
    pub fn error(error: &Error) -> Self {
        Self::Error(format!("{error:#}"))
    }
}
