//! A page as its tags and the text between them.
//!
//! The site's HTML is plain. A full tokeniser would add a tenth to the user's first build.

use std::{borrow::Cow, sync::LazyLock};

use html_escape::decode_html_entities;
use regex_lite::Regex;

use crate::system::pattern;

#[derive(Debug, PartialEq)]
pub enum Token<'a> {
    /// A name in lower case, and all the attributes after it.
    Start(String, &'a str),
    End(String),
    Text(Cow<'a, str>),
}

/// As in a browser, a `<` that no letter follows is text.
static TAG: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?s)<!--.*?-->|<![^>]*>|<(/?)([A-Za-z][^\s/>]*)((?:="[^"]*"|='[^']*'|[^>])*)>"#)
});

pub fn tokens(page: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = page;
    while let Some(tag) = TAG.captures(rest) {
        let whole = tag.get(0).expect("it has matched");
        tokens.push(Token::Text(decode_html_entities(&rest[..whole.start()])));
        if let (Some(name), Some(attributes)) = (tag.get(2), tag.get(3)) {
            let name = name.as_str().to_ascii_lowercase();
            let is_end = &tag[1] == "/";
            tokens.push(if is_end {
                Token::End(name)
            } else {
                Token::Start(name, attributes.as_str())
            });
        }
        rest = &rest[whole.end()..];
    }
    tokens.push(Token::Text(decode_html_entities(rest)));
    tokens.retain(|token| *token != Token::Text("".into()));
    tokens
}

pub fn attribute<'a>(attributes: &'a str, name: &str) -> Option<Cow<'a, str>> {
    static ATTRIBUTE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"([\w-]+)=(?:"([^"]*)"|'([^']*)'|(\S+))"#));
    let mut all = ATTRIBUTE.captures_iter(attributes).map(|found| found.extract().1);
    let [_, value] = all.find(|[key, _]| key.eq_ignore_ascii_case(name))?;
    Some(decode_html_entities(value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_tag_is_no_text() {
        let attributes = r#" title="href=no > it's" HREF='/a?b&amp;c' class=x"#;
        assert_eq!(
            tokens(&format!("<!DOCTYPE html><A{attributes}>1 < 2 &gt; <<<!-- <p> -->&#39;</a>")),
            [
                Token::Start("a".into(), attributes),
                Token::Text("1 < 2 > <<".into()),
                Token::Text("'".into()),
                Token::End("a".into())
            ]
        );
        let values = ["href", "class", "id"].map(|name| attribute(attributes, name));
        assert_eq!(values, [Some("/a?b&c".into()), Some("x".into()), None]);
    }
}
