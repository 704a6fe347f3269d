//! The forgiving reader. It accepts a text that is exactly one grid, and reports all that it skips.
//!
//! The grid is a list or string that no code can change, or else rows. Each is looked for in the text
//! as it is written, and in a view of it without the margins of its comments.

use std::borrow::Cow;

use itertools::Itertools;

use super::{
    Grid, ParseError,
    cell::{self, Found, looks_like_a_row, row_width},
    code, decode,
    error::{Address, Flaw, Result, refuse, second_grid},
    life_cells,
    line::{condition_in, is_code, is_label},
    margin,
    rows::{self, TOO_MUCH},
    surroundings,
    text::{before, first_line, is_filled, is_gap, last_line, lines},
    words::{ends_in_test_call, words_of},
};
use crate::printable::printable;

/// The most lines that an input may have. It is enough for a list of 2000×2000 with each cell on a line of
/// its own.
const MOST_LINES: usize = 1 << 22;

const TOO_LONG: &str =
    "the input is past the limit of 4,194,304 lines\ncheck that this is the right file";
const EMPTY: &str = "the input is empty\nsave the grid in it, with one row per line";
const NO_GRID: &str = "there is no grid in this text\nwrite rows of `#` and `.`, or a two-level list such as [[1, 0], [0, 1]]";
const ONLY_CODE: &str = "this is code, but there is no grid in it\npaste the list, string or comment that holds the grid";
const OTHER_TEXT: &str = "there is no grid in this text, or it is past the limit of a few MiB of words around one\ncheck that this is the right file";
const LINE_BREAK: &str = "`{}` is a line break in some programs, and a space in others\nreplace it with an ordinary line break, or remove it";
const TWO_GRIDS: &str = "`{}` may be a cell or the margin of a comment, so this is either a";
const CONDITION: &str = "the compiler may leave out some rows here\nkeep only the rows that count, and remove this line";
const PLAIN: &str = "keep only the grid that you mean, with no spaces between its cells";

/// A grid from [`Grid::read`], and what was passed over to get it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The grid.
    pub grid: Grid,
    /// The lines of headings, fences and code around it, counted from 1. Tell the user of these.
    pub skipped_lines: Vec<usize>,
    /// The code on the grid's own lines, with `…` for the grid. It cannot change the grid.
    pub skipped_code: Option<String>,
}

impl Reading {
    /// Describes what was passed over, in words such as `skipped lines 1-3, 9`, if anything was.
    #[must_use]
    pub fn note(&self) -> Option<String> {
        let mut runs = self.skipped_lines.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
        let noun = if self.skipped_lines.len() > 1 { "lines" } else { "line" };
        let lines =
            self.skipped_lines.first().map(|_| format!("skipped {noun} {}", runs.join(", ")));
        let code = self.skipped_code.iter().map(|it| format!("passed over the code `{it}`"));
        lines.into_iter().chain(code).reduce(|lines, code| format!("{lines}, and {code}"))
    }
}

pub(super) fn read(bytes: &[u8]) -> std::result::Result<Reading, ParseError> {
    if has_too_many_lines(bytes) {
        return Err(ParseError::new(TOO_LONG));
    }
    let (text, _) = decode::text(bytes)?;
    // DOS tools end a file with Ctrl-Z.
    let text = &*without_secrets(text.trim_end_matches('\x1A'));
    if !is_filled(text) {
        return Err(ParseError::new(EMPTY));
    }
    let reading = whatever_ends_a_line(text).map_err(|flaw| ParseError::at(text, &flaw));
    decode::other_format(text, reading.is_ok()).map_or(reading, Err)
}

/// Overwrites each long hexadecimal word with `x`. Such a word is never part of a grid, but it may be a
/// session token that was pasted into the wrong file, and our errors and notes quote the text.
fn without_secrets(text: &str) -> Cow<'_, str> {
    const SHORTEST_SECRET: usize = 32;
    let is_a_secret = |word: &&str| {
        word.len() >= SHORTEST_SECRET && word.bytes().any(|digit| digit.is_ascii_alphabetic())
    };
    let mut safe = Cow::Borrowed(text);
    for secret in text.split(|symbol: char| !symbol.is_ascii_hexdigit()).filter(is_a_secret) {
        let start = before(text, secret).len();
        safe.to_mut().replace_range(start..start + secret.len(), &"x".repeat(secret.len()));
    }
    safe
}

