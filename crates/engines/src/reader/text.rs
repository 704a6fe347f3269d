//! Lines, spaces and comments. A place in a text is always given as a slice of it.

/// Splits `text` into lines, which end with LF, CR or CRLF. A byte at the end of a line that was not UTF-8
/// is taken for a Latin-1 space, and dropped.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || take_line(&mut rest))
}

fn take_line<'a>(rest: &mut Option<&'a str>) -> Option<&'a str> {
    let text = (*rest)?;
    let (line, end) =
        text.split_at(memchr::memchr2(b'\r', b'\n', text.as_bytes()).unwrap_or(text.len()));
    // A CR at the very end may be half of a CRLF, so it starts no line.
    let is_last = end.is_empty() || end == "\r";
    *rest = if is_last { None } else { end.strip_prefix("\r\n").or(end.get(1..)) };
    Some(line.trim_end_matches('\u{FFFD}'))
}

pub(super) fn first_line(text: &str) -> &str {
    text.split(['\r', '\n']).next().unwrap_or(text)
}

pub(super) fn last_line(text: &str) -> &str {
    text.rsplit(['\r', '\n']).next().unwrap_or(text)
}

/// Returns all of `text` that comes before `place`, which must be a slice of it.
pub(super) fn before<'a>(text: &'a str, place: &str) -> &'a str {
    &text[..place.as_ptr().addr() - text.as_ptr().addr()]
}

/// Whether `c` is white space, or one of the invisible characters that web pages and editors leave in text.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

pub(super) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Whether `c` may stand between the cells of a row.
pub(super) fn is_gap(c: char) -> bool {
    is_space(c) || c == ',' || c == ';'
}

/// Whether a line has anything in it. An empty row of a spreadsheet has not.
pub(super) fn is_filled(line: &str) -> bool {
    !line.split("\"\"").all(|part| part.chars().all(is_gap))
}

/// Skips white space, comments, and Python's ways to continue a line.
pub(super) fn skip_space(text: &str) -> &str {
    let mut rest = text.trim_start_matches(is_space);
    loop {
        let is_prompt = rest.starts_with("... ") && before(text, rest).ends_with('\n');
        let after = if is_prompt {
            &rest[3..]
        } else if rest.starts_with("//") || rest.strip_prefix('#').is_some_and(is_a_remark) {
            &rest[first_line(rest).len()..]
        } else if let Some(inside) = rest.strip_prefix("/*") {
            inside.split_once("*/").map_or(&rest[rest.len()..], |(_, after)| after)
        } else if rest.starts_with("\\\n") || rest.starts_with("\\\r") {
            &rest[1..]
        } else {
            return rest;
        };
        rest = after.trim_start_matches(is_space);
    }
}

/// Whether the `#` before this text opens a comment, and is no cell or the sign for "number".
fn is_a_remark(text: &str) -> bool {
    // The look ahead is bounded, so that a long row takes linear time.
    let cells = text.bytes().take(64).take_while(|byte| b" \t#.".contains(byte)).count();
    match text[cells..].chars().next() {
        Some(next) if next.is_ascii_digit() => cells > 0,
        Some(next) => !" \t#.]}),\r\n".contains(next),
        None => false,
    }
}
