//! Text from outside the program, made safe to show in a terminal.

/// Writes as an escape, such as `\u{1b}`, each character that a terminal would obey or hide.
#[must_use]
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        // Zero-width spaces and direction marks, separators and overrides, isolates, and the BOM.
        let is_hidden = matches!(c, '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{FEFF}');
        if c.is_control() || is_hidden {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}
