//! Prose as a terminal shows it: broken between words, and without the signs of Markdown.

use clap::builder::styling::{AnsiColor, Style};
use harness::printable;
use itertools::Itertools;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use textwrap::{Options, WordSplitter};

/// The most columns that a puzzle's text may fill. Longer lines are hard to read.
const WIDEST: usize = 100;
const EMPHASIS: Style = Style::new().bold();
const CODE: Style = AnsiColor::Cyan.on_default();

/// Breaks the lines of `text` between words, to fit `columns`. Each line keeps its indent. A line that quotes
/// a program or a file, behind a `|`, is left as it is.
pub fn wrapped(text: &str, columns: usize) -> String {
    let wrap = |line: &str| {
        let indent = &line[..line.len() - line.trim_start().len()];
        let is_quoted =
            line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with('|');
        if is_quoted { line.into() } else { fill(line, indent, columns) }
    };
    text.split('\n').map(wrap).join("\n")
}

fn fill(line: &str, indent: &str, columns: usize) -> String {
    let options =
        Options::new(columns).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(line, options.subsequent_indent(indent))
}

/// Renders a puzzle's Markdown for a terminal, with styles for emphasis and code. Examples keep their lines.
pub fn rendered(markdown: &str, columns: usize) -> String {
    let mut typesetter = Typesetter { columns: columns.min(WIDEST), ..Typesetter::default() };
    for event in Parser::new(markdown) {
        typesetter.take(event);
    }
    typesetter.paragraphs.join("\n\n")
}

#[derive(Default)]
struct Typesetter {
    columns: usize,
    paragraphs: Vec<String>,
    /// The paragraph so far.
    line: String,
    is_emphasised: bool,
    is_in_block: bool,
    list_depth: usize,
}

impl Typesetter {
    fn take(&mut self, event: Event) {
        match event {
            Event::Text(text) if self.is_in_block => self.line += &text,
            Event::Text(text) => self.add(&text, Style::new()),
            Event::Code(text) => self.add(&text, CODE),
            Event::SoftBreak | Event::HardBreak => self.line.push(' '),
            Event::InlineHtml(tag) => self.is_emphasised = &*tag == "<b>",
            Event::Start(Tag::Strong | Tag::Emphasis | Tag::Heading { .. }) => {
                self.is_emphasised = true;
            }
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => self.is_emphasised = false,
            Event::Start(Tag::List(_)) => {
                self.end_paragraph();
                self.list_depth += 1;
            }
            Event::End(TagEnd::List(_)) => self.list_depth -= 1,
            Event::Start(Tag::Item) => self.line = "  ".repeat(self.list_depth - 1) + "- ",
            Event::Start(Tag::CodeBlock(_)) => self.is_in_block = true,
            Event::End(TagEnd::CodeBlock) => {
                self.is_in_block = false;
                let block = std::mem::take(&mut self.line);
                self.paragraphs.push(block.lines().map(printable).join("\n"));
            }
            Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item) => {
                self.end_paragraph();
            }
            _ => {}
        }
    }

    fn add(&mut self, text: &str, style: Style) {
        let style = if self.is_emphasised { style | EMPHASIS.get_effects() } else { style };
        self.line.extend([style.to_string(), printable(text), format!("{style:#}")]);
    }

    fn end_paragraph(&mut self) {
        self.is_emphasised = false;
        let line = std::mem::take(&mut self.line);
        if !line.is_empty() {
            self.paragraphs.push(fill(&line, &"  ".repeat(self.list_depth), self.columns));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_unless_they_are_quoted() {
        let text = "one two 1234567890\n    a well-kept one\n  | one two three";
        assert_eq!(
            wrapped(text, 9),
            "one two\n1234567890\n    a\n    well-kept\n    one\n  | one two three"
        );
    }

    #[test]
    fn markdown_is_shown_without_its_signs() {
        let text = "## Day\n\n**Add `2`**\\* [it](https://a.b)\n\n- one two three\n\n```\none two three\n```\n";
        let shown = rendered(text, 9);
        assert!(shown.contains("\x1b[1mAdd"), "{shown:?}");
        let plain = anstream::adapter::strip_str(&shown).to_string();
        assert_eq!(plain, "Day\n\nAdd 2* it\n\n- one two\n  three\n\none two three");
    }
}
