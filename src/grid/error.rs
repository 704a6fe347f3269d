//! What is wrong with an input, where, and what to do about it.

use std::fmt;

use unicode_width::UnicodeWidthStr;

/// Characters shown on each side of the fault.
const WINDOW: usize = 36;

/// An input is not exactly one grid. The message gives the cause, the line with a caret under the
/// fault, and what to do next.
#[derive(Clone, PartialEq, Eq)]
pub struct ParseError(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    cause: String,
    help: String,
    place: Option<Place>,
}

#[derive(Clone, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
    /// The line's text before the fault and from it on, fit to print.
    before: String,
    after: String,
}

impl ParseError {
    /// A fault of the input as a whole.
    #[cold]
    pub(crate) fn new(cause: impl Into<String>, help: impl Into<String>) -> Self {
        Self(Box::new(Details { cause: cause.into(), help: help.into(), place: None }))
    }

    /// Places the fault at the start of `place`, a slice of `text`.
    #[cold]
    pub(super) fn at(mut self, text: &str, place: &str) -> Self {
        let (head, tail) = text.split_at(offset(text, place));
        let before = &head[head.rfind(['\n', '\r']).map_or(0, |end| end + 1)..];
        let after = &tail[..tail.find(['\n', '\r']).unwrap_or(tail.len())];
        let column = before.chars().count() + 1;
        let cut = (column - 1).saturating_sub(WINDOW);
        let dots = |is_cut: bool| if is_cut { "…" } else { "" };
        self.0.place = Some(Place {
            line: line_number(head),
            column,
            before: dots(cut > 0).to_owned() + &printable(before.chars().skip(cut)),
            after: printable(after.chars().take(WINDOW))
                + dots(after.chars().nth(WINDOW).is_some()),
        });
        self
    }

    /// The line and column of the fault, counted from 1, unless the input as a whole is at fault.
    #[must_use]
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.place.as_ref().map(|place| (place.line, place.column))
    }
}

/// Where `place`, a slice of `text`, starts in it.
pub(super) fn offset(text: &str, place: &str) -> usize {
    place.as_ptr().addr() - text.as_ptr().addr()
}

/// The number of the line that `head` ends on. LF, CR and CRLF each end one line.
fn line_number(head: &str) -> usize {
    1 + head.matches('\n').count() + head.matches('\r').count() - head.matches("\r\n").count()
}

/// Escapes what a terminal would obey or hide.
pub(super) fn printable(text: impl Iterator<Item = char>) -> String {
    let escaped =
        |c: char| if "'\"\\".contains(c) { c.to_string() } else { c.escape_debug().to_string() };
    text.map(escaped).collect()
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { cause, help, place } = &*self.0;
        if let Some(Place { line, column, before, after }) = place {
            let gutter = " ".repeat(line.to_string().len());
            writeln!(f, "line {line}, column {column}: {cause}")?;
            writeln!(f, " {line} | {before}{after}")?;
            writeln!(f, " {gutter} | {}^", " ".repeat(before.width()))?;
        } else {
            writeln!(f, "{cause}")?;
        }
        write!(f, "help: {help}")
    }
}

/// `cargo aoc` prints errors with `{:#?}`.
impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for ParseError {}
