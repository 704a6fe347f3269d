//! From bytes to text, and the files that are plainly something else.

use std::borrow::Cow;

use super::{ParseError, text::lines};

const GIT_CRYPT: &str = "this file is encrypted with git-crypt\nrun `git-crypt unlock` if the key is yours, or save your own input";
const GIT_LFS: &str = "this is a Git LFS pointer, not the file\nrun `git lfs pull` to get the file";
const BINARY: &str = "this is binary data, not text\nsave the input as plain text, in UTF-8";
const LOG_IN: &str = "this is the site's request to log in, not an input\nthe session token was missing or has expired: log in and save the input again, or run `automata fetch --force`";
const HTML: &str = "this is an HTML page, not an input\nsave the input as plain text, or run `automata fetch --force`";
const LIFE: &str = "this is a Life pattern in RLE or in coordinates, which are not read\nsave it as a `.cells` file, or write it out as rows of `#` and `.`";

/// Decodes `bytes` as UTF-8, or as their byte order mark says. Also returns whether any bytes had to be
/// replaced by `\u{FFFD}`.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    (text, is_damaged)
}

/// Decodes a file that should be text.
///
/// # Errors
/// If it is plainly something else, such as binary data.
pub fn text(bytes: &[u8]) -> Result<(Cow<'_, str>, bool), ParseError> {
    match decode(bytes) {
        (text, _) if text.starts_with("\0GITCRYPT") => Err(ParseError::new(GIT_CRYPT)),
        (text, _) if text.starts_with("version https://git-lfs") => Err(ParseError::new(GIT_LFS)),
        (text, _) if text.as_bytes().contains(&0) => Err(ParseError::new(BINARY)),
        decoded => Ok(decoded),
    }
}

/// Decodes a file of which every character counts.
///
/// # Errors
/// As for [`text`], and if any bytes are damaged.
pub fn utf_8(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    match text(bytes)? {
        (_, true) => Err(ParseError::new("this is not UTF-8\nsave it as UTF-8")),
        (text, false) => Ok(text),
    }
}

/// Returns an error if the start of `text` shows it to be something else, such as an HTML page, even if a
/// part of it would pass for a grid.
pub(super) fn other_format(text: &str, has_grid: bool) -> Option<ParseError> {
    let head = format!("{:.4096}", text.trim_start()).to_ascii_lowercase();
    let tags = ["<!doctype", "<html", "<head", "<body", "<pre"];
    let message = if head.starts_with("puzzle inputs differ") || head.contains("please log in") {
        LOG_IN
    } else if head.starts_with('<') && tags.iter().any(|tag| head.contains(tag)) {
        HTML
    } else if head.starts_with("#life 1.06") || (!has_grid && lines(&head).any(is_rle)) {
        LIFE
    } else {
        return None;
    };
    Some(ParseError::new(message))
}

/// Whether a line is in Life's RLE format: a header such as `x = 3, y = 3, rule = B3/S23`, or runs such as
/// `bo$2bo$3o!`.
fn is_rle(line: &str) -> bool {
    let letters = line.replace(|c: char| c == ' ' || c.is_ascii_digit(), "");
    let has_row_end = ["b$", "o$", "b!", "o!"].iter().any(|end| letters.contains(end));
    letters.starts_with("x=,y=,rule")
        || (has_row_end && letters.chars().all(|c| "bo$!".contains(c)))
}
