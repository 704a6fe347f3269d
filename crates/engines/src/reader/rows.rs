//! A grid written as one row per line, with headings above it, and perhaps a fence or code below.
//!
//! A misread is worse than a refusal. So a line is skipped only if it cannot be a damaged row, and
//! from the first row to the last all must be regular.

use itertools::Itertools;

use super::{
    cell::{self, Builder, Found, MISSING, row_width},
    error::{Result, refuse, second_grid},
    line::{is_code, is_fence, is_title},
    margin,
    text::{is_filled, is_gap, is_in_word},
};

pub(super) const TOO_MUCH: &str = "this is past the limit of 1000 lines that are no part of the grid\ncheck that this is the right file";
const ANSWER: &str = "this looks like an answer after the grid\nremove it from the file";
const TEXT_AFTER: &str =
    "there is text after the grid\nkeep only the grid, or move the text above it";
const BLANK_LINES: &str = "blank lines set some rows apart but not others, so this may be two grids\nkeep one grid, and remove the blank lines within it";
pub(super) const SPACES: &str =
    "the cells are unevenly spaced, so a space may be meant as a dead one\nwrite dead cells as `.`";
const BANNER: &str =
    "this line may close the banner above it, or be the first row\nremove the banner";
const LABEL: &str = "this line has a row of the grid beside other text\nput the text on a line of its own, or remove it";
const FLAT_LIST: &str = "the rows of this list have no brackets\nput each row in brackets";

pub(super) fn read<'a>(lines: &mut dyn Iterator<Item = &'a str>) -> Result<Option<Found<'a>>> {
    let mut lines = lines.enumerate().filter(|(_, line)| is_filled(line)).peekable();
    let (mut grid, mut headings) = (Builder::default(), Vec::new());
    let (mut number, first) = loop {
        let Some((number, line)) = lines.next() else {
            return check_headings(&headings, &grid, None).map(|()| None);
        };
        let next = lines.peek().map_or("", |(_, next)| next.trim());
        if row_width(line) > 0 && !is_banner(line.trim(), &headings, next)? {
            break (number, line);
        } else if headings.len() == 1000 {
            return refuse(line, TOO_MUCH);
        }
        headings.push(line.trim_matches(is_gap));
    };
    let separator = add_row(&mut grid, first)?;
    check_headings(&headings, &grid, separator)?;

    let (mut spacing, mut is_even) = (None, true);
    for (next, line) in lines.by_ref() {
        let (text, gap) = (line.trim_matches(is_gap), next - number);
        // In a grid of digits, a number as long as a row is a damaged row.
        let may_be_a_row = row_width(line) > 0 || text.len() == grid.rows[0].0;
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
        if is_number && (grid.clash('0').is_some() || !may_be_a_row) {
            return refuse(text, ANSWER);
        } else if row_width(line) > 0 {
            if *spacing.get_or_insert(gap) != gap {
                return refuse(text, BLANK_LINES);
            } else if Layout::of(line).columns != Layout::of(first).columns {
                return refuse(line, MISSING);
            }
        } else if is_fence(text) {
            break;
        } else if !is_damaged_row(text, &grid, separator) {
            // Rows that end at a quote or a bracket are a value, which the code may change.
            if is_code(text) && !text.starts_with(['"', '\'', '`', ')', ']']) {
                break;
            } else if gap > spacing.unwrap_or(1) || text.contains([' ', ':']) {
                return refuse_more_rows(&mut lines).and(refuse(text, TEXT_AFTER));
            }
        }
        if add_row(&mut grid, line)? != separator && row_width(line) > 1 {
            return refuse(text, MISSING);
        }
        (number, is_even) = (next, is_even && Layout::of(line) == Layout::of(first));
    }
    refuse_more_rows(&mut lines)?;
    let (_, end) = grid.rows[grid.rows.len() - 1];
    let has_dead_cell = grid.seen[0].is_some();
    let found = Found { grid: grid.finish()?, start: first, end };
    if is_even || has_dead_cell { Ok(Some(found)) } else { refuse(first.trim_start(), SPACES) }
}

/// Adds `line` to the grid as a row, and returns the separator between its cells.
fn add_row<'a>(grid: &mut Builder<'a>, line: &'a str) -> Result<Option<char>> {
    let (_, separator) = cell::each(line, &mut |symbol, place| grid.push(symbol, place))?;
    grid.end_row(&line[line.trim_end_matches(is_gap).len()..]).map(|()| separator)
}

