//! A grid written as a list of lists. Inside the list, nothing is overlooked.

use super::{
    cell::{self, Builder, Found, STRAY},
    error::{Result, refuse},
    text::{Pattern, before, is_space, pattern, skip_space, split},
};

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
pub(super) const CLOSERS: [char; 3] = [']', '}', ')'];
pub(super) const SHAPE: &str = "write a list of rows, each a list of cells";
pub(super) const CUT_SHORT: &str = "the list is cut short before it is closed\ncopy the whole list";
const COMMENT: &str = "this `#` may be a cell, or start a comment\nput a comma after it if it is a cell, and otherwise remove it";
const ELIDED: &str = "the list is cut short: `...` stands for missing cells\nprint the whole list";

/// What may stand before a row's bracket: `vec!`, `&`, `new boolean[]`, `List.of` or `intArrayOf`.
static CONSTRUCTOR: Pattern = pattern!(
    r"^(?i)(&?\s*\w+!|&|(new\s*)?\w*\s*\[\]\s*\{|([\w.]*(list|array|vector|seq|tuple)(\.?of)?|c)\s*\()\s*"
);

/// Reads the list that `open` starts with, unless that is only code which looks like one.
pub(super) fn read<'a>(head: &str, open: &'a str) -> Result<Option<Found<'a>>> {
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
    // Pairs are mostly coordinates or tables, if they lie deep inside a program or are no grid.
    let is_short = leading_cells(row).max(leading_cells(second)) < 3;
    match parse(open) {
        _ if is_short && head.len() > 100 => Ok(None),
        Err(_) if is_short && is_tuple => Ok(None),
        Ok((grid, [_, end])) if grid.height == 1 && only_groups(head, open, end) => Ok(None),
        found => found.map(Some),
    }
}

/// Round brackets around one row are a list only in `((1, 0),)` or `List.of(List.of(1))`.
fn only_groups(head: &str, open: &str, end: &str) -> bool {
    let has_comma = open[..open.len() - end.len() - 1].trim_end().ends_with(',');
    open.starts_with('(') && !has_comma && !names_a_list(head)
}

/// Whether `head` ends in the name of a call that builds a list.
pub(super) fn names_a_list(head: &str) -> bool {
    let name = head.rsplit(|c: char| !c.is_alphanumeric() && c != '.').next().unwrap_or("");
    CONSTRUCTOR.is_match(&format!("{name}("))
}

fn parse(open: &str) -> Result<Found<'_>> {
    let mut grid = Builder::default();
    let end = items(open, &mut |item| {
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
    })?;
    Ok((grid.finish()?, [open, &end[1..]]))
}

/// Whether a bare `#` in a row with commas has no comma of its own, although the row goes on.
fn may_be_a_comment(head: &str, place: &str) -> bool {
    let Some(after) = place.strip_prefix('#') else { return false };
    let goes_on = after.trim_start().starts_with(|c| c != ',' && !CLOSERS.contains(&c));
    goes_on && head.trim_end().ends_with(',')
}

/// Reads the items in the bracket that `open` starts with, and returns the text from its closer on.
fn items<'a>(open: &'a str, item: &mut dyn FnMut(&'a str) -> Result<&'a str>) -> Result<&'a str> {
    let closer = CLOSERS[OPENERS.iter().position(|&opener| open.starts_with(opener)).unwrap_or(0)];
    let mut rest = skip_space(&open[1..]);
    while !rest.starts_with(closer) {
        if rest.starts_with(CLOSERS) {
            return refuse(rest, &format!("expected `{closer}` here\n{SHAPE}"));
        }
        rest = next_item(item(rest)?);
    }
    Ok(rest)
}

/// Refuses with `message`, unless the real trouble is that the list stops here.
fn unexpected<T>(place: &str, message: &str) -> Result<T> {
    match place.trim_end() {
        rest if rest.chars().all(char::is_alphabetic) => refuse(place, CUT_SHORT),
        rest => refuse(place, if rest.starts_with("...") { ELIDED } else { message }),
    }
}

/// A cell that stands alone, perhaps with a suffix as in `1.`, `1u8` or `np.True_`.
pub(super) fn take_cell(text: &str) -> Option<(char, &str)> {
    static SUFFIX: Pattern = pattern!(r"^(\.0*|[ui_](8|16|32|64)|_)");
    let (symbol, after) = cell::take(text.strip_prefix("np.").unwrap_or(text))?;
    let has_suffix = cell::dead(symbol) != '.' && after.starts_with(['.', 'u', 'i', '_']);
    let after = if has_suffix { split(&SUFFIX, after).1 } else { after };
    (!after.starts_with(|c| !is_space(c) && !"]}),/#\\".contains(c))).then_some((symbol, after))
}

/// The text after the cell that comes first in a bracket, unless an expression goes on from it.
fn first_cell(bracket: &str) -> Option<&str> {
    let after = skip_space(take_cell(skip_space(bracket.strip_prefix(OPENERS)?))?.1);
    (!after.starts_with(|c| !",.]})".contains(c)) || take_cell(after).is_some()).then_some(after)
}

/// The number of cells that a bracket starts with, up to three.
pub(super) fn leading_cells<'a>(bracket: &'a str) -> usize {
    let next = |after: &&'a str| Some(take_cell(next_item(after))?.1);
    std::iter::successors(first_cell(bracket), next).take(3).count()
}

fn skip_constructor(text: &str) -> &str {
    let name = split(&CONSTRUCTOR, text).0;
    let bracket = name.trim_end().strip_suffix(['(', '{']);
    &text[bracket.unwrap_or(name).len()..]
}

/// Skips what parts one item from the next.
pub(super) fn next_item(after: &str) -> &str {
    skip_space(after).strip_prefix(',').map_or_else(|| skip_space(after), skip_space)
}

/// The text after the bracket that is open at the start of `rest` has closed.
pub(super) fn after_closer(rest: &str) -> Option<&str> {
    let mut depth: isize = 0;
    let closes = |c| {
        depth += isize::from(OPENERS.contains(&c)) - isize::from(CLOSERS.contains(&c));
        depth < 0
    };
    rest.split_once(closes).map(|(_, after)| after)
}
