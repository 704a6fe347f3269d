//! Finds the one list or string in a text that is a grid, and the known wrappers that lead up to it.

use super::{
    cell::Found,
    error::{Result, second_grid},
    list::{self, OPENERS},
    literal::{self, QUOTES},
    margin,
    text::{before, is_in_word, lines, skip_space},
    words::take_constructor,
};

/// A grid that is written as a list or as strings.
pub(super) struct Value<'a> {
    pub found: Found<'a>,
    /// The constructors, opening brackets and quotes just before it, the outermost first.
    pub wrappers: Vec<&'a str>,
    /// All the text before those, without any comment at its end.
    pub head: &'a str,
}

/// Finds the list or string in `text` that is a grid, and refuses a second one. Comments are not searched.
pub(super) fn find(text: &str) -> Result<Option<Value<'_>>> {
    if !text.contains(OPENERS) && !text.contains(QUOTES) {
        return Ok(None);
    }
    let mut value = None;
    let mut wrappers = Vec::new();
    let mut head = &text[..0];
    let mut rest = skip_comments(text, true);
    while !rest.is_empty() {
        let after = if let Some(found) = grid_at(before(text, rest), rest)? {
            if value.is_some() {
                return second_grid(rest);
            }
            let after = found.end;
            value = Some(Value { found, wrappers: std::mem::take(&mut wrappers), head });
            after
        } else if let Some((wrapper, after)) = take_wrapper(rest) {
            wrappers.push(wrapper);
            after
        } else {
            wrappers.clear();
            head = before(text, skip_token(rest));
            &text[head.len()..]
        };
        rest = skip_comments(after, false);
    }
    Ok(value)
}

fn grid_at<'a>(head: &str, place: &'a str) -> Result<Option<Found<'a>>> {
    let is_apostrophe = place.starts_with('\'') && head.ends_with(char::is_alphanumeric);
    if place.starts_with(OPENERS) {
        list::read(head, place)
    } else if is_apostrophe {
        Ok(None)
    } else {
        literal::read(place)
    }
}

fn take_wrapper(text: &str) -> Option<(&str, &str)> {
    // In `"#"`, what follows the quote is no comment.
    let is_quote = text.starts_with(QUOTES) && !text[1..].starts_with(['#', '`']);
    let is_one_sign = text.starts_with(OPENERS) || is_quote;
    // Go's `[][]int` starts with a bracket too.
    take_constructor(text).or_else(|| is_one_sign.then(|| text.split_at(1)))
}

/// Skips a fence, a run of cells, a name with its dots, or else one character.
fn skip_token(text: &str) -> &str {
    let unquoted = text.strip_prefix(QUOTES).unwrap_or(text);
    if let Some(after) = text.strip_prefix("```") {
        after
    } else if unquoted.starts_with('#') {
        unquoted.trim_start_matches(['#', '.', ',', ' '])
    } else if text.starts_with(|c| is_in_word(c) || c == '.') {
        text.trim_start_matches(|c| is_in_word(c) || c == '.')
    } else {
        &text[text.chars().next().map_or(0, char::len_utf8)..]
    }
}

/// Skips the comments of code, and also every line that has a margin.
fn skip_comments(mut text: &str, starts_a_line: bool) -> &str {
    loop {
        let next = skip_space(text);
        let is_first_in_line = starts_a_line || before(text, next).contains(['\r', '\n']);
        if !is_first_in_line || margin::of(next).is_empty() {
            return next;
        }
        text = &next[lines(next).next().map_or(0, str::len)..];
    }
}
