//! The forgiving reader. It reads a text as it is written, and again without the margins of its
//! comments. It accepts a grid only if there is exactly one, and reports all that it skips.

use std::borrow::Cow;

use itertools::Itertools;

use super::{
    Grid, ParseError,
    cell::{self, Found, looks_like_a_row, row_width},
    code, decode,
    error::{Result, refuse},
    rows::{self, CODE, SECOND_GRID, TOO_MUCH},
    text::{MARGIN, Pattern, before, is_filled, is_gap, lines, pattern, split},
};
use crate::printable::printable;

const EMPTY: &str = "the input is empty\nsave the grid in it, with one row per line";
const NO_GRID: &str = "there is no grid in this text\nwrite rows of `#` and `.`, or a two-level list such as [[1, 0], [0, 1]]";
const ONLY_CODE: &str = "this is code, but there is no grid in it\npaste the list, string or comment that holds the grid";
const OTHER_TEXT: &str = "there is no grid in this text, or it is past the limit of a few MiB of words around one\ncheck that this is the right file";
const LINE_BREAK: &str = "`{}` is a line break in some programs, and a space in others\nreplace it with an ordinary line break, or remove it";
const TWO_GRIDS: &str = "`{}` may be a cell or the margin of a comment, so this is either a";
const PLAIN: &str = "keep only the grid that you mean, with no spaces between its cells";

/// Quotes and brackets alone cannot change a grid, and nor does the call in a Foobar test case.
static HARMLESS: Pattern =
    pattern!(r#"^((?i:solution\.)?(solution|answer)\()?[…"'`\[\]{}(),;\s]*$"#);

/// A grid from [`Grid::read`], and what was passed over to get it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The grid.
    pub grid: Grid,
    /// The lines of headings, fences and code around it, counted from 1. Tell the user of these.
    pub skipped_lines: Vec<usize>,
    /// The code on the grid's own lines, with `…` for the grid. It was not run.
    pub skipped_code: Option<String>,
}

impl Reading {
    /// What was passed over, in words such as `skipped lines 1-3, 9`, if anything was.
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
    let (text, _) = decode::text(bytes)?;
    // DOS tools end a file with Ctrl-Z.
    let text = text.trim_end_matches('\x1A');
    if !is_filled(text) {
        return Err(ParseError::new(EMPTY));
    }
    let reading = whatever_ends_a_line(text).map_err(|flaw| ParseError::at(text, &flaw));
    decode::other_format(text, reading.is_ok()).map_or(reading, Err)
}

/// Some editors start a new line at each of these characters, and others show a space. So one that
/// stands within a line must make no difference.
fn whatever_ends_a_line(text: &str) -> Result<Reading> {
    const BREAKS: [char; 5] = ['\u{B}', '\u{C}', '\u{85}', '\u{2028}', '\u{2029}'];
    let as_spaces = choose(text);
    let Some(place) = lines(text).find_map(|line| line.trim().matches(BREAKS).next()) else {
        return as_spaces;
    };
    let broken = lines(text).map(|line| line.trim_matches(BREAKS).replace(BREAKS, "\n")).join("\n");
    match (as_spaces, choose(&broken)) {
        (Ok(reading), Ok(other)) if reading.grid == other.grid => Ok(reading),
        _ => refuse(place, LINE_BREAK),
    }
}

fn choose(text: &str) -> Result<Reading> {
    // Even the largest grid is little but its cells, so a large file of anything else shows at once.
    if text.matches(|c| !is_gap(c) && !cell::may_hold(c)).nth(1 << 20).is_some() {
        return refuse(text, OTHER_TEXT);
    }
    let others: Vec<&str> = lines(text).filter(|line| row_width(line) == 0).take(1000).collect();
    let is_code = others.iter().any(|line| CODE.is_match(line));
    let is_a_stray = |reading: &Reading| (reading.grid.height, reading.grid.width) == (1, 1);
    let uncommented = without_margins(text).and_then(|view| read_view(&view, text, true));
    match (read_view(text, text, is_code), uncommented) {
        (Some(Ok(a)), Some(Ok(b))) if a.grid != b.grid => cell_or_margin(text, &others, a, b),
        (Some(Ok(a)), Some(Err(flaw))) if flaw.1 == SECOND_GRID || is_a_stray(&a) => Err(flaw),
        (Some(Ok(reading)), _) => Ok(reading),
        (Some(outcome), None) | (_, Some(outcome)) => outcome,
        (None, None) => refuse(text.trim_start(), if is_code { ONLY_CODE } else { NO_GRID }),
    }
}

