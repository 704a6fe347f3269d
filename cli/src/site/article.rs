//! One part of a puzzle, read off its page: its text as Markdown, and what may be an example.

use std::mem;

use super::html::{self, Token, attribute};

#[derive(Default)]
pub struct Article {
    pub markdown: String,
    pub blocks: Vec<Block>,
    /// The pieces of code that are emphasised, as answers are.
    pub highlights: Vec<Highlight>,
}

/// A `<pre>` element.
pub struct Block {
    pub text: String,
    /// The paragraph before it.
    pub introduction: String,
}

pub struct Highlight {
    pub text: String,
    pub is_in_list: bool,
    /// The paragraph that asks the puzzle's question holds no answer.
    pub is_in_question: bool,
}

/// Some text in one style.
struct Span {
    text: String,
    style: Style,
}

#[derive(Clone, Default, PartialEq)]
struct Style {
    is_code: bool,
    is_emphasised: bool,
    link: Option<String>,
}

#[derive(Default)]
struct Reader {
    article: Article,
    /// The paragraph or block so far.
    spans: Vec<Span>,
    /// What stands before it in Markdown, such as `- `.
    marker: String,
    style: Style,
    is_in_block: bool,
    is_in_script: bool,
    list_depth: usize,
    last_paragraph: String,
}

/// Part 1 comes first. An article that does not end, or that has no text, is left out.
pub fn articles_in(page: &str) -> Vec<Article> {
    let mut articles = Vec::new();
    let mut open: Option<Reader> = None;
    for token in html::tokens(page) {
        match (token, &mut open) {
            (Token::Start(name, attributes), _) if name == "article" => {
                let class = attribute(attributes, "class").unwrap_or_default();
                open = class.contains("day-desc").then(Reader::default);
            }
            (Token::End(name), _) if name == "article" => {
                articles.extend(open.take().and_then(Reader::finish));
            }
            (Token::Start(name, attributes), Some(reader)) => reader.start(&name, attributes),
            (Token::End(name), Some(reader)) => reader.end(&name),
            (Token::Text(text), Some(reader)) => reader.add(&text),
            (_, None) => {}
        }
    }
    articles
}

impl Reader {
    fn start(&mut self, name: &str, attributes: &str) {
        match name {
            "script" | "style" => self.is_in_script = true,
            "br" => self.add("\n"),
            _ if self.is_in_block => {}
            "code" => self.style.is_code = true,
            "em" => self.style.is_emphasised = true,
            "a" => self.style.link = attribute(attributes, "href").and_then(|href| absolute(&href)),
            "h2" | "p" | "pre" | "ul" | "ol" | "li" => {
                self.end_paragraph();
                match name {
                    "h2" => self.marker = "## ".into(),
                    "li" => self.marker = "  ".repeat(self.list_depth.saturating_sub(1)) + "- ",
                    "ul" | "ol" => self.list_depth += 1,
                    _ => self.is_in_block = name == "pre",
                }
            }
            _ => {}
        }
    }

    fn end(&mut self, name: &str) {
        match name {
            "script" | "style" => self.is_in_script = false,
            "pre" => self.end_block(),
            _ if self.is_in_block => {}
            "code" => self.style.is_code = false,
            "em" => self.style.is_emphasised = false,
            "a" => self.style.link = None,
            "h2" | "p" | "li" => self.end_paragraph(),
            "ul" | "ol" => {
                self.end_paragraph();
                self.list_depth = self.list_depth.saturating_sub(1);
            }
            _ => {}
        }
    }

    fn add(&mut self, text: &str) {
        if self.is_in_script {
            return;
        }
        // The saved file may be printed by any tool, so it holds nothing that a terminal would obey.
        let text = text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "");
        match self.spans.last_mut() {
            Some(last) if last.style == self.style => last.text += &text,
            _ => self.spans.push(Span { text, style: self.style.clone() }),
        }
    }

    fn end_paragraph(&mut self) {
        let spans = mem::take(&mut self.spans);
        let plain: String = spans.iter().map(|span| span.text.as_str()).collect();
        if plain.trim().is_empty() {
            return;
        }
        for span in spans.iter().filter(|span| span.style.is_code && span.style.is_emphasised) {
            self.article.highlights.push(Highlight {
                text: span.text.trim().into(),
                is_in_list: self.list_depth > 0,
                is_in_question: plain.contains('?'),
            });
        }
        let line: String = spans.iter().map(Span::markdown).collect();
        self.push(&format!("{}{}", self.marker, line.replace('\n', " ").trim()));
        self.marker.clear();
        self.last_paragraph = plain;
    }

    fn end_block(&mut self) {
        self.is_in_block = false;
        let text: String = self.spans.drain(..).map(|span| span.text).collect();
        let text = text.trim_matches('\n');
        let fence = fence_for(text, 3);
        self.push(&format!("{fence}\n{text}\n{fence}"));
        let introduction = self.last_paragraph.clone();
        self.article.blocks.push(Block { text: text.into(), introduction });
    }

    fn push(&mut self, paragraph: &str) {
        self.article.markdown += paragraph;
        self.article.markdown += "\n\n";
    }

    fn finish(mut self) -> Option<Article> {
        self.end_paragraph();
        (!self.article.markdown.is_empty()).then_some(self.article)
    }
}

impl Span {
    fn markdown(&self) -> String {
        let Style { is_code, is_emphasised, link } = &self.style;
        let words = self.text.trim();
        if words.is_empty() {
            return self.text.clone();
        }
        let mut marked = if *is_code { code(words) } else { escaped(words) };
        if *is_emphasised {
            marked = format!("**{marked}**");
        }
        if let Some(address) = link {
            marked = format!("[{marked}]({address})");
        }
        // Markdown sees no emphasis that starts or ends with a space.
        self.text.replacen(words, &marked, 1)
    }
}

fn code(text: &str) -> String {
    let fence = fence_for(text, 1);
    let gap = if text.contains('`') { " " } else { "" };
    format!("{fence}{gap}{text}{gap}{fence}")
}

/// More backticks than the text has in a row.
fn fence_for(text: &str, fewest: usize) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(fewest.max(longest_run + 1))
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if "\\`*_<[".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// Only links to the web are kept.
fn absolute(href: &str) -> Option<String> {
    let href = href
        .replace(|c: char| c.is_control() || c == ' ', "")
        .replace(')', "%29")
        .replace('(', "%28");
    if href.starts_with('/') {
        return Some(format!("https://adventofcode.com{href}"));
    }
    href.starts_with("http").then_some(href)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_article_becomes_markdown_that_stays_text() {
        let page = "<p>Outside</p><article class=day-desc><h2>Snow &amp; Ice</h2>\
            <p>Add <em>all </em>of\n<a href='/2022/day/1'>them</a>: 2*3 is <code><em>6</em></code>.\x1b[2J</p>\
            <ul><li>a <code>`</code><ul><li>&lt;b&gt;</li></ul></li></ul><script>x()</script>\
            <pre><code> 1 <em>&lt;</em>\n```\n</code></pre></article><article class=day-desc><p>Cut";
        let articles = articles_in(page);
        assert_eq!(articles.len(), 1);
        assert_eq!(
            articles[0].markdown,
            "## Snow & Ice\n\n\
             Add **all** of [them](https://adventofcode.com/2022/day/1): 2\\*3 is **`6`**.\\[2J\n\n\
             - a `` ` ``\n\n  - \\<b>\n\n````\n 1 <\n```\n````\n\n"
        );
        assert_eq!(articles[0].blocks[0].text, " 1 <\n```");
    }
}