fn has_too_many_lines(bytes: &[u8]) -> bool {
    [b'\n', b'\r'].into_iter().any(|end| memchr::memchr_iter(end, bytes).count() > MOST_LINES)
}

/// Reads a text that may hold unusual line breaks, such as a form feed. Some editors start a new line at
/// each of these characters, and others show a space. So if one stands within a line, both readings must
/// give the same grid.
fn whatever_ends_a_line(text: &str) -> Result<Reading> {
    const BREAKS: [char; 5] = ['\u{B}', '\u{C}', '\u{85}', '\u{2028}', '\u{2029}'];
    let as_spaces = choose(text);
    let Some(place) = lines(text).find_map(|line| line.trim().matches(BREAKS).next()) else {
        return as_spaces;
    };
    let broken = lines(text).map(|line| line.trim_matches(BREAKS).replace(BREAKS, "\n")).join("\n");
    let as_breaks = (!has_too_many_lines(broken.as_bytes())).then(|| choose(&broken));
    match (as_spaces, as_breaks) {
        (Ok(reading), Some(Ok(other))) if reading.grid == other.grid => Ok(reading),
        _ => refuse(place, LINE_BREAK),
    }
}

fn choose(text: &str) -> Result<Reading> {
    // Even the largest grid is little but its cells, so a large file of anything else shows at once.
    if text.matches(|c| !is_gap(c) && !cell::may_hold(c)).nth(1 << 20).is_some() {
        return refuse(text, OTHER_TEXT);
    }
    let view = margin::blanked(text);
    match read_value(text, view.as_deref())? {
        Some(reading) => Ok(reading),
        None => read_rows(text, view.as_deref()),
    }
}

/// Reads a list or string, in the code or else in a comment.
fn read_value(text: &str, view: Option<&str>) -> Result<Option<Reading>> {
    let in_code = code::find(text)?;
    let in_view = view.map(|view| (view, code::find(view)));
    match (in_code, in_view) {
        (Some(_), Some((view, Err(flaw)))) if flaw.is_ambiguity => placed(view, text, flaw),
        (Some(value), _) => {
            check_no_condition(text, &value.found)?;
            let reading = account_for(text, view.unwrap_or(text), &value.found)?;
            surroundings::check(text, &value).map(|()| Some(reading))
        }
        (None, Some((view, in_comment))) => {
            let reading = in_comment.and_then(|value| {
                let Some(value) = value else { return Ok(None) };
                let reading = account_for_view(view, text, &value.found)?;
                surroundings::check(view, &value).map(|()| Some(reading))
            });
            reading.or_else(|flaw| placed(view, text, flaw))
        }
        (None, None) => Ok(None),
    }
}

/// Refuses a grid with a line such as `#if 0` among its rows. Only its `#endif` tells that from a comment.
fn check_no_condition(text: &str, found: &Found) -> Result<()> {
    let is_compiled =
        || lines(text).any(|line| matches!(condition_in(line), Some("endif" | "cfg")));
    match lines(before(found.start, found.end)).find(|line| condition_in(line).is_some()) {
        Some(line) if is_compiled() => refuse(line.trim_start(), CONDITION),
        _ => Ok(()),
    }
}

/// Reads rows, with a margin or without.
fn read_rows(text: &str, view: Option<&str>) -> Result<Reading> {
    let others: Vec<&str> = lines(text).filter(|line| row_width(line) == 0).take(1000).collect();
    let has_code = others.iter().any(|line| is_code(line));
    let as_written = find_rows(text, has_code).map(|found| account_for(text, text, &found?));
    let uncommented = view.and_then(|view| {
        let reading = find_rows(view, true)?.and_then(|found| account_for_view(view, text, &found));
        Some(reading.or_else(|flaw| placed(view, text, flaw)))
    });
    let is_a_stray = |reading: &Reading| (reading.grid.height(), reading.grid.width()) == (1, 1);
    match (as_written, uncommented) {
        (Some(Ok(cell)), Some(Ok(margin))) if cell.grid != margin.grid => {
            cell_or_margin(text, &others, cell, margin)
        }
        (Some(Ok(reading)), Some(Err(flaw))) if flaw.is_ambiguity || is_a_stray(&reading) => {
            Err(flaw)
        }
        (Some(Ok(reading)), _) => Ok(reading),
        (Some(outcome), None) | (_, Some(outcome)) => outcome,
        (None, None) => refuse(text.trim_start(), if has_code { ONLY_CODE } else { NO_GRID }),
    }
}

