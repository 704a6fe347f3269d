//! A puzzle's Markdown, as it is shown in a terminal.

use unicode_width::UnicodeWidthStr;

/// Longer lines are hard to read.
const WIDEST: usize = 100;

/// Breaks paragraphs between words, and leaves the examples as they are.
pub fn wrapped(markdown: &str, columns: usize) -> String {
    let mut wrapped = String::new();
    let mut is_in_block = false;
    for line in markdown.lines() {
        is_in_block ^= line.starts_with("```");
        let mut width = 0;
        for word in line.split_inclusive(' ') {
            if !is_in_block && width > 0 && width + word.width() > columns.min(WIDEST) {
                wrapped.push('\n');
                width = 0;
            }
            wrapped += word;
            width += word.width();
        }
        wrapped.push('\n');
    }
    wrapped
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_paragraphs_are_wrapped() {
        let text = "one two three\n```\none two three\n```\n";
        assert_eq!(super::wrapped(text, 9), "one two \nthree\n```\none two three\n```\n");
    }
}
