//! Lines of text, and what one row looks like.

use super::cell::{Symbol, is_space};

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

/// LF, CR and CRLF each end one line.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let texts =
        text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
    (1..).zip(texts).map(|(number, text)| Line { number, text })
}

fn is_delimiter(c: char) -> bool {
    matches!(c, ',' | ';')
}

pub(super) fn is_gap(c: char) -> bool {
    is_space(c) || is_delimiter(c)
}

/// Where a line stops being a row. Each holds the line from there on.
#[derive(Clone, Copy)]
pub(super) enum Flaw<'a> {
    Stray(&'a str),
    /// Two delimiters with nothing between them, or a gap in a row that is otherwise packed.
    Missing(&'a str),
}

impl<'a> Line<'a> {
    /// The line without the gaps around it.
    pub fn content(self) -> &'a str {
        self.text.trim_matches(is_gap)
    }

    fn margin(self) -> &'a str {
        &self.text[..self.text.len() - self.text.trim_start_matches(is_gap).len()]
    }

    /// The indentation that can be seen, and the length of the content.
    pub fn extent(self) -> [usize; 2] {
        [self.margin().matches(char::is_whitespace).count(), self.content().len()]
    }

    /// Empty, or an empty row of a spreadsheet.
    pub fn is_blank(self) -> bool {
        self.text.split("\"\"").all(|part| part.chars().all(is_gap))
    }

    pub fn is_fence(self) -> bool {
        ["```", "~~~"].iter().any(|fence| self.content().starts_with(fence))
    }

    /// The number of cells, if this is a row.
    pub fn row_width(self) -> Option<usize> {
        self.cells()
            .try_fold(0, |count, cell| cell.ok().map(|_| count + 1))
            .filter(|&count| count > 0)
    }

    /// The empty spreadsheet columns before the first cell.
    pub fn empty_columns(self) -> usize {
        let has_tabs = self.content().contains('\t');
        self.margin().chars().filter(|&c| is_delimiter(c) || (has_tabs && c == '\t')).count()
    }

    /// Each cell with the text that starts at it, up to the first flaw.
    pub fn cells(self) -> impl Iterator<Item = Result<(Symbol, &'a str), Flaw<'a>>> {
        let (mut rest, mut is_first, mut is_packed) = (self.content(), true, None);
        std::iter::from_fn(move || {
            let line = std::mem::take(&mut rest);
            let place = line.trim_start_matches(is_gap);
            if place.is_empty() {
                return None;
            }
            let Some((symbol, after)) = Symbol::take(place) else {
                return Some(Err(Flaw::Stray(place)));
            };
            if !std::mem::take(&mut is_first) {
                let gap = &line[..line.len() - place.len()];
                let is_doubled =
                    gap.matches(is_delimiter).count() > 1 || gap.matches('\t').count() > 1;
                if is_doubled || *is_packed.get_or_insert(gap.is_empty()) != gap.is_empty() {
                    return Some(Err(Flaw::Missing(line)));
                }
            }
            rest = after;
            Some(Ok((symbol, place)))
        })
    }
}
