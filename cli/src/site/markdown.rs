//! Writing styled text as Markdown, escaped so that none of the text is taken for markup.

/// Some text in one style.
pub struct Span {
    pub text: String,
    pub style: Style,
}

#[derive(Clone, Default, PartialEq)]
pub struct Style {
    pub is_code: bool,
    pub is_emphasised: bool,
    pub link: Option<String>,
}

/// Returns the Markdown for a line of spans. A link holds emphasis, which holds code. Each of these is opened
/// only once for all the neighbouring spans that share it.
pub fn line(spans: &[Span]) -> String {
    let runs = spans.chunk_by(|left, right| left.style.link == right.style.link);
    let linked = |run: &[Span]| match &run[0].style.link {
        Some(address) => around(&with_emphasis(run), "[", &format!("]({address})")),
        None => with_emphasis(run),
    };
    runs.map(linked).collect()
}

fn with_emphasis(spans: &[Span]) -> String {
    let runs: Vec<&[Span]> = spans
        .chunk_by(|left, right| left.style.is_emphasised == right.style.is_emphasised)
        .collect();
    let mut line = String::new();
    for (position, run) in runs.iter().enumerate() {
        let text: String = run.iter().map(with_code).collect();
        // Markdown sees no `**` between a letter and a sign, as in "**`4`**th".
        let next = runs.get(position + 1).map_or("", |next| &next[0].text);
        let touches_a_word =
            line.ends_with(char::is_alphanumeric) || next.starts_with(char::is_alphanumeric);
        let has_sign_at_edge = [text.chars().next(), text.chars().last()]
            .iter()
            .flatten()
            .any(|c| !c.is_alphanumeric() && *c != ' ');
        line += &match run[0].style.is_emphasised {
            true if touches_a_word && has_sign_at_edge => around(&text, "<b>", "</b>"),
            true => around(&text, "**", "**"),
            false => text,
        };
    }
    line
}

fn with_code(Span { text, style }: &Span) -> String {
    if !style.is_code {
        return escaped(text);
    }
    let fence = fence_for(text, 1);
    let gap = if text.contains('`') { " " } else { "" };
    around(text, &format!("{fence}{gap}"), &format!("{gap}{fence}"))
}

/// Puts `open` and `close` around a text. Spaces at its ends stay outside, since Markdown sees no emphasis
/// that starts or ends with a space.
fn around(text: &str, open: &str, close: &str) -> String {
    let words = text.trim();
    if words.is_empty() {
        text.into()
    } else {
        text.replacen(words, &format!("{open}{words}{close}"), 1)
    }
}

pub fn block(text: &str) -> String {
    let fence = fence_for(text, 3);
    format!("{fence}\n{text}\n{fence}")
}

/// Returns a fence for code: at least `fewest` backticks, and more than the text has in a row.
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
