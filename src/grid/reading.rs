//! The forgiving reader. It looks for a list or string, then for plain rows, and then for either
//! inside comments. It accepts a grid only if there is exactly one, and reports all that it skips.

use itertools::Itertools;

use super::{
    Grid, ParseError,
    cell::{Found, looks_like_a_row, row_width},
    code, decode,
    error::{Flaw, Result, refuse},
    rows::{self, CODE, SECOND_GRID, TOO_MUCH},
    text::{Pattern, before, is_filled, is_gap, lines, pattern},
};
use crate::printable::printable;

const NO_GRID: &str = "there is no grid in this text\nwrite rows of `#` and `.`, or a two-level list such as [[1, 0], [0, 1]]";
const ONLY_CODE: &str = "this is code, but there is no grid in it\npaste the list, string or comment that holds the grid";

/// The signs that start a line of a comment.
static MARGIN: Pattern = pattern(r"^[ \t]*(//[/!]?|(#+|--|[%>*]|/\*+|\*/)([ \t]|$))");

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
    let text = decode::text(bytes)?;
    // DOS tools end a file with Ctrl-Z.
    let text = text.trim_end_matches('\x1A');
    let is_code =
        lines(text).filter(|line| row_width(line) == 0).take(1000).any(|it| CODE.is_in(it));
    let plain = find(text, is_code);
    // In code, rows that start with `# ` or `* ` are in a comment.
    let is_final = matches!(plain, Ok(Some((_, [top, _]))) if !(is_code && MARGIN.is_in(top)));
    let uncommented = if is_final { None } else { without_margins(text) };
    let (view, found) = match uncommented.as_deref().map(|view| (view, find(view, true))) {
        None | Some((_, Ok(None))) => (text, plain),
        Some(in_comments) => in_comments,
    };
    let reading = found.and_then(|found| match found {
        Some(found) => account_for(view, text, found),
        None => refuse(text.trim_start(), if is_code { ONLY_CODE } else { NO_GRID }),
    });
    decode::other_format(text, reading.is_ok()).map_or(Ok(()), Err)?;
    reading.map_err(|Flaw(address, message)| {
        let (head, tail) = text.split_at(address - view.as_ptr().addr());
        ParseError::at(head, tail, &message)
    })
}

/// In code and comments, a lone `...` or `0` is no grid: that takes two rows and a dead cell.
fn find(text: &str, is_code: bool) -> Result<Option<Found<'_>>> {
    let is_grid = |(a, b)| {
        looks_like_a_row(a) && looks_like_a_row(b) && [a, b].concat().contains(['.', '0', 'f', 'F'])
    };
    let may_have_rows =
        !is_code || lines(text).filter(|it| is_filled(it)).tuple_windows().any(is_grid);
    match code::find(text)?.map_or_else(|| rows::read_life_cells(text), |found| Ok(Some(found)))? {
        None if may_have_rows => rows::read(&mut lines(text)),
        found => Ok(found),
    }
}

/// A copy of `text` with spaces for its margins. `None` if a row has none, for then they are cells.
fn without_margins(text: &str) -> Option<String> {
    let mut view = text.to_owned();
    for line in lines(text) {
        let (at, width) = (before(text, line).len(), MARGIN.find(line).map_or(0, str::len));
        (width > 0 || row_width(line) < 2)
            .then(|| view.replace_range(at..at + width, &" ".repeat(width)))?;
    }
    (view != text).then_some(view)
}

/// Lists all of `text` that is not the grid, which was found in `view`.
fn account_for(view: &str, text: &str, (grid, span): Found) -> Result<Reading> {
    let [start, end] = span.map(|place| before(view, place).len());
    let (mut skipped_lines, mut above) = (Vec::new(), 0);
    for (number, (line, written)) in (1..).zip(lines(view).zip(lines(text))) {
        let at = before(view, line).len();
        if (at >= end || at + line.len() <= start) && is_filled(written) {
            skipped_lines.push(number);
            let width = row_width(line);
            if std::mem::replace(&mut above, width) == width && width > 1 {
                return refuse(if at < start { span[0] } else { line }, SECOND_GRID);
            } else if skipped_lines.len() > 1000 {
                return refuse(line, TOO_MUCH);
            }
        }
    }
    // Quotes and brackets alone cannot change the grid. Of long code, the nearest part is quoted.
    let left = lines(&view[..start]).last().unwrap_or("").trim_start();
    let left = left.char_indices().nth_back(60).map_or(left, |(at, _)| &left[at..]);
    let code = format!("{left}…{:.60}", lines(&view[end..]).next().unwrap_or("").trim_end());
    let is_code = code.contains(|c| !is_gap(c) && !"…\"'`[]{}()".contains(c));
    Ok(Reading { grid, skipped_lines, skipped_code: is_code.then(|| printable(&code)) })
}
