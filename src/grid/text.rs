//! Lines, spaces and patterns. A place in a text is always given as a slice of it.

/// A regular expression, which is compiled when it is first needed. It matches in linear time.
pub(super) type Pattern = std::sync::LazyLock<regex_lite::Regex>;

macro_rules! pattern {
    ($source:literal) => {
        Pattern::new(|| regex_lite::Regex::new($source).expect("the pattern is valid"))
    };
}
pub(super) use pattern;

/// The signs that start a line of a comment.
pub(super) static MARGIN: Pattern = pattern!(r"^[ \t]*(//[/!]?|(#+|--|[%>*]|/\*+|\*/)([ \t]|$))");

/// The match at the start of `text`, which may be empty, and the rest. The pattern starts with `^`.
pub(super) fn split<'a>(pattern: &Pattern, text: &'a str) -> (&'a str, &'a str) {
    text.split_at(pattern.find(text).map_or(0, |found| found.end()))
}

/// LF, CR and CRLF each end one line. At its end, a byte that is not UTF-8 is a Latin-1 space.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || take_line(&mut rest))
}

#[inline(never)]
fn take_line<'a>(rest: &mut Option<&'a str>) -> Option<&'a str> {
    let text = (*rest)?;
    let (line, end) =
        text.split_at(memchr::memchr2(b'\r', b'\n', text.as_bytes()).unwrap_or(text.len()));
    // A CR at the very end may be half of a CRLF, so it starts no line.
    let is_last = end.is_empty() || end == "\r";
    *rest = if is_last { None } else { end.strip_prefix("\r\n").or(end.get(1..)) };
    Some(line.trim_end_matches('\u{FFFD}'))
}

/// All of `text` that comes before `place`.
pub(super) fn before<'a>(text: &'a str, place: &str) -> &'a str {
    &text[..place.as_ptr().addr() - text.as_ptr().addr()]
}

/// White space, and the invisible characters that web pages and editors leave in text.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

/// What may stand between the cells of a row.
pub(super) fn is_gap(c: char) -> bool {
    is_space(c) || c == ',' || c == ';'
}

/// Whether a line has anything in it. An empty row of a spreadsheet has not.
pub(super) fn is_filled(line: &str) -> bool {
    !line.split("\"\"").all(|part| part.chars().all(is_gap))
}

/// Skips white space, comments, and Python's ways to continue a line.
pub(super) fn skip_space(text: &str) -> &str {
    // A `#` opens no comment if it is a cell or the sign for "number". The look ahead is bounded,
    // so that a long row takes linear time.
    static COMMENT: Pattern = pattern!(
        r"^(//[^\r\n]*|/\*(?s:.*?)(\*/|\z)|\\[\r\n]|#([ \t#.]{1,64}\d|[ \t#.]{0,64}[^ \t#.\d\]}),\r\n])[^\r\n]*)"
    );
    let mut rest = text.trim_start_matches(is_space);
    loop {
        let is_prompt = rest.starts_with("... ") && before(text, rest).ends_with('\n');
        let comment = rest.starts_with(['/', '\\', '#']).then(|| split(&COMMENT, rest).1);
        let after = if is_prompt { &rest[3..] } else { comment.unwrap_or(rest) };
        if after.len() == rest.len() {
            return rest;
        }
        rest = after.trim_start_matches(is_space);
    }
}