fn refuse_more_rows(lines: &mut dyn Iterator<Item = (usize, &str)>) -> Result<()> {
    lines.filter(|(_, line)| row_width(line) > 0).try_for_each(|(_, row)| second_grid(row))
}

/// The position and length of a row within its line.
#[derive(PartialEq)]
pub(super) struct Layout {
    /// The empty columns of a spreadsheet before it.
    columns: usize,
    /// The indentation that can be seen.
    pub indent: usize,
    length: usize,
}

impl Layout {
    pub fn of(line: &str) -> Self {
        let row = line.trim_matches(is_gap);
        let gap = line.split(|c| !is_gap(c)).next().unwrap_or("");
        let is_column = |c| c == ',' || c == ';' || (c == '\t' && row.contains('\t'));
        let columns = gap.matches(is_column).count();
        Self { columns, indent: gap.matches(char::is_whitespace).count(), length: row.len() }
    }
}

/// Whether a line of `#` alone is part of a comment: one follows it, or it closes the block.
fn is_banner(line: &str, above: &[&str], next: &str) -> Result<bool> {
    let closes = !next.is_empty() && above.contains(&line);
    match line.bytes().all(|byte| byte == b'#') && (is_title(next) || closes) {
        true if line.len() == row_width(next) && line.len() == next.len() => refuse(line, BANNER),
        is_banner => Ok(is_banner),
    }
}

fn check_headings(headings: &[&str], grid: &Builder, separator: Option<char>) -> Result<()> {
    if let Some(&last) = headings.last().filter(|last| has_labelled_row(last, grid)) {
        return refuse(last, LABEL);
    }
    for &line in headings {
        if is_damaged_row(line, grid, separator) {
            cell::each(line, &mut |_, _| Ok(()))?;
        } else if !grid.rows.is_empty()
            && (line.ends_with('[')
                || line.ends_with(['{', '(']) && separator == Some(',') && !line.ends_with(":("))
        {
            return refuse(&line[line.len() - 1..], FLAT_LIST);
        }
    }
    Ok(())
}

/// Returns the line with `■` for each cell that fits the grid, and without the `#` of a title.
fn with_cells_marked(line: &str, grid: &Builder) -> String {
    let bare = if is_title(line) { line.trim_start_matches('#') } else { line };
    // A word processor makes `…` of three dots.
    let bare = bare.replace('…', "...");
    let mut rest = bare.as_str();
    let mut marked = String::new();
    while let Some(c) = rest.chars().next() {
        let cell = cell::take(rest).filter(|(symbol, _)| grid.clash(*symbol).is_none());
        marked.push(if cell.is_some() { '■' } else { c });
        rest = cell.map_or(&rest[c.len_utf8()..], |(_, after)| after);
    }
    marked
}

/// Whether a whole row stands apart from the words of a line. Even a row of one cell is then no
/// letter of a word, and no full stop.
fn has_labelled_row(line: &str, grid: &Builder) -> bool {
    let Some(&(width, _)) = grid.rows.first() else { return false };
    let marked = with_cells_marked(line[margin::of(line).len()..].trim_start(), grid);
    let mut run = 0;
    for word in marked.split(is_gap) {
        let word = word.trim_end_matches(['`', '"', '\'']);
        let label = word.trim_end_matches('■');
        if !label.is_empty() && std::mem::take(&mut run) == width {
            return true;
        } else if !label.ends_with(is_in_word) {
            run += word[label.len()..].chars().count();
        }
    }
    let has_label = !margin::of(line).is_empty() || marked.contains(|c| c != '■' && !is_gap(c));
    has_label && run == width
}

/// Whether a line was meant as a row of the grid, whose first row may be known.
fn is_damaged_row(line: &str, grid: &Builder, separator: Option<char>) -> bool {
    let text = with_cells_marked(line, grid);
    let (width, cells) = (grid.rows.first().map_or(0, |row| row.0), text.matches('■').count());
    let is_other = |c: char| c != '■' && !is_gap(c);
    let mut others = text.matches(is_other);
    let count = others.clone().count();
    let holds_a_row = text.split(is_other).any(|run| run.matches('■').count() >= width.max(3));
    // Where cells stand apart, a bad one may be a whole word, such as `n/a`.
    let fields = text.split(separator.unwrap_or(' ')).filter(|field| is_filled(field));
    let good = fields.clone().filter(|field| field.trim() == "■").count();
    let has_bad_field = fields.count() == width && good >= (width / 2 + 1).min(width.max(2) - 1);
    let is_close = cells > count || (cells > 0 && cells + count == width && others.all_equal());
    holds_a_row || (!is_title(line) && (is_close || (separator.is_some() && has_bad_field)))
}
