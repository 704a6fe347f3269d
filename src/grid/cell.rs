//! The ways to write a cell, and the check that one input keeps to one of them.

use super::{Grid, ParseError};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symbol {
    /// `#`, `O`, `o`, `*` or `.`
    Mark(char),
    Digit(bool),
    Word(bool),
}

impl Symbol {
    /// The cell that `text` starts with, perhaps in quotes, and the text after it.
    pub fn take(text: &str) -> Option<(Self, &str)> {
        match text.chars().next()? {
            quote @ ('"' | '\'') => {
                let (symbol, rest) = Self::take_bare(&text[1..])?;
                Some((symbol, rest.strip_prefix(quote)?))
            }
            _ => Self::take_bare(text),
        }
    }

    fn take_bare(text: &str) -> Option<(Self, &str)> {
        match text.chars().next()? {
            mark @ ('#' | 'O' | 'o' | '*' | '.') => Some((Self::Mark(mark), &text[1..])),
            digit @ ('0' | '1') => Some((Self::Digit(digit == '1'), &text[1..])),
            't' | 'T' => Some((Self::Word(true), after_word(text, "true")?)),
            'f' | 'F' => Some((Self::Word(false), after_word(text, "false")?)),
            _ => None,
        }
    }

    fn is_alive(self) -> bool {
        !matches!(self, Self::Mark('.') | Self::Digit(false) | Self::Word(false))
    }

    fn goes_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Mark(a), Self::Mark(b)) => a == b || a == '.' || b == '.',
            (Self::Digit(_), Self::Digit(_)) | (Self::Word(_), Self::Word(_)) => true,
            _ => false,
        }
    }

    fn spelling(self) -> String {
        match self {
            Self::Mark(mark) => mark.into(),
            Self::Digit(alive) => u8::from(alive).to_string(),
            Self::Word(alive) => alive.to_string(),
        }
    }
}

/// Matches `word` in any case, even if a terminal has wrapped the line in the middle of it.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    word.chars().try_fold(text, |rest, letter| {
        let rest = if rest.starts_with(['\r', '\n']) { rest.trim_start() } else { rest };
        rest.strip_prefix([letter, letter.to_ascii_uppercase()])
    })
}

/// White space, and the invisible characters that web pages and editors leave in text.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

/// The error for a character that is no cell. `rest` is a slice of `text` that starts with it.
pub(super) fn stray(text: &str, rest: &str) -> ParseError {
    let found = super::error::printable(rest.chars().take(1));
    if rest.starts_with('…') {
        return ParseError::new(
            "`…` is not a cell",
            "an editor may have made it of three dots, or cut the text short",
        )
        .at(text, rest);
    }
    let help = "correct it: cells are `#` and `.`, `1` and `0`, or `true` and `false`";
    ParseError::new(format!("`{found}` is not a cell"), help).at(text, rest)
}

/// Collects cells into a grid, row by row. Each place given to it is a slice of `text`.
pub(super) struct Builder<'a> {
    text: &'a str,
    /// The symbols seen so far for a dead cell and for a live one.
    seen: [Option<Symbol>; 2],
    words: Vec<u64>,
    height: usize,
    /// The cells in the row being read.
    length: usize,
    /// The width of the first row, and where it ends.
    first: Option<(usize, &'a str)>,
    /// The second row's error and width, until the third shows which of the two is at fault.
    dispute: Option<(ParseError, usize)>,
}

impl<'a> Builder<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            seen: [None; 2],
            words: Vec::new(),
            height: 0,
            length: 0,
            first: None,
            dispute: None,
        }
    }

    /// Whether `symbol` could be part of this grid.
    pub fn admits(&self, symbol: Symbol) -> bool {
        self.seen.iter().flatten().all(|seen| seen.goes_with(symbol))
    }

    pub fn has_dead_cells(&self) -> bool {
        self.seen[0].is_some()
    }

    pub fn width(&self) -> usize {
        self.first.map_or(0, |(width, _)| width)
    }

    pub fn push(&mut self, symbol: Symbol, place: &str) -> Result<(), ParseError> {
        if let Some(other) = self.seen.iter().flatten().find(|seen| !seen.goes_with(symbol)) {
            let cause = format!(
                "`{}` is mixed with `{}`, which is ambiguous",
                symbol.spelling(),
                other.spelling()
            );
            let help = "use one pair throughout: `#` or the letter `O` with `.`, the digits `1` and `0`, or `true` and `false`";
            return Err(ParseError::new(cause, help).at(self.text, place));
        }
        if self.length == Grid::MAX_SIDE || self.height == Grid::MAX_SIDE {
            let cause = format!("the grid is past the limit of {} cells a side", Grid::MAX_SIDE);
            return Err(ParseError::new(cause, "use a smaller grid").at(self.text, place));
        }
        self.seen[usize::from(symbol.is_alive())] = Some(symbol);
        let bit = u64::from(symbol.is_alive()) << (self.length % 64);
        match self.words.last_mut() {
            Some(word) if !self.length.is_multiple_of(64) => *word |= bit,
            _ => self.words.push(bit),
        }
        self.length += 1;
        Ok(())
    }

    pub fn end_row(&mut self, place: &'a str) -> Result<(), ParseError> {
        let length = std::mem::take(&mut self.length);
        let (width, first_end) = *self.first.get_or_insert((length, place));
        self.height += 1;
        let ragged = |row: usize, length: usize, other: usize, width: usize, place: &str| {
            let cause = format!(
                "row {row} has {length} cell{}, but row {other} has {width}",
                if length == 1 { "" } else { "s" }
            );
            ParseError::new(cause, "every row must be as long as the others: copy the grid again")
                .at(self.text, place)
        };
        match self.dispute.take() {
            Some((_, second)) if second == length => Err(ragged(1, width, 2, length, first_end)),
            Some((error, _)) => Err(error),
            None if length == 0 => {
                Err(ParseError::new("this row is empty", "copy the grid again")
                    .at(self.text, place))
            }
            None if length == width => Ok(()),
            None if self.height == 2 => {
                self.dispute = Some((ragged(2, length, 1, width, place), length));
                Ok(())
            }
            None => Err(ragged(self.height, length, 1, width, place)),
        }
    }

    /// The grid, once at least one row has ended.
    pub fn finish(self) -> Result<Grid, ParseError> {
        let width = self.width();
        match self.dispute {
            Some((error, _)) => Err(error),
            None => Ok(Grid { height: self.height, width, words: self.words }),
        }
    }
}
