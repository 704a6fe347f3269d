//! Getting what a day needs from the site: its input, its text, and a guess at its examples.

use std::{fs, path::Path};

use anyhow::{Error, Result};

use super::fetch;
use crate::{
    model::{Listener, Notice, Puzzle},
    plan,
    project::{Project, PuzzleText, examples, guesses, scaffold},
    site::{self, Account, Article},
    system::{
        clock::now,
        paths::{exists, shown},
    },
};

/// Fetches the puzzle's input and text if they are missing, and guesses its examples. A failure is not an
/// error, since the player can work without these files.
pub fn complete(project: &Project, puzzle: &Puzzle, listener: &mut dyn Listener) {
    let input = project.input_file(puzzle);
    let input_is_new = !exists(&input);
    if input_is_new {
        let saved = account(project, puzzle, listener)
            .and_then(|mut account| account.download(puzzle, listener))
            .and_then(|download| fetch::save(puzzle, &input, &download.text, listener));
        if let Err(error) = saved {
            // Fetching the puzzle's page would fail in the same way.
            return listener.notice(not_fetched(&input, &error));
        }
    }
    // Guessing an example needs the input, so a text that was saved before the input has had no guess yet.
    let refreshed = if input_is_new && !has_example(project, puzzle) {
        fetch_text(project, puzzle, puzzle.parts, listener)
    } else {
        refresh_text(project, puzzle, listener)
    };
    if let Err(error) = refreshed {
        listener.notice(not_fetched(&input.with_extension("md"), &error));
    }
}

fn not_fetched(file: &Path, cause: &Error) -> Notice {
    Notice::Note(format!("{} is not fetched: {cause:#}", shown(file)))
}

/// Fetches the puzzle's text if none is saved, or if part 1 is solved and the saved text lacks part 2.
pub fn refresh_text(project: &Project, puzzle: &Puzzle, listener: &mut dyn Listener) -> Result<()> {
    let last_shown = if plan::has_first_star(project, puzzle) { 2 } else { 1 };
    let text = PuzzleText::open(&project.input_dir, puzzle)?;
    if text.has(last_shown) {
        return Ok(());
    }
    // Each part is guessed once, so a guess that the player has deleted stays away.
    let new_parts: Vec<u8> = (1..=2).filter(|&part| !text.has(part)).collect();
    fetch_text(project, puzzle, &new_parts, listener)
}

fn has_example(project: &Project, puzzle: &Puzzle) -> bool {
    let written = examples::in_folder(&project.folder).unwrap_or_default();
    written.iter().any(|example| example.is_filled_in_for(puzzle))
}

fn fetch_text(
    project: &Project,
    puzzle: &Puzzle,
    to_guess: &[u8],
    listener: &mut dyn Listener,
) -> Result<()> {
    let articles = account(project, puzzle, listener)?.articles(puzzle, listener)?;
    let mut text = PuzzleText::open(&project.input_dir, puzzle)?;
    for (part, article) in (1..=2).zip(&articles) {
        if !text.has(part) {
            text.add(part, &article.markdown)?;
            listener.notice(Notice::Result(format!(
                "{}: saved the text of part {part} in {}",
                puzzle.name(),
                shown(&text.path)
            )));
        }
    }
    if let Err(error) = guess_examples(project, puzzle, &articles, to_guess, listener) {
        listener.notice(Notice::Warning(format!("no example is guessed: {error:#}")));
    }
    Ok(())
}

fn guess_examples(
    project: &Project,
    puzzle: &Puzzle,
    articles: &[Article],
    to_guess: &[u8],
    listener: &mut dyn Listener,
) -> Result<()> {
    // We know the examples of our own puzzles.
    if puzzle.automaton().is_some() {
        return Ok(());
    }
    // An example is recognised by its likeness to the input, so we cannot guess without that.
    let Ok(input) = fs::read_to_string(project.input_file(puzzle)) else {
        return Ok(());
    };

    let _turn = scaffold::take_turn(&project.folder, listener)?;
    let guessed = puzzle.parts.iter().zip(site::guesses(articles, &input));
    for (&part, guess) in guessed.filter(|(part, _)| to_guess.contains(part)) {
        let file = shown(&project.folder.join(examples::FILE));
        let Some(guess) = guess else {
            listener.notice(Notice::Note(format!("no example for part {part} was found on the page, but you can paste one into {file}")));
            continue;
        };
        if guesses::add(&project.folder, puzzle, &guess)? {
            let answer = guess.answer.map(|answer| format!(", with the answer {answer},"));
            listener.notice(Notice::Result(format!(
                "{}: guessed an example for part {part}{} in {file}",
                puzzle.name(),
                answer.unwrap_or_default()
            )));
        }
    }
    Ok(())
}

fn account(project: &Project, puzzle: &Puzzle, listener: &mut dyn Listener) -> Result<Account> {
    puzzle.date()?.ensure_unlocked(now())?;
    Account::open(&project.input_dir, project.store(), listener)
}
