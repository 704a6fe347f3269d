//! A page as its tags and the text between them.

use html5gum::{Token, Tokenizer};

pub enum Piece {
    Start { name: String, class: String, href: Option<String> },
    End(String),
    Text(String),
}

pub fn pieces(page: &str) -> impl Iterator<Item = Piece> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Tokenizer::new(page).flatten().filter_map(move |token| match token {
        Token::StartTag(tag) => {
            let attribute = |name: &[u8]| tag.attributes.get(name).map(|value| text(value));
            let class = attribute(b"class").unwrap_or_default();
            Some(Piece::Start { name: text(&tag.name), class, href: attribute(b"href") })
        }
        Token::EndTag(tag) => Some(Piece::End(text(&tag.name))),
        Token::String(string) => Some(Piece::Text(text(&string))),
        _ => None,
    })
}
