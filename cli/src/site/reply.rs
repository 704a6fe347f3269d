//! What the site's pages say.

use itertools::Itertools;

use super::html::{self, Piece};
use crate::model::Bound;

/// The reply to a submitted answer. Waits are in seconds.
#[derive(Debug, PartialEq)]
pub enum Reply {
    Right,
    Wrong { bound: Option<Bound>, wait: u64 },
    TooSoon { wait: u64 },
    WrongLevel,
    Other(String),
}

/// Whether a page is for someone who is not logged in. It then looks unsolved, whatever the truth.
pub fn is_logged_out(page: &str) -> bool {
    plain_text(page).contains("[Log In]") || page.contains("Please log in to get your")
}

pub fn is_web_page(text: &str) -> bool {
    let text = text.trim_start().to_lowercase();
    text.starts_with('<')
        && ["<!doctype", "<html", "<head", "<body", "<meta", "<script"]
            .iter()
            .any(|tag| text.contains(tag))
}

/// Whether this is the page of an unsolved puzzle, and not something else such as a network's login page.
pub fn is_puzzle_page(page: &str) -> bool {
    let has_article = elements(page, "main").any(|main| elements(main, "article").next().is_some());
    (has_article || page.contains("--- Day ")) && !page.contains("password\"")
}

/// Whether a page ends inside an `html`, `main`, `article` or `code` element.
pub fn is_cut_short(page: &str) -> bool {
    ["html", "main", "article", "code"]
        .iter()
        .any(|tag| page.rfind(&format!("<{tag}")) > page.rfind(&format!("</{tag}>")))
}

/// Returns the answers of the solved parts, in order. One that cannot be found is an empty string.
pub fn accepted_answers(page: &str) -> Vec<String> {
    let paragraphs = elements(page, "p")
        .filter(|paragraph| plain_text(paragraph).starts_with("Your puzzle answer was"));
    paragraphs
        .map(|paragraph| plain_text(elements(paragraph, "code").next().unwrap_or_default()))
        .collect()
}

pub fn to_answer(page: &str) -> Reply {
    let main = elements(page, "main").next().unwrap_or(page);
    let message = plain_text(elements(main, "article").next().unwrap_or(main));
    if message.contains("That's not the right answer") {
        let bound = Bound::ALL
            .into_iter()
            .find(|bound| message.contains(&format!("your answer is {}", bound.name())));
        Reply::Wrong { bound, wait: penalty(&message).unwrap_or(0) }
    } else if message.contains("That's the right answer") {
        Reply::Right
    } else if message.contains("You gave an answer too recently") {
        // With no time given, assume the shortest wait that the site sets.
        Reply::TooSoon { wait: time_left(&message).unwrap_or(60) }
    } else if message.contains("You don't seem to be solving the right level") {
        Reply::WrongLevel
    } else {
        Reply::Other(message)
    }
}

/// Returns the seconds to wait after a wrong answer, from words such as `wait one minute` or `wait 5 minutes`.
fn penalty(message: &str) -> Option<u64> {
    let words = message.split(' ').tuple_windows();
    let (_, count, _) =
        words.into_iter().find(|(wait, _, unit)| *wait == "wait" && unit.starts_with("minute"))?;
    Some(60 * u64::from(count.parse::<u16>().unwrap_or(1)))
}

/// Returns the seconds in a message such as `You have 3m 30s left to wait`.
fn time_left(message: &str) -> Option<u64> {
    let (_, time) = message.split_once(" left to wait")?.0.rsplit_once("You have ")?;
    let seconds = |word: &str| {
        let in_unit = |(unit, seconds): (char, u64)| {
            Some(seconds * u64::from(word.strip_suffix(unit)?.parse::<u16>().ok()?))
        };
        [('h', 3600), ('m', 60), ('s', 1)].into_iter().find_map(in_unit)
    };
    time.split(' ').map(seconds).sum()
}

/// Returns the contents of each `tag` element. The elements that we look for never nest on the site's pages.
fn elements<'a>(html: &'a str, tag: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let open = format!("<{tag}");
    let close = format!("</{tag}>");
    let starts = html
        .split(&open)
        .skip(1)
        .filter(|rest| rest.starts_with(|c: char| c == '>' || c.is_whitespace()));
    let contents = starts.filter_map(|rest| rest.split_once('>')?.1.split(&close).next());
    contents.collect_vec().into_iter()
}

/// Returns the text of some HTML as one line, without tags and without anything that a terminal would obey.
pub fn plain_text(html: &str) -> String {
    let mut text = String::new();
    for piece in html::pieces(html) {
        if let Piece::Text(piece) = piece {
            text += &piece.replace('’', "'");
        }
    }
    let is_reordering = |c: char| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.retain(|c| c.is_whitespace() || !(c.is_control() || is_reordering(c)));
    text.split_whitespace().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_and_hints() {
        let wrong = |bound, wait| Reply::Wrong { bound, wait };
        for (message, expected) in [
            ("That&apos;s the <em>right</em>\n answer!", Reply::Right),
            (
                "That's not the right answer. It is the right answer for someone else.",
                wrong(None, 0),
            ),
            (
                "That's not the right answer; your answer is too low. Please wait one minute.",
                wrong(Some(Bound::TooLow), 60),
            ),
            (
                "That's not the right answer; your answer is too high, so wait 5 minutes",
                wrong(Some(Bound::TooHigh), 300),
            ),
            (
                "You gave an answer too recently; you have to wait. You have 3m 30s left to wait.",
                Reply::TooSoon { wait: 210 },
            ),
            (
                "You gave an answer too recently. You have 99999999999999999999s left to wait.",
                Reply::TooSoon { wait: 60 },
            ),
            ("\x1b[2JHello\u{9b}\u{202E}", Reply::Other("[2JHello".into())),
        ] {
            let page = format!(
                "<article>That's the right answer</article><main>\n<article><p>{message}</p></article></main>"
            );
            assert_eq!(to_answer(&page), expected);
        }
    }

    #[test]
    fn only_the_first_code_of_an_answer_paragraph_counts() {
        let page = "<pre><code>1</code></pre><p>Not Your puzzle answer was <code>2</code></p>\
            <p>Your puzzle answer was <code>30</code>, not <code>4</code>.</p><p class=x>Your puzzle answer was <code>5</code>";
        assert_eq!(accepted_answers(page), ["30", "5"]);
        assert_eq!(accepted_answers("<p>Your puzzle answer was x</p>"), [""]);
    }
}
