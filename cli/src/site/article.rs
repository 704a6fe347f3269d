//! One part of a puzzle, read off its page: its text as Markdown, and what may be an example.

use std::mem;

use super::{
    html::{self, Piece},
    markdown::{self, Span, Style},
};

#[derive(Default)]
pub struct Article {
    pub markdown: String,
    pub blocks: Vec<Block>,
    /// The pieces of code that are emphasised, as answers are. Those in a list are left out, since that mostly
    /// holds further examples, and so are those in the puzzle's question.
    pub highlights: Vec<Highlight>,
}

/// A `<pre>` element.
pub struct Block {
    pub text: String,
    /// The paragraph before it.
    pub introduction: String,
    /// How many blocks come before it.
    pub position: usize,
}

pub struct Highlight {
    pub text: String,
    pub blocks_before: usize,
}

#[derive(Default)]
struct Builder {
    article: Article,
    /// The paragraph or block so far.
    spans: Vec<Span>,
    /// The Markdown that goes before the paragraph, such as `- `.
    marker: String,
    style: Style,
    is_in_block: bool,
    is_in_script: bool,
    list_depth: usize,
    last_paragraph: String,
}

/// Returns the articles on a puzzle's page, part 1 first. One that does not end, or that has no text, is left
/// out. `address` is the page's own, for its relative links.
pub fn articles_in(page: &str, address: &str) -> Vec<Article> {
    let mut articles = Vec::new();
    let mut open: Option<Builder> = None;
    for piece in html::pieces(page) {
        match (piece, &mut open) {
            (Piece::Start { name, class, .. }, _) if name == "article" => {
                open = class.contains("day-desc").then(Builder::default);
            }
            (Piece::End(name), _) if name == "article" => {
                articles.extend(open.take().and_then(Builder::finish));
            }
            (Piece::Start { name, href, .. }, Some(builder)) => {
                builder.start(&name, href.and_then(|href| absolute(&href, address)));
            }
            (Piece::End(name), Some(builder)) => builder.end(&name),
            (Piece::Text(text), Some(builder)) => builder.add(&text),
            (_, None) => {}
        }
    }
    articles
}

impl Builder {
    fn start(&mut self, name: &str, link: Option<String>) {
        match name {
            "script" | "style" => self.is_in_script = true,
            "br" => self.add("\n"),
            _ if self.is_in_block => {}
            "code" => self.style.is_code = true,
            "em" => self.style.is_emphasised = true,
            "a" => self.style.link = link,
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
        let may_have_answer = self.list_depth == 0 && !plain.contains('?');
        let is_answer =
            |span: &&Span| may_have_answer && span.style.is_code && span.style.is_emphasised;
        for span in spans.iter().filter(is_answer) {
            self.article.highlights.push(Highlight {
                text: span.text.trim().into(),
                blocks_before: self.article.blocks.len(),
            });
        }
        let line = markdown::line(&spans);
        self.push(&format!("{}{}", self.marker, line.replace('\n', " ").trim()));
        self.marker.clear();
        self.last_paragraph = plain;
    }

    fn end_block(&mut self) {
        self.is_in_block = false;
        let text: String = self.spans.drain(..).map(|span| span.text).collect();
        let text = text.trim_matches('\n');
        self.push(&markdown::block(text));
        let introduction = self.last_paragraph.clone();
        let position = self.article.blocks.len();
        self.article.blocks.push(Block { text: text.into(), introduction, position });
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

/// Returns a link as an absolute address, or `None` if it does not lead to the web. `page` is the address
/// that a relative link starts from.
fn absolute(href: &str, page: &str) -> Option<String> {
    let href = href
        .replace(|c: char| c.is_control() || c == ' ', "")
        .replace(')', "%29")
        .replace('(', "%28");
    let has_scheme = href.split(['/', '?', '#']).next()?.contains(':');
    let base = match href.chars().next()? {
        _ if has_scheme => {
            return (href.starts_with("http:") || href.starts_with("https:")).then_some(href);
        }
        '/' if href.starts_with("//") => "https:",
        '/' => "https://adventofcode.com",
        '#' | '?' => page,
        _ => &page[..=page.rfind('/')?],
    };
    Some(format!("{base}{href}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY_7: &str = "https://adventofcode.com/2019/day/7";

    #[test]
    fn emphasis_may_hold_code_and_a_link_may_be_relative() {
        let page = "<article class=day-desc><p>The <em>last <code>x</code>, <code>y</code></em> of \
            <a href=5>day <em>five</em></a> is the <code><em>4</em></code>th <a href='javascript:x'>one</a>.</article>";
        assert_eq!(
            articles_in(page, DAY_7)[0].markdown,
            "The **last `x`, `y`** of [day **five**](https://adventofcode.com/2019/day/5) is the <b>`4`</b>th one.\n\n"
        );
    }

    #[test]
    fn an_article_becomes_markdown_that_stays_text() {
        let page = "<p>Outside</p><article class=day-desc><h2>Snow &amp; Ice</h2>\
            <p>Add <em>all </em>of\n<a href='/2022/day/1'>them</a>: 2*3 is <code><em>6</em></code>.\x1b[2J</p>\
            <ul><li>a <code>`</code><ul><li>&lt;b&gt;</li></ul></li></ul><script>x()</script>\
            <pre><code> 1 <em>&lt;</em>\n```\n</code></pre></article><article class=day-desc><p>Cut";
        let articles = articles_in(page, DAY_7);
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
