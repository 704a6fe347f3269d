//! Paths, words and hashes as text.

use std::path::{MAIN_SEPARATOR, Path};

use itertools::Itertools;

use crate::printable;

/// Writes a path with `/` between its parts on every system.
pub fn path_text(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Writes a path so that it is safe to print.
pub fn shown(path: &Path) -> String {
    printable(&path_text(path))
}

/// Writes a word so that it can be pasted into a shell.
pub fn quoted(word: &str) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "-_./,=:".contains(symbol);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    format!("'{}'", printable(word).replace('\'', r"'\''"))
}

/// Returns the SHA-256 of a text, in hex.
pub fn sha256(text: &str) -> String {
    hmac_sha256::Hash::hash(text.as_bytes()).iter().map(|byte| format!("{byte:02x}")).join("")
}
