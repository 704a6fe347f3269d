//! Margins: the signs, such as `//` or `>`, that start every row of a grid in a comment or a quotation.

use std::ops::Range;

use super::{
    cell::row_width,
    error::{Result, refuse_as_ambiguous},
    text::{before, is_filled, lines},
};

const UNEVEN: &str = "some rows have a margin and others do not, so one is commented out or there is a second grid\nkeep only the grid, with the same margin on every row or on none";

/// Returns the signs of a comment that `line` starts with, and the indentation before them, or else
/// nothing.
pub(super) fn of(line: &str) -> &str {
    let text = line.trim_start_matches([' ', '\t']);
    let after = if let Some(after) = text.strip_prefix("//") {
        Some(after.strip_prefix(['/', '!']).unwrap_or(after))
    } else {
        after_sign(text).filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t', '\r', '\n']))
    };
    after.map_or(&line[..0], |after| before(line, after))
}

/// Returns the text after a sign such as `#`, `--` or `>`. These signs are a margin only before a space.
fn after_sign(text: &str) -> Option<&str> {
    if text.starts_with('#') {
        Some(text.trim_start_matches('#'))
    } else if let Some(stars) = text.strip_prefix("/*") {
        Some(stars.trim_start_matches('*'))
    } else {
        ["--", "*/", "*", "%", ">"].iter().find_map(|sign| text.strip_prefix(sign))
    }
}

/// Returns a copy of `text` with spaces for its margins: signs such as `//`, `#` or `>` that start a line,
/// and a `*/` that ends one. Everything else keeps its place. Returns `None` if there are no margins.
pub(super) fn blanked(text: &str) -> Option<String> {
    // If any row has no margin, `#` and `*` are cells.
    let has_bare_row = lines(text).any(|line| of(line).is_empty() && row_width(line) > 1);
    let mut view: Option<String> = None;
    for line in lines(text) {
        let starts_with_cell = has_bare_row && line.trim_start().starts_with(['#', '*']);
        let left = if starts_with_cell { &line[..0] } else { of(line) };
        let right =
            line.trim_end().rmatches("*/").next().filter(|_| line.trim_end().ends_with("*/"));
        for signs in [left].into_iter().chain(right).filter(|signs| !signs.is_empty()) {
            let at = before(text, signs).len();
            let view = view.get_or_insert_with(|| text.to_owned());
            view.replace_range(at..at + signs.len(), &" ".repeat(signs.len()));
        }
    }
    view
}

/// Checks that the same was blanked on every line of the `span` that a grid has in `view`.
pub(super) fn check_even(view: &str, text: &str, span: Range<usize>) -> Result<()> {
    let mut first_sign = None;
    for (line, written) in lines(view).zip(lines(text)) {
        let at = before(view, line).len();
        if at + line.len() <= span.start || at >= span.end || !is_filled(written) {
            continue;
        }
        let sign = written[..line.len() - line.trim_start().len()].trim();
        let opens_a_block = at <= span.start && sign.starts_with("/*");
        let closes_a_block = text[at..span.end.min(at + line.len())].contains("*/");
        if closes_a_block || (!opens_a_block && *first_sign.get_or_insert(sign) != sign) {
            return refuse_as_ambiguous(line, UNEVEN);
        }
    }
    Ok(())
}
