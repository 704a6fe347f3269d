//! What is wrong with an input, where, and what to do about it.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::text::lines;
use crate::printable::printable;

/// An input is not exactly one grid. The message gives the cause, the line with a caret under the
/// fault, and what to do next.
#[derive(Clone, PartialEq, Eq)]
pub struct ParseError {
    message: String,
    position: Option<(usize, usize)>,
}

/// The address in the text at which a fault starts, and its cause with a last line of help.
pub(super) struct Flaw(pub usize, pub String);
pub(super) type Result<T> = std::result::Result<T, Flaw>;

pub(super) fn refuse<T>(place: &str, message: &str) -> Result<T> {
    Err(Flaw(place.as_ptr().addr(), message.into()))
}

pub(super) const KEEP_ONLY: &str = "keep only the grid in the file, as it is meant to be read";

pub(super) fn not_understood<T>(place: &str) -> Result<T> {
    refuse(place, &format!("this is not understood, and may change the grid\n{KEEP_ONLY}"))
}

impl ParseError {
    /// A fault of the input as a whole.
    pub(crate) fn new(message: &str) -> Self {
        Self { message: message.replacen('\n', "\nhelp: ", 1), position: None }
    }

    /// A fault in `text`. In its cause, `{}` stands for the character there.
    pub(super) fn at(text: &str, Flaw(address, message): &Flaw) -> Self {
        const SHOWN: usize = 36;
        let (head, tail) = text.split_at(address - text.as_ptr().addr());
        let (line, left) = (1..).zip(lines(head)).last().unwrap_or((1, ""));
        let (right, column) = (lines(tail).next().unwrap_or(""), left.chars().count() + 1);
        let cut = left.char_indices().nth_back(SHOWN - 1).map_or(0, |(at, _)| at);
        let dots = |is_cut: bool| if is_cut { "…" } else { "" };
        let left = printable(&format!("{}{}", dots(cut > 0), &left[cut..]));
        let right = printable(&format!("{right:.SHOWN$}{}", dots(right.chars().count() > SHOWN)));
        let message = message.replace("{}", &printable(&format!("{tail:.1}")));
        let (cause, help) = message.rsplit_once('\n').unwrap_or_default();
        let [gutter, indent] = [line.to_string().len(), left.width()].map(|n| " ".repeat(n));
        let quote = format!(" {line} | {left}{right}\n {gutter} | {indent}^");
        let message = format!("line {line}, column {column}: {cause}\n{quote}\nhelp: {help}");
        Self { message, position: Some((line, column)) }
    }

    /// The line and column of the fault, counted from 1, unless the input as a whole is at fault.
    #[must_use]
    pub fn position(&self) -> Option<(usize, usize)> {
        self.position
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// `cargo aoc` prints errors with `{:#?}`.
impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ParseError {}
