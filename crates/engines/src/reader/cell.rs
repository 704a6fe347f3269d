//! The ways to write a cell and a row, and the check that a grid keeps to one of them.

use super::{
    Grid,
    error::{Result, refuse},
    text::is_gap,
};

pub(super) const MISSING: &str = "a cell or a separator is missing here\nwrite out every cell, dead ones too, with the same separator between all of them";
pub(super) const STRAY: &str =
    "`{}` is not a cell\ncorrect it: cells are `#` and `.`, `1` and `0`, or `true` and `false`";
const STRAYS: [(char, &str); 2] = [
    ('…', "`…` is not a cell\nan editor may have made it of three dots, or cut the text short"),
    ('\u{FFFD}', "this byte is no character\nsave the file as UTF-8"),
];
const MIXED: &str = "which is ambiguous\nuse one pair throughout: `#` or the letter `O` with `.`, the digits `1` and `0`, or `true` and `false`";
const BARE: &str = "this `#` has no quotes, unlike the other cells, so it may start a comment\nput it in quotes if it is a cell, and otherwise remove it";
const RAGGED: &str = "every row must be as long as the others: copy the grid again";
const TOO_LARGE: &str = "the grid is past the limit of 32768 cells per side\nuse a smaller grid";

/// Returns the cell that `text` starts with, perhaps in quotes, and the text after it. A cell is known by
/// its symbol: a mark, a digit, or `t` or `f` for a word.
pub(super) fn take(text: &str) -> Option<(char, &str)> {
    let (quote, bare) = text.split_at(usize::from(text.starts_with(['"', '\''])));
    let (symbol, rest) = match bare.chars().next()? {
        digit @ ('0' | '1') => (digit, skip_fraction(&bare[1..])),
        symbol @ ('#' | 'O' | 'o' | '*' | '.') => (symbol, &bare[1..]),
        't' | 'T' => ('t', after_word(bare, "true")?),
        'f' | 'F' => ('f', after_word(bare, "false")?),
        _ => return None,
    };
    Some((symbol, rest.strip_prefix(quote)?))
}

/// Skips what makes a digit a float of the same value, as in `1.0` or `1.000e+00`.
fn skip_fraction(text: &str) -> &str {
    let Some(zeros) = text.strip_prefix(".0") else { return text };
    let after = zeros.trim_start_matches('0');
    let after = after.strip_prefix("e+00").unwrap_or(after);
    if after.starts_with(['0', '1', '.']) { text } else { after }
}

/// Whether `c` can be part of a cell, as it is in `"#"`, `np.False_`, `1u64` or `1.0e+00`.
#[inline]
pub(super) fn may_hold(c: char) -> bool {
    let is_in_a_word = || "truefalsnpi_23468+".contains(c.to_ascii_lowercase());
    matches!(c, '#' | 'O' | 'o' | '*' | '.' | '0' | '1' | '"' | '\'') || is_in_a_word()
}

/// Matches `word` in any case, even if a terminal has wrapped the line in the middle of it.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    word.chars().try_fold(text, |rest, letter| {
        let rest = if rest.starts_with(['\r', '\n']) { rest.trim_start() } else { rest };
        rest.strip_prefix([letter, letter.to_ascii_uppercase()])
    })
}

/// Returns the symbol for a dead cell that goes with `symbol`.
pub(super) fn dead(symbol: char) -> char {
    match symbol {
        '0' | '1' => '0',
        't' | 'f' => 'f',
        _ => '.',
    }
}

/// Returns the separator in the `gap` between two cells: a comma, a semicolon or a tab with any spaces
/// around it, or else a space. Returns `None` for an empty gap.
fn separator(gap: &str) -> Option<char> {
    let mark = [',', ';', '\t'].into_iter().find(|&mark| gap.contains(mark));
    mark.or((!gap.is_empty()).then_some(' '))
}

type Visit<'v, 'a> = dyn FnMut(char, &'a str) -> Result<()> + 'v;

/// Visits each cell of a row, and returns their number and the one separator that parts them all.
pub(super) fn each<'a>(line: &'a str, visit: &mut Visit<'_, 'a>) -> Result<(usize, Option<char>)> {
    let (mut rest, mut count, mut first) = (line.trim_matches(is_gap), 0, None);
    while !rest.is_empty() {
        let place = rest.trim_start_matches(is_gap);
        let gap = &rest[..rest.len() - place.len()];
        let Some((symbol, after)) = take(place) else {
            let known = STRAYS.into_iter().find(|stray| place.starts_with(stray.0));
            return refuse(place, known.map_or(STRAY, |stray| stray.1));
        };
        let is_doubled = gap.matches([',', ';']).count() > 1 || gap.matches('\t').count() > 1;
        if count > 0 && (is_doubled || *first.get_or_insert(separator(gap)) != separator(gap)) {
            return refuse(rest, MISSING);
        }
        visit(symbol, place)?;
        (rest, count) = (after, count + 1);
    }
    Ok((count, first.flatten()))
}

