//! A grid written as a list of lists, in whatever source code surrounds it.
//!
//! Outside the list, only brackets and comments matter. Inside it, nothing is overlooked.

use itertools::Itertools;

use super::{
    ParseError, Reading,
    cell::{self, Builder, Symbol, is_space},
    error::offset,
    lines::{Line, lines},
    rows::{MAX_SKIPPED, second_grid, too_much_text},
};

/// The most brackets open at once, those of the code around the list included.
const MAX_NESTING: usize = 32;

const SHAPE: &str = "write a list of rows, each a list of cells";

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// `None` if the text has no such list.
pub(super) fn read(text: &str) -> Result<Option<Reading>, ParseError> {
    let Some(start) = text.contains(OPENERS).then(|| find(text)).transpose()?.flatten() else {
        return Ok(None);
    };
    let mut builder = Builder::new(text);
    let end = items(text, start, |rest| {
        let row = skip_constructor(rest);
        if !row.starts_with(OPENERS) {
            return Err(unexpected(
                text,
                if row.is_empty() { row } else { rest },
                "a row in brackets",
            ));
        }
        let after = items(text, row, |place| {
            let (symbol, after) = take_cell(place).ok_or_else(|| not_a_cell(text, place))?;
            builder.push(symbol, place).map(|()| after)
        })?;
        builder.end_row(&text[offset(text, after) - 1..]).map(|()| after)
    })?;
    let grid = builder.finish()?;

    check_surroundings(text, start, end)?;

    let (from, to) = (offset(text, start), offset(text, end));
    let is_outside = |line: &Line| {
        offset(text, line.text) >= to || offset(text, line.text) + line.text.len() <= from
    };
    let skipped = lines(text)
        .filter(|line| is_outside(line) && !line.is_blank())
        .take(MAX_SKIPPED + 1)
        .collect_vec();
    if let Some(&line) = skipped.get(MAX_SKIPPED) {
        return Err(too_much_text(text, line));
    }
    let is_grid =
        |(a, b): &(&Line, &Line)| a.row_width() > Some(1) && a.row_width() == b.row_width();
    if let Some((row, _)) = skipped.iter().tuple_windows().find(is_grid) {
        return Err(second_grid(
            text,
            if offset(text, row.text) < from { start } else { row.content() },
        ));
    }
    Ok(Some(Reading { grid, skipped_lines: skipped.iter().map(|line| line.number).collect() }))
}

/// Refuses code that has more rows, or that makes another grid of the list from `start` to `end`.
fn check_surroundings(text: &str, start: &str, end: &str) -> Result<(), ParseError> {
    // An index such as `grid[0][1]` is no row, nor is `(0, 0)` in a heading.
    let stands_alone = |bracket: &str| {
        !text[..offset(text, bracket)].ends_with(|c: char| c.is_alphanumeric() || c == ']')
    };
    let is_row = |bracket: &str, after_the_list: bool| {
        let is_round = bracket.starts_with('(');
        first_cell(bracket).is_some_and(|after| {
            if has_another_cell(after) {
                after_the_list || !is_round
            } else {
                after_the_list && !is_round && stands_alone(bracket)
            }
        })
    };
    let before = brackets(&text[..offset(text, start)]).find(|bracket| is_row(bracket, false));
    if let Some(row) =
        before.map(|_| start).or_else(|| brackets(end).find(|bracket| is_row(bracket, true)))
    {
        return Err(second_grid(text, row));
    }
    if skip_space(end).starts_with(',') && has_another_cell(end) {
        return Err(second_grid(text, skip_space(end)));
    }
    let next = end.trim_start_matches([' ', '\t', ')']);
    let method = next.strip_prefix('.').filter(|method| method.starts_with(char::is_alphabetic));
    let keeps_cells = |method: &str| {
        ["astype", "to_vec", "tolist", "into"].iter().any(|name| method.starts_with(name))
    };
    if (next.starts_with(['*', '+', '[']) && !next.starts_with("**"))
        || method.is_some_and(|method| !keeps_cells(method))
    {
        return Err(ParseError::new(
            "this code changes the list, and is not run",
            "write out the whole grid",
        )
        .at(text, next));
    }
    Ok(())
}

/// The text from the list's opening bracket on. That is the bracket around the first row.
fn find(text: &str) -> Result<Option<&str>, ParseError> {
    let is_call = |bracket: &str| {
        bracket.starts_with('(') && text[..offset(text, bracket)].ends_with(char::is_alphanumeric)
    };
    // The text from each open bracket, and from the first item in it.
    let mut open: Vec<(&str, &str)> = Vec::new();
    for bracket in brackets(text) {
        if bracket.starts_with(CLOSERS) {
            open.pop();
            continue;
        }
        if open.len() == MAX_NESTING {
            let cause = format!("brackets are nested past the limit of {MAX_NESTING}");
            return Err(ParseError::new(cause, SHAPE).at(text, bracket));
        }
        if let ([around @ .., (list, first)], Some(after)) = (&open[..], first_cell(bracket))
            && (is_call(bracket) || !is_call(list))
            && (first.len() == bracket.len() || (has_another_cell(after) && !list.starts_with('(')))
        {
            return match around.last() {
                Some((third, first))
                    if !third.starts_with('(') && first.len() == list.len() && !is_call(list) =>
                {
                    Err(ParseError::new(
                        "this list is nested three deep, past the limit of two",
                        SHAPE,
                    )
                    .at(text, third))
                }
                _ => Ok(Some(list)),
            };
        }
        open.push((bracket, skip_constructor(skip_space(&bracket[1..]))));
    }
    Ok(None)
}

