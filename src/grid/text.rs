//! Lines, spaces and patterns. A place in a text is always given as a slice of it.

use std::sync::OnceLock;

use regex_lite::Regex;

/// A regular expression, which is compiled when it is first needed. It matches in linear time.
pub(super) struct Pattern(&'static str, OnceLock<Regex>);

pub(super) const fn pattern(source: &'static str) -> Pattern {
    Pattern(source, OnceLock::new())
}

impl Pattern {
    pub fn find<'a>(&self, text: &'a str) -> Option<&'a str> {
        let regex = self.1.get_or_init(|| Regex::new(self.0).expect("the pattern is valid"));
        regex.find(text).map(|found| found.as_str())
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    /// Skips a match at the start of `text`, for a pattern that starts with `^`.
    pub fn skip<'a>(&self, text: &'a str) -> &'a str {
        &text[self.find(text).map_or(0, str::len)..]
    }
}

/// LF, CR and CRLF each end one line.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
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
    static COMMENT: Pattern = pattern(
        r"^(//[^\r\n]*|/\*(?s:.*?)(\*/|\z)|\\[\r\n]|#([ \t#.]{1,64}\d|[ \t#.]{0,64}[^ \t#.\d\]}),\r\n])[^\r\n]*)",
    );
    let mut rest = text.trim_start_matches(is_space);
    loop {
        let is_prompt = rest.starts_with("... ") && before(text, rest).ends_with('\n');
        let comment = rest.starts_with(['/', '\\', '#']).then(|| COMMENT.skip(rest));
        let after = if is_prompt { &rest[3..] } else { comment.unwrap_or(rest) };
        if after.len() == rest.len() {
            return rest;
        }
        rest = after.trim_start_matches(is_space);
    }
}