/// Returns the number of cells in a line, or 0 if it is no row.
pub(super) fn row_width(line: &str) -> usize {
    each(line, &mut |_, _| Ok(())).map_or(0, |row| row.0)
}

/// Whether a line is a row of two or more cells, or is so near one that it was meant as one.
pub(super) fn looks_like_a_row(line: &str) -> bool {
    let length = line.matches(|c| !is_gap(c)).count().max(2);
    let is_most = |pair| 2 * line.matches(pair).count() > length;
    row_width(line) > 1 || [['#', '.'], ['O', '.'], ['*', '.'], ['1', '0']].into_iter().any(is_most)
}

/// A grid, with the places where its text starts and ends.
pub(super) struct Found<'a> {
    pub grid: Grid,
    pub start: &'a str,
    pub end: &'a str,
}

/// Collects cells into a grid, row by row.
#[derive(Default)]
pub(super) struct Builder<'a> {
    /// The symbols seen so far for a dead cell and for a live one.
    pub seen: [Option<char>; 2],
    /// The number of cells in each row that has ended, and where it ended.
    pub rows: Vec<(usize, &'a str)>,
    words: Vec<u64>,
    length: usize,
    has_quoted_cell: bool,
    has_bare_dot: bool,
    first_bare_hash: Option<&'a str>,
}

impl<'a> Builder<'a> {
    /// Returns a symbol seen earlier that `symbol` does not go with.
    pub fn clash(&self, symbol: char) -> Option<char> {
        let fits = |seen: char| seen == symbol || dead(seen) == symbol || dead(symbol) == seen;
        self.seen.into_iter().flatten().find(|&seen| !fits(seen))
    }

    pub fn push(&mut self, symbol: char, place: &'a str) -> Result<()> {
        if let Some(other) = self.clash(symbol) {
            let message = format!("`{symbol}` is mixed with `{other}`, {MIXED}");
            return refuse(place, &message.replace("`t`", "`true`").replace("`f`", "`false`"));
        } else if self.length == Grid::MAX_SIDE {
            return refuse(place, TOO_LARGE);
        }
        match place.as_bytes().first() {
            Some(b'"' | b'\'') => self.has_quoted_cell = true,
            Some(b'.') => self.has_bare_dot = true,
            Some(b'#') => self.first_bare_hash = self.first_bare_hash.or(Some(place)),
            _ => {}
        }
        let (is_alive, bit) = (symbol != dead(symbol), self.length % 64);
        self.seen[usize::from(is_alive)] = Some(symbol);
        let word = self.words.pop_if(|_| bit > 0).unwrap_or(0);
        self.words.push(word | u64::from(is_alive) << bit);
        self.length += 1;
        Ok(())
    }

    pub fn end_row(&mut self, place: &'a str) -> Result<()> {
        let width = std::mem::take(&mut self.length);
        self.rows.push((width, place));
        match width {
            0 => refuse(place, "this row is empty\ncopy the grid again"),
            _ if width.max(self.rows.len()) > Grid::MAX_SIDE => refuse(place, TOO_LARGE),
            _ => Ok(()),
        }
    }

    /// Returns the grid, or refuses it if its rows differ in length or a `#` may start a comment. At least
    /// one row must have ended.
    pub fn finish(self) -> Result<Grid> {
        if let Some(place) = self.first_bare_hash
            && self.has_quoted_cell
            && !self.has_bare_dot
        {
            return refuse(place, BARE);
        }
        // If the second and third rows agree, it is the first that is at fault.
        let model =
            if matches!(self.rows[..], [a, b, c, ..] if a.0 != b.0 && b.0 == c.0) { 2 } else { 1 };
        let (height, width) = (self.rows.len(), self.rows[model - 1].0);
        let Some((row, &(length, end))) = (1..).zip(&self.rows).find(|(_, row)| row.0 != width)
        else {
            return Ok(Grid::from_words(height, width, self.words));
        };
        let cells = if length == 1 { "cell" } else { "cells" };
        refuse(
            end,
            &format!("row {row} has {length} {cells}, but row {model} has {width}\n{RAGGED}"),
        )
    }
}