/// A `#` or `*` that starts every row is a cell if it stands as the other cells do. But it is a
/// margin in code whose other lines carry it too.
fn cell_or_margin(text: &str, others: &[&str], cell: Reading, margin: Reading) -> Result<Reading> {
    // A list or a string is in a comment only if it starts in one.
    if let Some((_, [start, _])) = code::find(text)? {
        let is_in_comment = lines(before(text, start)).last().is_some_and(|it| MARGIN.is_match(it));
        return Ok(if is_in_comment { margin } else { cell });
    }
    let row = lines(text).find(|line| row_width(line) > 1).unwrap_or(text);
    let sign = |line| split(&MARGIN, line).0.trim_end().replace(" */", " *");
    let is_carried = others.iter().any(|line| sign(line) == sign(row));
    let is_code = others.iter().any(|line| CODE.is_match(line) && !line.trim_end().ends_with(':'));
    let stands_off = !row.trim().split(|c| !is_gap(c)).skip(1).take(2).all_equal();
    let shown = |grid: &Grid| format!("{:.400}", format!("{grid:?}").trim_end());
    match (stands_off, is_carried, is_code) {
        _ if cell.grid.height != margin.grid.height || sign(row).is_empty() => {
            refuse(row, SECOND_GRID)
        }
        (false, false, false) => Ok(cell),
        (true, ..) | (_, true, true) => Ok(margin),
        _ => refuse(
            row,
            &format!("{TWO_GRIDS} {}\nor a {}\n{PLAIN}", shown(&cell.grid), shown(&margin.grid)),
        ),
    }
}

/// Reads a `view` of `text`, which has everything in the same place. In code and comments, a lone
/// `...` or a banner of `#` is no grid: that takes two rows and a dead cell.
fn read_view(view: &str, text: &str, is_code: bool) -> Option<Result<Reading>> {
    let mut pairs = lines(view).filter(|line| is_filled(line)).tuple_windows();
    let mut may_have_rows = || !is_code || pairs.any(start_a_grid);
    let found = code::find(view).transpose().or_else(|| rows::read_life_cells(view).transpose());
    let found =
        found.or_else(|| may_have_rows().then(|| rows::read(&mut lines(view)))?.transpose());
    let reading = found?.and_then(|found| account_for(view, text, found));
    Some(reading.or_else(|flaw| refuse(&text[flaw.0 - view.as_ptr().addr()..], &flaw.1)))
}

fn start_a_grid((a, b): (&str, &str)) -> bool {
    let has_dead_cell = |row: &str| row_width(row) > 1 && row.contains(['.', '0', 'f', 'F']);
    looks_like_a_row(a) && looks_like_a_row(b) && (has_dead_cell(a) || has_dead_cell(b))
}

/// A copy of `text` with spaces for its margins. If any row has none, `#` and `*` are no margins.
fn without_margins(text: &str) -> Option<String> {
    let has_bare_row = lines(text).any(|line| row_width(line) > 1 && !MARGIN.is_match(line));
    let mut view = Cow::from(text);
    for line in
        lines(text).filter(|line| !has_bare_row || !line.trim_start().starts_with(['#', '*']))
    {
        if let (at, width @ 1..) = (before(text, line).len(), split(&MARGIN, line).0.len()) {
            view.to_mut().replace_range(at..at + width, &" ".repeat(width));
        }
    }
    (view != text).then(|| view.into_owned())
}

/// Lists all of `text` that is not the grid, which was found in `view`.
fn account_for(view: &str, text: &str, (grid, span): Found) -> Result<Reading> {
    let [start, end] = span.map(|place| before(view, place).len());
    let (mut skipped_lines, mut above) = (Vec::new(), "");
    for (number, (line, written)) in (1..).zip(lines(view).zip(lines(text))) {
        let at = before(view, line).len();
        if (at >= end || at + line.len() <= start) && is_filled(written) {
            skipped_lines.push(number);
            let above = std::mem::replace(&mut above, line);
            if row_width(above) == row_width(line) && start_a_grid((above, line)) {
                return refuse(if at < start { span[0] } else { line }, SECOND_GRID);
            } else if skipped_lines.len() > 1000 {
                return refuse(line, TOO_MUCH);
            }
        }
    }
    // Of long code, the nearest part is quoted.
    let left = lines(&view[..start]).last().unwrap_or("").trim_start();
    let left = left.char_indices().nth_back(60).map_or(left, |(at, _)| &left[at..]);
    let code = format!("{left}…{:.60}", lines(&view[end..]).next().unwrap_or("").trim_end());
    let skipped_code = (!HARMLESS.is_match(&code)).then(|| printable(&code));
    Ok(Reading { grid, skipped_lines, skipped_code })
}
