//! A grid written as a list of lists, or as one list on each line. Inside a list, nothing is overlooked.

use super::{
    cell::{self, Builder, Found, STRAY},
    error::{Result, refuse},
    text::{before, first_line, is_space, lines, skip_space},
    words::{ends_in_constructor, take_constructor},
};

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
pub(super) const SHAPE: &str = "write a list of rows, each a list of cells";
pub(super) const CUT_SHORT: &str = "the list is cut short before it is closed\ncopy the whole list";
const COMMENT: &str = "this `#` may be a cell, or start a comment\nput a comma after it if it is a cell, and otherwise remove it";
const ELIDED: &str = "the list is cut short: `...` stands for missing cells\nprint the whole list";

/// Reads the list that `open` starts with, unless that is only code which looks like one.
pub(super) fn read<'a>(head: &str, open: &'a str) -> Result<Option<Found<'a>>> {
    let starts_a_line = head.chars().rev().take_while(|c| !"\r\n".contains(*c)).all(is_space);
    if starts_a_line && is_a_printed_row(open) && next_printed_row(open).is_some() {
        return parse_printed_rows(open).map(Some);
    }
    let first = skip_space(&open[1..]);
    let (row, is_tuple) = (skip_constructor(first), first.starts_with('('));
    // A call's arguments are not rows, and nor are `(1)` and the last expression of a block.
    let is_call = open.starts_with('(') && head.ends_with(char::is_alphanumeric);
    let is_argument = is_call && (is_tuple || !row.starts_with('('));
    let is_number = is_tuple && first_cell(row).is_some_and(|after| after.starts_with(')'));
    // If the first row is damaged, the second gives the list away.
    let end = row.strip_prefix(OPENERS).unwrap_or("").trim_start_matches(|c| !"[{(]})".contains(c));
    let second = skip_constructor(next_item(end.strip_prefix(CLOSERS).unwrap_or("")));
    let is_result = open.starts_with('{') && !row.starts_with('{') && leading_cells(second) == 0;
    let has_rows = leading_cells(row) > 0 || leading_cells(second) > 1;
    if is_argument || is_result || is_number || !has_rows {
        return Ok(None);
    }
    // Pairs in round brackets that are no grid are mostly coordinates in a heading.
    let is_short = leading_cells(row).max(leading_cells(second)) < 3;
    match parse(open) {
        Err(_) if is_short && is_tuple => Ok(None),
        Ok(list) if list.grid.height() == 1 && only_groups(head, open, list.end) => Ok(None),
        found => found.map(Some),
    }
}

/// Whether the brackets around a single row only group it, as in `((1, 0))`. Round brackets make a list of
/// one row only with a comma or a constructor, as in `((1, 0),)` or `List.of(List.of(1))`.
fn only_groups(head: &str, open: &str, end: &str) -> bool {
    let has_comma = open[..open.len() - end.len() - 1].trim_end().ends_with(',');
    open.starts_with('(') && !has_comma && !ends_in_constructor(head)
}

fn parse(open: &str) -> Result<Found<'_>> {
    let mut grid = Builder::default();
    let end = items(open, &mut |item| parse_row(item, &mut grid))?;
    Ok(Found { grid: grid.finish()?, start: open, end: &end[1..] })
}

/// Whether the line at `open` is one list of cells and nothing else, as a loop prints each row.
fn is_a_printed_row(open: &str) -> bool {
    open.starts_with('[') && leading_cells(open) > 0 && first_line(open).trim_end().ends_with(']')
}

fn next_printed_row(text: &str) -> Option<&str> {
    let line = lines(text).nth(1)?.trim_start_matches(is_space);
    is_a_printed_row(line).then(|| &text[before(text, line).len()..])
}

fn parse_printed_rows(open: &str) -> Result<Found<'_>> {
    let mut grid = Builder::default();
    let mut end = parse_row(open, &mut grid)?;
    while let Some(row) = next_printed_row(end).filter(|_| first_line(end).trim().is_empty()) {
        end = parse_row(row, &mut grid)?;
    }
    Ok(Found { grid: grid.finish()?, start: open, end })
}

