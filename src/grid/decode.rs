//! From bytes to text, and the files that are plainly something else.

use std::borrow::Cow;

use super::ParseError;

pub(crate) fn text(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    let binary = || ParseError::new("this is binary data, not text", "save the grid as plain text");
    let text = decode(bytes).ok_or_else(binary)?;
    if text.contains('\0') {
        return Err(binary());
    }
    Ok(text)
}

/// Refuses what the site sends in place of an input.
pub(super) fn refuse_web_pages(text: &str) -> Result<(), ParseError> {
    let head = text.trim_start().chars().take(1024).collect::<String>().to_lowercase();
    if head.starts_with("puzzle inputs differ") || head.contains("please log in") {
        let help = "the session token was missing or has expired: log in and save the input again, or run `automata fetch --force`";
        return Err(ParseError::new("this is the site's request to log in, not an input", help));
    }
    if head.starts_with('<')
        && ["<!doctype", "<html", "<head", "<body", "<pre"].iter().any(|tag| head.contains(tag))
    {
        let help = "save the input as plain text, or run `automata fetch --force`";
        return Err(ParseError::new("this is an HTML page, not an input", help));
    }
    Ok(())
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
