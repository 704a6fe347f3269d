//! A grid written one row a line, perhaps with headings above it and fences around it.
//!
//! A misread is worse than a refusal. So a line is skipped only if it cannot be a damaged row, and
//! from the first row to the last all must be regular.

use itertools::Itertools;

use super::{
    Grid, ParseError, Reading,
    cell::{self, Builder, Symbol},
    lines::{Flaw, Line, is_gap, lines},
};

/// The most lines of other text around a grid.
pub(super) const MAX_SKIPPED: usize = 1000;

pub(super) fn read(text: &str) -> Result<Reading, ParseError> {
    let mut lines = lines(text).filter(|line| !line.is_blank()).peekable();
    let is_no_row = |line: &Line| line.row_width().is_none();
    let mut skipped: Vec<Line> = Vec::new();
    while skipped.len() < MAX_SKIPPED {
        let next = lines.clone().nth(1);
        let Some(line) = lines.next_if(|line| is_no_row(line) || is_banner(*line, &skipped, next))
        else {
            break;
        };
        skipped.push(line);
    }
    let Some(first) = lines.next_if(|line| !is_no_row(line)) else {
        return Err(no_grid(text, &skipped));
    };

    let mut builder = Builder::new(text);
    add_row(text, &mut builder, first)?;
    if let Some(&damaged) =
        skipped.iter().find(|&line| is_no_row(line) && is_damaged_row(*line, &builder))
    {
        return Err(flaw(text, damaged));
    }
    let (empty_columns, extent) = (first.empty_columns(), first.extent());
    let (mut last, mut spacing, mut is_even) = (first, None, true);
    while let Some(line) = lines.next_if(|line| !line.is_fence()) {
        if is_no_row(&line) {
            let is_apart = line.number - last.number > spacing.unwrap_or(1);
            return Err(match lines.find(|line| !is_no_row(line)) {
                _ if is_damaged_row(line, &builder)
                    || (!is_apart && !line.content().contains([' ', ':'])) =>
                {
                    flaw(text, line)
                }
                Some(second) => second_grid(text, second.content()),
                None => ParseError::new(
                    "there is text after the grid",
                    "remove it, or move it above the grid",
                )
                .at(text, line.content()),
            });
        }
        if *spacing.get_or_insert(line.number - last.number) != line.number - last.number {
            let cause = "blank lines set some rows apart but not others, so this may be two grids";
            return Err(ParseError::new(
                cause,
                "keep one grid, and remove the blank lines within it",
            )
            .at(text, line.content()));
        }
        if line.empty_columns() != empty_columns {
            return Err(missing(text, line.text));
        }
        add_row(text, &mut builder, line)?;
        is_even &= line.extent() == extent;
        last = line;
    }
    // Past a closing fence, the message may go on.
    for line in lines.take(MAX_SKIPPED + 1) {
        if skipped.len() == MAX_SKIPPED {
            return Err(too_much_text(text, line));
        } else if !is_no_row(&line) {
            return Err(second_grid(text, line.content()));
        }
        skipped.push(line);
    }
    let spaces_may_be_cells = !is_even && !builder.has_dead_cells();
    let grid = builder.finish()?;
    if spaces_may_be_cells {
        let cause =
            "the cells are unevenly spaced and none is dead, so a space may be meant as one";
        return Err(ParseError::new(cause, "write dead cells as `.`").at(text, first.content()));
    }
    Ok(Reading { grid, skipped_lines: skipped.iter().map(|line| line.number).collect() })
}

fn add_row<'a>(text: &str, builder: &mut Builder<'a>, line: Line<'a>) -> Result<(), ParseError> {
    for cell in line.cells() {
        let (symbol, place) = cell.map_err(|_| flaw(text, line))?;
        builder.push(symbol, place)?;
    }
    builder.end_row(&line.content()[line.content().len()..])
}

