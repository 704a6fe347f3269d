//! Guessing a part's example from its article.
//!
//! A page has many blocks: diagrams, steps of the working, and the example. But we have the real input,
//! and the example is a block that is made of the same kinds of character. Its answer is the last piece
//! of code that the prose below it emphasises. Where that is unclear, no guess is better than a wrong one.

use itertools::Itertools;

use super::article::{Article, Block};
use crate::{project::guesses::Guess, system::pattern};

/// The lowest score that an example's block may have, in tenths of what the input itself would score.
const LEAST_TENTHS: usize = 3;
/// Words which show that a sentence brings back an old example, mostly to show the working.
const LOOKING_BACK: [&str; 7] =
    ["above", "again", "before", "first", "original", "previous", "same"];

/// Guesses an example for each article, part 1 first. An entry is `None` if no example is clear.
pub fn guesses(articles: &[Article], input: &str) -> Vec<Option<Guess>> {
    let Some((first, later)) = articles.split_first() else { return Vec::new() };
    let example = announced_in(first, input).or(most_like(input, &first.blocks).first().copied());
    let part_1 =
        example.and_then(|block| guess(1, block, answer_in(first, block.position + 1, input)));
    let part_2 = later.first().map(|second| {
        if let Some(block) = announced_in(second, input) {
            return guess(2, block, answer_in(second, block.position + 1, input));
        }
        // Part 2 has no example of its own, so it uses that of part 1 if we found an answer for that.
        let text = part_1.as_ref().filter(|guess| guess.answer.is_some())?.text.clone();
        Some(Guess { part: 2, text, answer: Some(answer_in(second, 0, input)?) })
    });
    [part_1].into_iter().chain(part_2).collect()
}

fn guess(part: u8, block: &Block, answer: Option<String>) -> Option<Guess> {
    let is_clear = answer.is_some() || is_announced_as_example(block);
    is_clear.then(|| Guess { part, text: format!("{}\n", block.text), answer })
}

fn announced_in<'a>(article: &'a Article, input: &str) -> Option<&'a Block> {
    most_like(input, &article.blocks).into_iter().rfind(|block| is_announced_as_example(block))
}

fn most_like<'a>(input: &str, blocks: &'a [Block]) -> Vec<&'a Block> {
    // A trace of steps is lined up with spaces, as few inputs are.
    let blocks = blocks.iter().filter(|block| input.contains("  ") || !block.text.contains("  "));
    let wanted = kinds_in(input);
    // A small example may well lack a kind of character, but it seldom has one that the input lacks.
    let score = |block: &Block| {
        let found = kinds_in(&block.text);
        let shared = found.iter().filter(|kind| wanted.contains(kind)).count();
        shared.saturating_sub(2 * (found.len() - shared))
    };
    let best = blocks.clone().map(score).max().unwrap_or(0);
    let is_good = 10 * best >= LEAST_TENTHS * wanted.len().max(1);
    blocks.filter(|block| is_good && score(block) == best).collect()
}

/// Returns the kinds of character in a text. All digits are one kind, and so are the letters of each case.
/// Any other character is a kind of its own, and so is an empty line.
fn kinds_in(text: &str) -> Vec<char> {
    let kind = |character: char| match character {
        '0'..='9' => '0',
        'a'..='z' => 'a',
        'A'..='Z' => 'A',
        other => other,
    };
    text.replace('\r', "")
        .trim_matches('\n')
        .replace("\n\n", "¶")
        .chars()
        .map(kind)
        .unique()
        .collect()
}

fn is_announced_as_example(block: &Block) -> bool {
    let introduction = block.introduction.to_lowercase();
    let sentence = introduction.rsplit(". ").next().unwrap_or_default();
    sentence.contains("example") && !LOOKING_BACK.iter().any(|word| sentence.contains(word))
}

/// Returns the example's answer: the article's last piece of emphasised code that looks like one. It must
/// come after the first `blocks_before` blocks, since an answer before the example's block belongs to another
/// example.
fn answer_in(article: &Article, blocks_before: usize, input: &str) -> Option<String> {
    // A name of several words or of one letter is emphasised for another reason.
    let shape = pattern(r"^(\d|\S\S+)$");
    let last = article.highlights.iter().rfind(|highlight| shape.is_match(&highlight.text))?;
    let is_a_name = last.text.parse::<i128>().is_err() && input.contains(&last.text);
    (last.blocks_before >= blocks_before && !is_a_name).then(|| last.text.clone())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::site::article::articles_in;

    fn guessed(parts: &[&str]) -> Vec<Option<(String, Option<String>)>> {
        let page = parts.iter().map(|part| format!("<article class=day-desc>{part}</article>"));
        let all = guesses(&articles_in(&itertools::join(page, ""), ""), "elf 17,4\nimp 2,90\n");
        all.into_iter().map(|guess| guess.map(|guess| (guess.text, guess.answer))).collect()
    }

    #[test]
    fn an_unclear_page_gets_no_answer() {
        let example = "<p>For example:</p><pre>owl 1,2</pre>";
        let answer = |text: &str| format!("<p>It is <code><em>{text}</em></code>.</p>");
        for unclear in [
            format!("{}{example}", answer("3")),
            format!("{example}{}", answer("elf")),
            format!("{example}<ul><li><code>bat 2,2</code> gives <code><em>4</em></code></ul>"),
            format!("{example}<p>What is it after <code><em>99</em></code> days?</p>"),
        ] {
            assert_eq!(
                guessed(&[&unclear, &answer("5")]),
                [Some(("owl 1,2\n".into(), None)), None],
                "{unclear}"
            );
        }
        let trace = format!("<p>For example:</p><pre>owl 1,2\nowl   3</pre>{}", answer("3"));
        assert_eq!(guessed(&[&trace]), [None]);
    }

    #[test]
    fn the_example_is_the_block_that_is_shaped_like_the_input() {
        let first = "<pre>+--+\n|##|</pre><pre>owl 1,2\nbat 3,4</pre><pre>owl 1,2 => 3\nbat 3,4 => 7</pre>\
            <p>So <code><em>3</em></code> and 7 make <em><code>10</code></em>.</p>\
            <p>What is it after <code><em>99</em></code> days?</p>";
        let old = "<p>Take the example again:</p><pre>owl 2,2\nbat 4,4</pre><p><code><em>14</em></code></p>";
        let new = "<p>Here is a new example:</p><pre>ant 5,5\nbee 6,6</pre>";
        let owls = |answer: &str| Some(("owl 1,2\nbat 3,4\n".into(), Some(answer.into())));
        assert_eq!(guessed(&[first, old]), [owls("10"), owls("14")]);
        assert_eq!(guessed(&[first, new])[1], Some(("ant 5,5\nbee 6,6\n".into(), None)));
        assert_eq!(guessed(&["<pre>+--+</pre><p><code><em>1</em></code></p>"]), [None]);
    }
}
