//! Checks that the code around a list or string leaves it as it is written.
//!
//! The value's wrappers must close with nothing unknown in them. It must then be the argument of a
//! test case's call, the value of a declaration or of a key in JSON, or stand alone among prose
//! or below a prompt.

use super::{
    code::Value,
    declaration,
    error::{Result, not_understood, refuse},
    line::{after_prompt, is_label, is_prose},
    list::{CUT_SHORT, OPENERS, SHAPE, closer_of, next_item},
    literal::QUOTES,
    text::{before, first_line, is_in_word, last_line, skip_space},
    words::{ends_in_test_call, is_of_numpy, last_name, skip_methods},
};

/// Refuses a value unless we know that the text around it cannot change it.
pub(super) fn check(text: &str, value: &Value) -> Result<()> {
    let Value { found, wrappers, head } = value;
    let is_list = found.start.starts_with(OPENERS);
    if is_list && wrappers.last().is_some_and(|wrapper| ["[", "{"].contains(wrapper)) {
        return refuse(found.start, &format!("this list is nested three deep\n{SHAPE}"));
    }
    if let ["(", inner @ ..] = wrappers.as_slice()
        && ends_in_test_call(head)
    {
        return end_test_call(close(inner, found.end)?);
    }

    let start = wrappers.first().unwrap_or(&found.start);
    if let Some(declared) = head.strip_suffix("<-").or(head.strip_suffix('=')) {
        declaration::check(declared, &found.grid, close(wrappers, found.end)?)
    } else if is_key_in_json(text, head) {
        let next = skip_space(close(wrappers, found.end)?);
        if next.starts_with([',', '}']) { Ok(()) } else { not_understood(next) }
    } else {
        check_prose_above(before(text, start))?;
        check_prose_below(close(wrappers, found.end)?)
    }
}

/// Returns the text after the last wrapper has closed.
fn close<'a>(wrappers: &[&str], after_value: &'a str) -> Result<&'a str> {
    let mut rest = skip_methods(after_value);
    let mut is_numpys = false;
    for wrapper in wrappers.iter().rev() {
        is_numpys |= is_of_numpy(wrapper);
        let quote = wrapper.chars().next().filter(|c| QUOTES.contains(c));
        if let Some(closer) = quote.or(closer_of(wrapper).filter(|_| wrapper.len() == 1)) {
            let next = skip_space(skip_dtype(next_item(rest)));
            rest = match next.strip_prefix(closer) {
                Some(after) => skip_methods(after),
                None if next.is_empty() => return refuse(rest, CUT_SHORT),
                None => return not_understood(next),
            };
        }
        // In Python `//` divides, and so it cannot be passed over as a comment.
        let next = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\\');
        if is_numpys && next.starts_with("//") {
            return not_understood(next);
        }
    }
    Ok(rest)
}

fn skip_dtype(text: &str) -> &str {
    let after_type = |name| str::trim_start_matches(name, |c| is_in_word(c) || c == '.');
    text.strip_prefix("dtype=").map_or(text, after_type)
}

/// Checks that a test case's call has no more after the value. Foobar's own page leaves some of its calls
/// unclosed.
fn end_test_call(after_value: &str) -> Result<()> {
    let next = skip_space(after_value);
    let is_ended = next.is_empty() || next.starts_with(')') || next.starts_with("Output:");
    if is_ended { Ok(()) } else { not_understood(next) }
}

/// Whether the value follows a key in a JSON object. JSON has no calls, so nothing in it changes a value.
/// Prose or a fence may stand around it.
fn is_key_in_json(text: &str, head: &str) -> bool {
    let (Some(start), Some(end)) = (head.find('{'), text.rfind('}')) else { return false };
    head.ends_with("\":")
        && text.get(start..end).is_some_and(|object| !object.contains('('))
        && check_prose_above(&text[..start]).is_ok()
        && check_prose_below(&text[end + 1..]).is_ok()
}

fn check_prose_above(head: &str) -> Result<()> {
    let beside = last_line(head);
    // What was typed at a prompt has had its effect before the value was printed.
    let is_printed = after_prompt(beside).is_none();
    let is_harmless = |line: &str| is_prose(line) || (is_printed && after_prompt(line).is_some());
    check_lines(before(head, beside), &is_harmless)?;
    match beside.trim() {
        "" | ">>>" => Ok(()),
        label if is_label(label) => Ok(()),
        code if last_name(code).is_empty() => {
            not_understood(code.rmatches(|_| true).next().unwrap_or(code))
        }
        code => not_understood(last_name(code)),
    }
}

fn check_prose_below(after_value: &str) -> Result<()> {
    let after = after_value.strip_prefix([',', ';', '.']).unwrap_or(after_value);
    let next = skip_space(after);
    if !next.is_empty() && !before(after, next).contains(['\r', '\n']) {
        return not_understood(after_value.trim_start());
    }
    check_lines(next, &is_prose)
}

fn check_lines(text: &str, is_harmless: &dyn Fn(&str) -> bool) -> Result<()> {
    let mut rest = skip_space(text);
    while !rest.is_empty() {
        let line = first_line(rest);
        if !is_harmless(line) {
            return not_understood(line);
        }
        rest = skip_space(&rest[line.len()..]);
    }
    Ok(())
}
