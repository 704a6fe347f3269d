//! From bytes to text, and the files that are plainly something else.

use std::borrow::Cow;

use super::{
    ParseError,
    text::{Pattern, is_filled, pattern},
};

const GIT_CRYPT: &str = "this file is encrypted with git-crypt\nrun `git-crypt unlock` if the key is yours, or save your own input";
const GIT_LFS: &str = "this is a Git LFS pointer, not the file\nrun `git lfs pull` to get the file";
const BINARY: &str = "this is binary data, not text\nsave the input as plain text";
const LOG_IN: &str = "this is the site's request to log in, not an input\nthe session token was missing or has expired: log in and save the input again, or run `automata fetch --force`";
const HTML: &str = "this is an HTML page, not an input\nsave the input as plain text, or run `automata fetch --force`";
const RLE: &str = "this is a Life pattern in RLE, which is not read\nsave it as a `.cells` file, or write it out as rows of `#` and `.`";
const EMPTY: &str = "the input is empty\nsave the grid in it, with one row per line";

pub(crate) fn text(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    match decode(bytes).filter(|text| !text.contains('\0')) {
        _ if bytes.starts_with(b"\0GITCRYPT") => Err(ParseError::new(GIT_CRYPT)),
        Some(text) if text.starts_with("version https://git-lfs") => Err(ParseError::new(GIT_LFS)),
        text => text.ok_or_else(|| ParseError::new(BINARY)),
    }
}

/// Knows a text that is something else by its start. A web page is refused even if it has a grid.
pub(super) fn other_format(text: &str, has_grid: bool) -> Option<ParseError> {
    static KNOWN: [(Pattern, &str); 3] = [
        (pattern(r"(?i)^puzzle inputs differ|please log in"), LOG_IN),
        (pattern(r"(?is)^(<.*)?<(!doctype|html|head|body|pre)"), HTML),
        (pattern(r"(?mR)^(x ?= ?\d+, ?y ?= ?\d+, ?rule|[\dbo$]*[bo][$!][\dbo$!]*$)"), RLE),
    ];
    let head = format!("{:.4096}", text.trim_start());
    let known = KNOWN[..if has_grid { 2 } else { 3 }].iter().find(|(form, _)| form.is_in(&head));
    known.map(|(_, message)| *message).or((!is_filled(text)).then_some(EMPTY)).map(ParseError::new)
}

/// UTF-8, UTF-16 or else Latin-1, without a byte order mark. `None` if it cannot be text.
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // Without a mark, ASCII in UTF-16 shows by its zero bytes.
        [1..=0x7F, 0] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=0x7F] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        _ => {
            let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
            let is_text =
                || !bytes.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
            let latin1 = || is_text().then(|| bytes.iter().copied().map(char::from).collect());
            str::from_utf8(bytes).ok().map(Cow::Borrowed).or_else(latin1)
        }
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<Cow<'_, str>> {
    let (units, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(units.iter().copied().map(unit)).map(Result::ok).collect()
}