/// Whether a line of `#` alone is part of a comment: one follows it, or it closes the block.
fn is_banner(line: Line, above: &[Line], next: Option<Line>) -> bool {
    let (content, Some(next)) = (line.content(), next) else { return false };
    let closes =
        content.len() != next.content().len() && above.iter().any(|line| line.content() == content);
    content.bytes().all(|byte| byte == b'#') && (closes || title(next.content()).is_some())
}

/// The words of a comment or a Markdown heading.
fn title(content: &str) -> Option<&str> {
    let title = content.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' ')?;
    let mut words = title.chars().filter(|c| c.is_alphanumeric() && !"Oo".contains(*c));
    (title.starts_with(char::is_alphanumeric) && words.nth(1).is_some()).then_some(title)
}

/// Whether a line that is not a row was meant as one. A heading is mostly not made of cells.
fn is_damaged_row(line: Line, grid: &Builder) -> bool {
    let content = line.content();
    let title = title(content);
    // The characters that spell this grid's cells, the others, and the cells in a run.
    let (mut cells, mut others, mut run, mut longest) = (0, Vec::new(), 0, 0);
    let mut rest = title.unwrap_or(content);
    while let Some(c) = rest.chars().next().filter(|_| others.len() <= Grid::MAX_SIDE) {
        let mut after = &rest[c.len_utf8()..];
        match Symbol::take(rest) {
            Some((symbol, end)) if grid.admits(symbol) => {
                (cells, run, after) = (cells + rest.len() - end.len(), run + 1, end);
            }
            // Word processors make this of three dots.
            _ if c == '…' && grid.admits(Symbol::Mark('.')) => {
                (cells, run) = (cells + 3, run + 3);
            }
            _ if is_gap(c) => {}
            _ => {
                others.push(c);
                run = 0;
            }
        }
        (longest, rest) = (longest.max(run), after);
    }
    let is_mostly_cells = cells > others.len() && title.is_none();
    let has_another_symbol = cells > 0
        && cells + others.len() == grid.width()
        && others.iter().all_equal()
        && title.is_none();
    let holds_a_row = longest >= grid.width().max(3);
    let opens_a_list = content.ends_with(['[', '{', '(']) && !content.ends_with(":(");
    is_mostly_cells || has_another_symbol || holds_a_row || opens_a_list
}

fn flaw(text: &str, line: Line) -> ParseError {
    match line.cells().find_map(Result::err) {
        Some(Flaw::Missing(place)) => missing(text, place),
        Some(Flaw::Stray(place)) => cell::stray(text, place),
        None => cell::stray(text, line.content()),
    }
}

fn missing(text: &str, place: &str) -> ParseError {
    let help = "write out every cell, dead ones too, with the same separator between all of them";
    ParseError::new("a cell or a separator is missing here", help).at(text, place)
}

pub(super) fn second_grid(text: &str, place: &str) -> ParseError {
    ParseError::new("a second grid starts here", "keep one grid a file").at(text, place)
}

pub(super) fn too_much_text(text: &str, line: Line) -> ParseError {
    let cause = format!("this is past the limit of {MAX_SKIPPED} lines that are no part of a grid");
    ParseError::new(cause, "check that this is the right file").at(text, line.content())
}

fn no_grid(text: &str, lines: &[Line]) -> ParseError {
    let any_symbols = Builder::new(text);
    match (lines, lines.iter().find(|&&line| is_damaged_row(line, &any_symbols))) {
        ([], _) => ParseError::new("the input is empty", "save the grid in it, one row a line"),
        (_, Some(&damaged)) => flaw(text, damaged),
        ([.., last], None) if lines.len() == MAX_SKIPPED => too_much_text(text, *last),
        ([first, ..], None) => {
            let help = "write rows of `#` and `.`, or a two-level list such as [[1, 0], [0, 1]]";
            ParseError::new("there is no grid in this text", help).at(text, first.content())
        }
    }
}
