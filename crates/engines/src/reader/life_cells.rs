//! Life's `.cells` format: comments that start with `!`, and then rows that may stop short.

use itertools::Itertools;

use super::{
    cell::{self, Builder, Found, row_width},
    error::{Result, refuse},
    rows::{Layout, SPACES},
    text::{before, is_filled, is_in_word, lines},
};

const COMMAND: &str = "this may be a notebook's command, or start a `.cells` file, whose short and empty rows are filled up\nremove the line, or for a `.cells` file start it with `!Name:`";

pub(super) fn read(text: &str) -> Result<Option<Found<'_>>> {
    let text = text.trim();
    // `![` starts a picture in Markdown.
    let comments = lines(text).filter(|line| is_filled(line)).map_while(|line| {
        line.trim_start().strip_prefix('!').filter(|comment| !comment.starts_with('['))
    });
    let comments: Vec<&str> = comments.collect();
    let after_header = comments.last().map(|last| &text[before(text, last).len() + last.len()..]);
    let Some(first_row) = after_header.and_then(|after| lines(after).nth(1)) else {
        return Ok(None);
    };
    let body = &text[before(text, first_row).len()..];
    if body.contains(['#', '0', '1', '`', 'e', 'E']) {
        return Ok(None);
    }
    // Where rows may stop short, their indentation is all that shows a space for a dead cell.
    if !lines(body).filter(|row| is_filled(row)).map(|row| Layout::of(row).indent).all_equal() {
        return refuse(body, SPACES);
    }
    let width = lines(body).map(row_width).max().unwrap_or(0).max(1);
    if lines(body).any(|row| row_width(row) < width) && !comments.into_iter().any(is_no_command) {
        return refuse(text, COMMAND);
    }
    let mut grid = Builder::default();
    for row in lines(body) {
        let (length, _) = cell::each(row, &mut |symbol, place| grid.push(symbol, place))?;
        (length..width).try_for_each(|_| grid.push('.', row))?;
        grid.end_row(row)?;
    }
    Ok(Some(Found { grid: grid.finish()?, start: body, end: &body[body.len()..] }))
}

/// Whether the text after a `!` is surely a comment and not a notebook's command. It is if it is a field
/// such as `Name:`, the file's name, a link, plain words or nothing.
fn is_no_command(comment: &str) -> bool {
    let comment = comment.trim();
    let starts = |starts: &[&str]| starts.iter().any(|start| comment.starts_with(start));
    let is_a_name = comment.rsplit('.').next() == Some("cells") || starts(&["http", "www."]);
    let is_plain = comment.starts_with(char::is_uppercase)
        && comment.trim_end_matches('.').chars().all(|c| is_in_word(c) || " ,'".contains(c));
    comment.is_empty()
        || starts(&["Name:", "Author:"])
        || (is_a_name && !comment.contains(' '))
        || is_plain
}