/// The text from each bracket on, outside comments.
fn brackets(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            let here = skip_space(rest);
            let c = here.chars().next()?;
            // A quoted `#` starts no comment.
            rest = Symbol::take(here).map_or(&here[c.len_utf8()..], |(_, after)| after);
            if OPENERS.contains(&c) || CLOSERS.contains(&c) {
                return Some(here);
            }
        }
    })
}

/// Reads the items in the bracket that `open` starts with, and returns the text after it.
fn items<'a>(
    text: &str,
    open: &'a str,
    mut item: impl FnMut(&'a str) -> Result<&'a str, ParseError>,
) -> Result<&'a str, ParseError> {
    let closer = CLOSERS[OPENERS.iter().position(|&opener| open.starts_with(opener)).unwrap_or(0)];
    let mut rest = skip_space(&open[1..]);
    loop {
        if let Some(after) = rest.strip_prefix(closer) {
            return Ok(after);
        }
        if rest.is_empty() || rest.starts_with(CLOSERS) {
            return Err(unexpected(text, rest, &format!("`{closer}`")));
        }
        rest = next_item(item(rest)?);
    }
}

/// A cell that stands alone, perhaps dressed as a number or a boolean of some type.
fn take_cell(text: &str) -> Option<(Symbol, &str)> {
    let (symbol, after) = Symbol::take(text.strip_prefix("np.").unwrap_or(text))?;
    let after = match (symbol, after.strip_prefix(['.', 'u', 'i', '_'])) {
        (Symbol::Digit(_), Some(decimals)) if after.starts_with('.') => {
            decimals.trim_start_matches('0')
        }
        (Symbol::Digit(_), Some(bits)) => {
            ["8", "16", "32", "64"].iter().find_map(|size| bits.strip_prefix(size))?
        }
        (Symbol::Word(_), _) => after.strip_prefix('_').unwrap_or(after),
        _ => after,
    };
    let is_ended = after.is_empty()
        || after.starts_with(|c| is_space(c) || CLOSERS.contains(&c) || ",/#\\".contains(c));
    is_ended.then_some((symbol, after))
}

/// The text after the cell that comes first in a bracket, if one does.
fn first_cell(bracket: &str) -> Option<&str> {
    Some(take_cell(skip_space(bracket.strip_prefix(OPENERS)?))?.1)
}

fn has_another_cell(after: &str) -> bool {
    take_cell(next_item(after)).is_some()
}

/// Skips what parts one item from the next.
fn next_item(after: &str) -> &str {
    let rest = skip_space(after);
    rest.strip_prefix(',').map_or(rest, skip_space)
}

/// Whether `text` starts with a `#` that opens a comment, and is not a cell or "number".
fn is_hash_comment(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|rest| {
        // Only so far ahead, or a long row of them would take quadratic time.
        let near = rest.bytes().take(256).take_while(|byte| b" \t#.".contains(byte)).count();
        let words = &rest[near..];
        let is_cell =
            words.is_empty() || words.starts_with(CLOSERS) || words.starts_with([',', '\r', '\n']);
        !is_cell && !rest.starts_with(|c: char| c.is_ascii_digit())
    })
}

/// Skips white space, comments, and Python's ways to continue a line.
fn skip_space(mut rest: &str) -> &str {
    loop {
        let trimmed = rest.trim_start_matches(is_space);
        let starts_line = rest[..rest.len() - trimmed.len()].ends_with('\n');
        rest = trimmed;
        if let Some(next) = rest.strip_prefix("... ").filter(|_| starts_line) {
            rest = next;
        } else if rest.starts_with("\\\n") || rest.starts_with("\\\r") {
            rest = &rest[1..];
        } else if rest.starts_with("//") || is_hash_comment(rest) {
            rest = &rest[rest.find(['\r', '\n']).unwrap_or(rest.len())..];
        } else if let Some(comment) = rest.strip_prefix("/*") {
            rest = &comment[comment.find("*/").map_or(comment.len(), |end| end + 2)..];
        } else {
            return rest;
        }
    }
}

/// Skips what may stand before a row's bracket: `vec!`, `&`, `List.of` or `new boolean[]`.
fn skip_constructor(text: &str) -> &str {
    if take_cell(text).is_some() {
        return text;
    }
    let rest = text
        .trim_start_matches(|c: char| c.is_ascii_alphabetic() || is_space(c) || "!&.".contains(c));
    // Words and then a bracket set apart are prose, not a call.
    let is_prose = rest.starts_with('(') && text[..text.len() - rest.len()].ends_with(' ');
    match (is_prose || text.starts_with('.'), rest.strip_prefix("[]").map(skip_space)) {
        (true, _) => text,
        (_, Some(initialiser)) if initialiser.starts_with('{') => initialiser,
        _ => rest,
    }
}

fn not_a_cell(text: &str, place: &str) -> ParseError {
    let word = place.trim_end().to_ascii_lowercase();
    match Symbol::take(place) {
        _ if place.starts_with("...") => unexpected(text, place, "a cell"),
        _ if "true".starts_with(&word) || "false".starts_with(&word) => {
            unexpected(text, &place[place.len()..], "a cell")
        }
        Some((_, after)) if Symbol::take(after).is_some() => unexpected(text, after, "a comma"),
        Some((_, after)) => cell::stray(text, after),
        None => cell::stray(text, place),
    }
}

fn unexpected(text: &str, place: &str, expected: &str) -> ParseError {
    if place.is_empty() {
        let end = &text[text.trim_end().len()..];
        return ParseError::new(
            "the list is cut short: it ends before it is closed",
            "copy the whole list",
        )
        .at(text, end);
    }
    if place.starts_with("...") {
        return ParseError::new(
            "the list is cut short: `...` stands for missing cells",
            "print the whole list",
        )
        .at(text, place);
    }
    ParseError::new(format!("expected {expected} here"), SHAPE).at(text, place)
}