/// Looks for a grid that is written as rows. Code often has a lone `...` or a banner of `#`, so there we
/// accept only a grid with at least two rows and a dead cell.
fn find_rows(text: &str, is_in_code: bool) -> Option<Result<Found<'_>>> {
    if let Some(found) = life_cells::read(text).transpose() {
        return Some(found);
    }
    let mut pairs = lines(text).filter(|line| is_filled(line)).tuple_windows();
    if is_in_code && !pairs.any(start_a_grid) {
        return None;
    }
    rows::read(&mut lines(text)).transpose()
}

fn start_a_grid((upper, lower): (&str, &str)) -> bool {
    let has_dead_cell = |row: &str| row_width(row) > 1 && row.contains(['.', '0', 'f', 'F']);
    looks_like_a_row(upper)
        && looks_like_a_row(lower)
        && (has_dead_cell(upper) || has_dead_cell(lower))
}

/// Chooses between two readings of a `#` or `*` that starts every row. It is a cell if it is spaced as the
/// other cells are. But it is a margin in code whose other lines start with it too.
fn cell_or_margin(text: &str, others: &[&str], cell: Reading, margin: Reading) -> Result<Reading> {
    let row = lines(text).find(|line| row_width(line) > 1).unwrap_or(text);
    let sign = |line| margin::of(line).replace(" */", " *");
    let is_carried = others.iter().any(|line| sign(line) == sign(row));
    let has_code = others.iter().any(|line| is_code(line) && !is_label(line));
    let stands_off = !row.trim().split(|c| !is_gap(c)).skip(1).take(2).all_equal();
    let shown = |grid: &Grid| format!("{:.400}", format!("{grid:?}").trim_end());
    match (stands_off, is_carried, has_code) {
        _ if cell.grid.height() != margin.grid.height() || sign(row).is_empty() => second_grid(row),
        (false, false, false) => Ok(cell),
        (true, ..) | (_, true, true) => Ok(margin),
        _ => refuse(
            row,
            &format!("{TWO_GRIDS} {}\nor a {}\n{PLAIN}", shown(&cell.grid), shown(&margin.grid)),
        ),
    }
}

/// Moves a flaw in `view` to the same place in `text`.
fn placed<T>(view: &str, text: &str, flaw: Flaw) -> Result<T> {
    Err(Flaw { place: Address::of(&text[flaw.place.offset_in(view)..]), ..flaw })
}

/// Does the work of [`account_for`] for a grid that was found in `view`, after checking that all its rows
/// have the same margin. The place of any flaw is in `view` too.
fn account_for_view(view: &str, text: &str, found: &Found) -> Result<Reading> {
    margin::check_even(view, text, before(view, found.start).len()..before(view, found.end).len())?;
    account_for(view, text, found)
}

/// Makes the [`Reading`], with a list of the lines of `text` that are not the grid's. Refuses those lines
/// if they hold a second grid, in `text` or in its `twin`, which is the same text with or without margins.
fn account_for(text: &str, twin: &str, found: &Found) -> Result<Reading> {
    let [start, end] = [found.start, found.end].map(|place| before(text, place).len());
    let mut skipped_lines = Vec::new();
    let mut above = ["", ""];
    for (number, (line, twin_line)) in (1..).zip(lines(text).zip(lines(twin))) {
        let at = before(text, line).len();
        let is_outside = at >= end || at + line.len() <= start;
        if is_outside && (is_filled(line) || is_filled(twin_line)) {
            skipped_lines.push(number);
            let mut pairs = std::mem::replace(&mut above, [line, twin_line]).into_iter().zip(above);
            if pairs.any(|rows| row_width(rows.0) == row_width(rows.1) && start_a_grid(rows)) {
                return second_grid(if at < start { found.start } else { line });
            } else if skipped_lines.len() > 1000 {
                return refuse(line, TOO_MUCH);
            }
        }
    }
    let skipped_code = code_beside(last_line(&text[..start]), first_line(&text[end..]));
    Ok(Reading { grid: found.grid.clone(), skipped_lines, skipped_code })
}

/// Quotes the nearest part of the code, unless that is only quotes, brackets and a test case's call.
fn code_beside(left: &str, right: &str) -> Option<String> {
    let left = left.char_indices().nth_back(60).map_or(left, |(at, _)| &left[at..]).trim_start();
    let code = format!("{left}…{:.60}", right.trim_end());
    let is_plain = words_of(&code.to_lowercase()).all(ends_in_test_call);
    (!is_plain).then(|| printable(&code))
}