/// Adds the row that `item` starts with to the grid, and returns the text after it.
fn parse_row<'a>(item: &'a str, grid: &mut Builder<'a>) -> Result<&'a str> {
    let row = skip_constructor(item);
    if !row.starts_with(OPENERS) {
        return unexpected(item, &format!("expected a row in brackets here\n{SHAPE}"));
    }
    let closer = items(row, &mut |place| match (take_cell(place), cell::take(place)) {
        _ if may_be_a_comment(before(row, place), place) => refuse(place, COMMENT),
        (Some((symbol, after)), _) => grid.push(symbol, place).map(|()| after),
        (_, Some((_, after))) if cell::take(after).is_none() => unexpected(after, STRAY),
        (_, Some(_)) => unexpected(place, &format!("these cells need commas\n{SHAPE}")),
        _ => unexpected(place, STRAY),
    })?;
    grid.end_row(closer).map(|()| &closer[1..])
}

/// Whether a bare `#` in a row with commas has no comma of its own, although the row goes on.
fn may_be_a_comment(head: &str, place: &str) -> bool {
    let Some(after) = place.strip_prefix('#') else { return false };
    let goes_on = after.trim_start().starts_with(|c| c != ',' && !CLOSERS.contains(&c));
    goes_on && head.trim_end().ends_with(',')
}

/// Reads the items in the bracket that `open` starts with, and returns the text from its closer on.
fn items<'a>(open: &'a str, item: &mut dyn FnMut(&'a str) -> Result<&'a str>) -> Result<&'a str> {
    let closer = closer_of(open).unwrap_or(']');
    let mut rest = skip_space(&open[1..]);
    while !rest.starts_with(closer) {
        if rest.starts_with(CLOSERS) {
            return refuse(rest, &format!("expected `{closer}` here\n{SHAPE}"));
        }
        rest = next_item(item(rest)?);
    }
    Ok(rest)
}

/// Returns the character that closes the bracket that `open` starts with.
pub(super) fn closer_of(open: &str) -> Option<char> {
    OPENERS.iter().position(|&opener| open.starts_with(opener)).map(|kind| CLOSERS[kind])
}

/// Refuses with `message`, unless the real trouble is that the list stops here.
fn unexpected<T>(place: &str, message: &str) -> Result<T> {
    match place.trim_end() {
        rest if rest.chars().all(char::is_alphabetic) => refuse(place, CUT_SHORT),
        rest => refuse(place, if rest.starts_with("...") { ELIDED } else { message }),
    }
}

/// Returns the cell that `text` starts with, and the text after it. The cell must stand alone, perhaps with
/// a suffix as in `1.`, `1u8` or `np.True_`.
fn take_cell(text: &str) -> Option<(char, &str)> {
    let (symbol, after) = cell::take(text.strip_prefix("np.").unwrap_or(text))?;
    let after = if cell::dead(symbol) == '.' { after } else { skip_suffix(after) };
    (!after.starts_with(|c| !is_space(c) && !"]}),/#\\".contains(c))).then_some((symbol, after))
}

fn skip_suffix(text: &str) -> &str {
    let after_bits =
        |bits| ["8", "16", "32", "64"].iter().find_map(|size| str::strip_prefix(bits, size));
    let after_zeros = text.strip_prefix('.').map(|zeros| zeros.trim_start_matches('0'));
    let after_type = text.strip_prefix(['u', 'i', '_']).and_then(after_bits);
    after_zeros.or(after_type).or(text.strip_prefix('_')).unwrap_or(text)
}

/// Returns the text after the cell that comes first in a bracket, unless an expression goes on from it.
fn first_cell(bracket: &str) -> Option<&str> {
    let after = skip_space(take_cell(skip_space(bracket.strip_prefix(OPENERS)?))?.1);
    (!after.starts_with(|c| !",.]})".contains(c)) || take_cell(after).is_some()).then_some(after)
}

/// Returns the number of cells that a bracket starts with, up to three.
fn leading_cells<'a>(bracket: &'a str) -> usize {
    let next = |after: &&'a str| Some(take_cell(next_item(after))?.1);
    std::iter::successors(first_cell(bracket), next).take(3).count()
}

fn skip_constructor(text: &str) -> &str {
    take_constructor(text).map_or(text, |(_, after)| after)
}

/// Skips the spaces, comments and comma between one item and the next.
pub(super) fn next_item(after: &str) -> &str {
    skip_space(after).strip_prefix(',').map_or_else(|| skip_space(after), skip_space)
}
