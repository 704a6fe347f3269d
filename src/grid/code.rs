//! Finds the one list or string in source code that is a grid, and refuses code that changes it.

use hashbrown::HashMap;

use super::{
    cell::{self, Found, row_width},
    error::{Result, refuse},
    list::{self, CLOSERS, CUT_SHORT, OPENERS, SHAPE, leading_cells, next_item, take_cell},
    literal::{self, HARMLESS},
    rows::SECOND_GRID,
    text::{Pattern, before, pattern, skip_space, split},
};

const CHANGED: &str = "this code changes the list or string\nwrite out the grid that it makes";
const LOOSE_ROW: &str = "this is a loose row, or a second grid\nkeep only one grid in each file";

/// `3 *`, `1 -` or `~`, and perhaps the name of a call. A bullet or a dash in prose is no operator.
static OPERATOR_BEFORE: Pattern =
    pattern!(r#"([\w)\]"'] *([*+^@]| \+\+)\s*|(^|[\n=(]) *1 *- *|[=(] *-|~)[\w.!]*$"#);
/// An operator or index on the same line, or an attribute or another term on any.
static OPERATOR_AFTER: Pattern =
    pattern!(r#"^([ \t]*([\[^@%]|\*([^*/]|$))|\s*(\.[A-Za-z]|\|>|\+\s*"?|\.\s*["'$]))"#);
static ARITHMETIC: Pattern = pattern!(r"^[ \t]*([-<>]|[=!]=) *\w");

pub(super) fn find(text: &str) -> Result<Option<Found<'_>>> {
    // A row outside the grid is refused if it is of the same kind: in brackets or not, and as wide.
    let (mut found, mut loose) = (None, HashMap::<(bool, usize), &str>::new());
    let (mut open, mut code, mut rest): (Vec<&str>, &str, &str) =
        (Vec::new(), "", skip_space(text));
    let may_be_code = text.contains(['[', '{', '(', '"', '\'', '`']);
    while may_be_code && let Some(c) = rest.chars().next() {
        let (head, is_bracket) = (before(text, rest), OPENERS.contains(&c));
        // An apostrophe in a word starts no string, and nor does a fence.
        let may_quote =
            (c == '`' || !head.ends_with(char::is_alphanumeric)) && !rest.starts_with("```");
        let candidate = match (is_bracket, may_quote) {
            (true, _) => list::read(head, rest)?,
            (_, true) => literal::read(code, rest)?,
            _ => None,
        };
        if let Some((grid, [start, end])) = candidate {
            let kind = (is_bracket, if is_bracket { grid.width.min(3) } else { grid.width });
            // The bracket before quoted rows belongs to them, and so its line is the grid's own.
            let start =
                open.last().filter(|_| !is_bracket && code.ends_with('[')).unwrap_or(&start);
            if found.replace(((grid, [*start, end]), kind)).is_some() {
                return refuse(rest, SECOND_GRID);
            }
            check_surroundings(text, &open, rest, end)?;
            rest = skip_space(end);
            continue;
        } else if is_bracket {
            loose.extend((c != '(').then(|| ((true, leading_cells(rest)), rest)));
            open.push(rest);
        } else if CLOSERS.contains(&c) {
            open.pop();
        } else if let Some((inside, _)) = literal::take(rest).filter(|_| may_quote) {
            loose.insert((false, row_width(inside.trim_end_matches("\\n"))), rest);
        }
        if open.len() > 32 {
            return refuse(rest, &format!("brackets are nested past the limit of 32\n{SHAPE}"));
        }
        // A quoted `#` starts no comment, and nor does one in a run of cells.
        let run = (c == '#').then(|| rest.trim_start_matches(['#', '.', ',', ' ']));
        let after = run.or(rest.strip_prefix("```")).or(cell::take(rest).map(|(_, after)| after));
        code = before(text, after.unwrap_or(&rest[c.len_utf8()..]));
        rest = skip_space(&text[code.len()..]);
    }
    let Some((found, kind)) = found else { return Ok(None) };
    loose.get(&kind).filter(|_| kind.1 > 1).map_or(Ok(Some(found)), |row| refuse(row, LOOSE_ROW))
}

/// Looks at both sides of the grid from `start` to `end`, and of each call or list around it.
fn check_surroundings(text: &str, open: &[&str], start: &str, end: &str) -> Result<()> {
    let (head, next) = (before(text, start).trim_end_matches("vec!").trim_end(), next_item(end));
    let has_more = take_cell(next).is_some() || leading_cells(next) > 0;
    if start.starts_with(['[', '{']) && head.ends_with(&start[..1]) {
        return refuse(start, &format!("this list is nested three deep\n{SHAPE}"));
    } else if start.starts_with(OPENERS) && skip_space(end).starts_with(',') && has_more {
        return refuse(next, LOOSE_ROW);
    } else if !start.starts_with(OPENERS) && next.is_empty() && !open.is_empty() {
        return refuse(end, CUT_SHORT);
    }
    let (mut right, around) = (end, open.iter().rev().take_while(|open| !open.starts_with('{')));
    for left in [&start].into_iter().chain(around) {
        let (ahead, behind) = (before(text, left), split(&HARMLESS, right).1);
        // A sum or a comparison that goes on from a call is about its result, unless that is a list.
        let is_list = !left.starts_with('(') || list::names_a_list(ahead);
        let arithmetic = ARITHMETIC.find(behind).filter(|_| is_list && left.starts_with('('));
        let sides = [OPERATOR_BEFORE.find(ahead), OPERATOR_AFTER.find(behind), arithmetic];
        let mut operators = sides.into_iter().flatten().map(|found| found.as_str());
        if let Some(operator) = operators.find(|it| is_list || !it.contains('"')) {
            return refuse(operator.trim_start(), CHANGED);
        }
        right = list::after_closer(right).unwrap_or("");
    }
    Ok(())
}
