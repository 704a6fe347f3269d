//! What is wrong with an input, where, and what to do about it.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::text::lines;
use crate::printable::printable;

/// The error for an input that is not exactly one grid. The message gives the cause, the line with a caret
/// under the fault, and what to do next.
#[derive(Clone, PartialEq, Eq)]
pub struct ParseError {
    message: String,
    position: Option<(usize, usize)>,
}

/// A fault at some place in the text that is being read.
pub(super) struct Flaw {
    pub place: Address,
    /// The cause, and then a line of help.
    pub message: String,
    /// Whether the text seems to hold a second grid. Then no other way to read it may be accepted.
    pub is_ambiguity: bool,
}

pub(super) type Result<T> = std::result::Result<T, Flaw>;

/// The address at which a slice starts. The reader works on slices of one text, and none of them knows its
/// own offset.
#[derive(Clone, Copy)]
pub(super) struct Address(usize);

impl Address {
    pub fn of(slice: &str) -> Self {
        Self(slice.as_ptr().addr())
    }

    /// Returns the offset in `text`, of which the slice must be a part.
    pub fn offset_in(self, text: &str) -> usize {
        self.0 - Self::of(text).0
    }
}

pub(super) fn refuse<T>(place: &str, message: &str) -> Result<T> {
    Err(Flaw { place: Address::of(place), message: message.into(), is_ambiguity: false })
}

pub(super) fn refuse_as_ambiguous<T>(place: &str, message: &str) -> Result<T> {
    Err(Flaw { place: Address::of(place), message: message.into(), is_ambiguity: true })
}

pub(super) fn second_grid<T>(place: &str) -> Result<T> {
    refuse_as_ambiguous(place, "a second grid starts here\nkeep only one grid in each file")
}

pub(super) const KEEP_ONLY: &str = "keep only the grid in the file, as it is meant to be read";

pub(super) fn not_understood<T>(place: &str) -> Result<T> {
    refuse(place, &format!("this is not understood, and may change the grid\n{KEEP_ONLY}"))
}

impl ParseError {
    /// Reports a fault of the input as a whole.
    pub(crate) fn new(message: &str) -> Self {
        Self { message: message.replacen('\n', "\nhelp: ", 1), position: None }
    }

    /// Reports a fault in `text`. In the flaw's message, `{}` stands for the character at its place.
    pub(super) fn at(text: &str, flaw: &Flaw) -> Self {
        const SHOWN: usize = 36;
        let (head, tail) = text.split_at(flaw.place.offset_in(text));
        let (line, left) = (1..).zip(lines(head)).last().unwrap_or((1, ""));
        let (right, column) = (lines(tail).next().unwrap_or(""), left.chars().count() + 1);
        let cut = left.char_indices().nth_back(SHOWN - 1).map_or(0, |(at, _)| at);
        let dots = |is_cut: bool| if is_cut { "…" } else { "" };
        let left = printable(&format!("{}{}", dots(cut > 0), &left[cut..]));
        let right = printable(&format!("{right:.SHOWN$}{}", dots(right.chars().count() > SHOWN)));
        let message = flaw.message.replace("{}", &printable(&format!("{tail:.1}")));
        let (cause, help) = message.rsplit_once('\n').unwrap_or_default();
        let [gutter, indent] = [line.to_string().len(), left.width()].map(|n| " ".repeat(n));
        let quote = format!(" {line} | {left}{right}\n {gutter} | {indent}^");
        let message = format!("line {line}, column {column}: {cause}\n{quote}\nhelp: {help}");
        Self { message, position: Some((line, column)) }
    }

    /// Returns the line and column of the fault, counted from 1, unless the input as a whole is at fault.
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

/// Writes the plain message, since `cargo aoc` prints errors with `{:#?}`.
impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ParseError {}
