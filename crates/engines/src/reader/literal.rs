//! A grid in string literals: one that has several lines, or several one after another.

use super::{
    cell::{Found, looks_like_a_row},
    error::{Result, refuse},
    list::next_item,
    rows,
    text::{before, is_filled, lines, skip_space},
    words::skip_methods,
};

pub(super) const QUOTES: [char; 3] = ['"', '\'', '`'];
const SPLIT_ROW: &str = "a row seems to be split between two strings\nend each string with `\\n`, or put a comma between them";
const PARTIAL: &str = "these strings hold more than the rows of a grid\nwrite each row as a string of cells, with nothing else beside them";

/// Reads the literals at `start` if they begin with a row, and hold at least one more.
pub(super) fn read(start: &str) -> Result<Option<Found<'_>>> {
    let first = take(start.strip_prefix("\"\" +").map_or(start, skip_space));
    let first =
        first.filter(|(inside, _)| filled_rows(inside).next().is_some_and(looks_like_a_row));
    let Some((mut last, mut end)) = first else { return Ok(None) };
    let mut rows: Vec<&str> = rows_in(last).collect();
    let mut split_row = None;
    // A line break alone may separate two rows. But if other rows have commas, it joins two strings.
    let mut only_on_a_new_line = None;
    let mut has_any_comma = false;
    // After a whole grid, a comma leads to something else.
    let is_whole = filled_rows(last).nth(1).is_some();
    loop {
        let joint = skip_space(skip_methods(end));
        let has_comma = joint.starts_with(',');
        has_any_comma |= has_comma;
        let next = next_item(joint.strip_prefix(['+', '.']).unwrap_or(joint));
        let Some((inside, after)) = take(next).filter(|_| !(has_comma && is_whole)) else { break };
        let is_on_a_new_line = before(end, next).contains(['\r', '\n']);
        let is_a_line = is_on_a_new_line && !last.contains("\\n") && !inside.contains("\\n");
        if !(has_comma || last.ends_with("\\n") || inside.starts_with("\\n")) {
            let doubt = if is_a_line { &mut only_on_a_new_line } else { &mut split_row };
            doubt.get_or_insert(next);
        }
        rows.extend(rows_in(inside));
        (last, end) = (inside, after);
    }
    if rows.iter().filter(|row| looks_like_a_row(row)).count() < 2 {
        return Ok(None);
    } else if let Some(place) = split_row.or(only_on_a_new_line.filter(|_| has_any_comma)) {
        return refuse(place, SPLIT_ROW);
    }
    let height = rows.iter().filter(|row| is_filled(row)).count();
    match rows::read(&mut rows.into_iter())? {
        Some(Found { grid, .. }) if grid.height() == height => Ok(Some(Found { grid, start, end })),
        _ => refuse(start, PARTIAL),
    }
}

/// Returns the contents of the literal that `text` starts with, and the text after it.
fn take(text: &str) -> Option<(&str, &str)> {
    if text.starts_with("```") {
        return None;
    }
    let prefix = text.bytes().take(2).take_while(|byte| b"rRbfu@$".contains(byte)).count();
    let rest = if prefix > 0 { text[prefix..].trim_start_matches('#') } else { text };
    let quote = ["\"\"\"", "'''", "\"", "'", "`"].into_iter().find(|it| rest.starts_with(it))?;
    let (inside, after) = rest[quote.len()..].split_once(quote)?;
    let raw = inside.strip_prefix('(').and_then(|raw| raw.strip_suffix(')')).filter(|_| prefix > 0);
    Some((raw.unwrap_or(inside), after.strip_prefix(&before(text, rest)[prefix..])?))
}

/// Returns the lines that a literal stands for, without Kotlin's margin or a continuation's backslash.
fn rows_in(inside: &str) -> impl Iterator<Item = &str> {
    let rows = lines(inside.trim_start_matches("\\n").trim_end_matches("\\n"));
    let rows = rows.flat_map(|line| line.split("\\n")).filter(|row| row.trim() != "\\");
    rows.map(|row| row.trim_start().strip_prefix('|').unwrap_or(row).trim_end_matches("\\r"))
}

fn filled_rows(inside: &str) -> impl Iterator<Item = &str> {
    rows_in(inside).filter(|row| is_filled(row))
}
