//! Guessing a part's example from its article.
//!
//! A page has many blocks: diagrams, steps of the working, and the example. But we have the real input,
//! and the example is a block that is made of the same kinds of character. Its answer is the last piece
//! of code that the article emphasises.

use itertools::Itertools;

use super::article::{Article, Block};
use crate::{project::guesses::Guess, system::pattern};

/// A block must score this many tenths of what the input itself would.
const LEAST_TENTHS: usize = 3;
/// A sentence with one of these words brings back an old example, mostly to show the working.
const LOOKING_BACK: [&str; 7] =
    ["above", "again", "before", "first", "original", "previous", "same"];

/// One for each article, part 1 first.
pub fn guesses(articles: &[Article], input: &str) -> Vec<Option<Guess>> {
    let mut text: Option<&str> = None;
    let mut guesses = Vec::new();
    for (part, article) in (1..).zip(articles) {
        let blocks = most_like(input, &article.blocks);
        let announced = blocks.iter().rev().find(|block| is_announced_as_example(block));
        // Part 2 keeps the example of part 1, unless it announces another.
        text = announced
            .map(|block| block.text.as_str())
            .or(text)
            .or(blocks.first().map(|block| block.text.as_str()));
        guesses.push(text.map(|text| Guess {
            part,
            text: format!("{text}\n"),
            answer: answer_in(article),
        }));
    }
    guesses
}

fn most_like<'a>(input: &str, blocks: &'a [Block]) -> Vec<&'a Block> {
    let wanted = kinds_in(input);
    // A small example may well lack a kind, but it seldom has one that the input lacks.
    let score = |block: &Block| {
        let found = kinds_in(&block.text);
        let shared = found.iter().filter(|kind| wanted.contains(kind)).count();
        shared.saturating_sub(2 * (found.len() - shared))
    };
    let best = blocks.iter().map(score).max().unwrap_or(0);
    let is_good = 10 * best >= LEAST_TENTHS * wanted.len().max(1);
    blocks.iter().filter(|block| is_good && score(block) == best).collect()
}

/// All digits are one kind, and so are the letters of each case. An empty line is a kind too.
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

/// A list mostly holds further examples, each with an answer of its own.
fn answer_in(article: &Article) -> Option<String> {
    // A name of several words or of one letter is emphasised for another reason.
    let shape = pattern(r"^(\d|\S\S+)$");
    let highlights = article.highlights.iter().filter(|highlight| shape.is_match(&highlight.text));
    let best =
        highlights.max_by_key(|highlight| (!highlight.is_in_question, !highlight.is_in_list));
    best.map(|highlight| highlight.text.clone())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::site::article::articles_in;

    fn guessed(parts: &[&str]) -> Vec<Option<(String, Option<String>)>> {
        let page = parts.iter().map(|part| format!("<article class=day-desc>{part}</article>"));
        let all = guesses(&articles_in(&itertools::join(page, "")), "elf 17,4\nimp 2,90\n");
        all.into_iter().map(|guess| guess.map(|guess| (guess.text, guess.answer))).collect()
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
