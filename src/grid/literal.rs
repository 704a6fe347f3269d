//! A grid in string literals: one that has several lines, or several one after another.

use super::{
    cell::{Found, looks_like_a_row},
    error::{Result, refuse},
    list::{CLOSERS, names_a_list, next_item},
    rows,
    text::{Pattern, before, is_filled, lines, pattern, skip_space, split},
};

const SPLIT_ROW: &str = "a row seems to be split between two strings\nend each string with `\\n`, or put a comma between them";
const PARTIAL: &str = "these strings seem to be only a part of the grid\nwrite each row as a string of cells, with nothing else beside them";

/// Calls such as `.trimIndent()` or `.to_vec()`, which leave the cells as they are, and assertions.
pub(super) static HARMLESS: Pattern = pattern!(
    r#"(?x) ^( \s*\.( (expect|isEqualTo|should\w*|to\.\w+) \([^()]*\) | stripMargin\b(\(\))?
       | (as|collect|copy|into|iter|join|lines|parse|split|[lr]?strip|to([A-Z_]|list)|trim|unwrap)
         [\w:<>]* \( ([^()'"] | ["'](\\[nr]|\||\x20)*["'])* \) ) )*"#
);
/// What may not follow a literal, since its closing quote is then a damaged cell.
static RUNS_ON: Pattern = pattern!(r#"^([\w#"']|\.\.)"#);

/// What is inside the literal that `text` starts with, and the text after it.
pub(super) fn take(text: &str) -> Option<(&str, &str)> {
    let prefix = text.bytes().take(2).take_while(|byte| b"rRbfu@$".contains(byte)).count();
    let rest = if prefix > 0 { text[prefix..].trim_start_matches('#') } else { text };
    let quote = ["\"\"\"", "'''", "\"", "'", "`"].into_iter().find(|it| rest.starts_with(it))?;
    let (inside, after) = rest[quote.len()..].split_once(quote)?;
    let raw = inside.strip_prefix('(').and_then(|raw| raw.strip_suffix(')')).filter(|_| prefix > 0);
    Some((raw.unwrap_or(inside), after.strip_prefix(&before(text, rest)[prefix..])?))
}

/// The lines that a literal stands for, without Kotlin's margin or a continuation's backslash.
fn rows_in(inside: &str) -> impl Iterator<Item = &str> {
    let rows = lines(inside.trim_start_matches("\\n").trim_end_matches("\\n"));
    let rows = rows.flat_map(|line| line.split("\\n")).filter(|row| row.trim() != "\\");
    rows.map(|row| row.trim_start().strip_prefix('|').unwrap_or(row).trim_end_matches("\\r"))
}

/// Reads the literals at `start` if they hold two rows or more.
pub(super) fn read<'a>(head: &str, start: &'a str) -> Result<Option<Found<'a>>> {
    let filled = |inside| rows_in(inside).filter(|row| is_filled(row));
    let first = take(start.strip_prefix("\"\" +").map_or(start, skip_space));
    // A docstring may have a heading, but any other literal must begin with a row.
    let lead = if start.starts_with("\"\"\"") { 3 } else { 1 };
    let first = first.filter(|(inside, _)| filled(inside).take(lead).any(looks_like_a_row));
    let Some((mut last, mut after)) = first else { return Ok(None) };
    let (mut rows, mut whole_rows): (Vec<&str>, _) = (rows_in(last).collect(), Ok(()));
    // After a whole grid, a comma leads to something else.
    let is_whole = filled(last).nth(1).is_some();
    let (has_comma, next) = loop {
        let joint = skip_space(split(&HARMLESS, after).1);
        let (has_comma, next) =
            (joint.starts_with(','), next_item(joint.trim_start_matches(['+', '.'])));
        let Some((inside, end)) = take(next).filter(|_| !(has_comma && is_whole)) else {
            break (has_comma, next);
        };
        let is_on_a_new_line = before(after, next).contains(['\r', '\n']);
        let is_a_line = is_on_a_new_line && !last.contains("\\n") && !inside.contains("\\n");
        if !(has_comma || is_a_line || last.ends_with("\\n") || inside.starts_with("\\n")) {
            whole_rows = whole_rows.and(refuse(next, SPLIT_ROW));
        }
        rows.extend(rows_in(inside));
        (last, after) = (inside, end);
    };
    // Two strings in the middle of a line are mostly arguments, as in `replace("..", "##")`.
    let is_in_list =
        !head.ends_with(|c| !"[{".contains(c)) || names_a_list(head.trim_end_matches('('));
    let is_a_pair =
        !is_whole && rows.len() == 2 && !before(start, after).contains(['\r', '\n', '\\']);
    if (is_a_pair && !is_in_list) || rows.iter().filter(|row| looks_like_a_row(row)).count() < 2 {
        return Ok(None);
    }
    // Quoted rows must be all that their list holds.
    let goes_on = has_comma && next.starts_with(|c| !CLOSERS.contains(&c));
    if (!is_whole && (goes_on || head.ends_with([',', '"', '\'']))) || RUNS_ON.is_match(after) {
        return refuse(start, PARTIAL);
    }
    let top = rows.iter().copied().find(|row| is_filled(row));
    whole_rows?;
    let Some((grid, [first, _])) = rows::read(&mut rows.into_iter())?.filter(|it| it.0.height > 1)
    else {
        return refuse(start, PARTIAL);
    };
    // A docstring's heading is left outside, so that it is reported as skipped.
    Ok(Some((grid, [if top == Some(first) { start } else { first }, after])))
}
