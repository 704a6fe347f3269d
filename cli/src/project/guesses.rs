//! Adding a guessed example to `examples.toml`, and taking it out. The file is changed as text, so all else
//! in it stays.

use std::path::Path;

use anyhow::Result;

use super::{
    examples::{self, WrittenExample, guessed_entry},
    scaffold::{blank_example, with_entry, with_line_ends_of},
};
use crate::{model::Puzzle, system::files};

pub struct Guess {
    pub part: u8,
    pub text: String,
    pub answer: Option<String>,
}

/// Adds a guessed example, and returns whether it did. It does not if the day has an example for that part
/// already.
pub fn add(folder: &Path, puzzle: &Puzzle, guess: &Guess) -> Result<bool> {
    let mut written = examples::in_folder(folder)?;
    written.retain(|example| example.is_filled_in_for(puzzle));
    let old = examples::text_in(folder)?;
    let Some(new) = with_guess(&old, &written, puzzle.calendar.day, guess) else {
        return Ok(false);
    };
    files::write(&folder.join(examples::FILE), new.as_bytes())?;
    Ok(true)
}

fn with_guess(file: &str, written: &[WrittenExample], day: u8, guess: &Guess) -> Option<String> {
    let part = usize::from(guess.part) - 1;
    let has_answer = written.iter().any(|example| example.answers[part].is_some());
    let has_text = |example: &&WrittenExample| example.text.replace('\r', "") == guess.text;
    if has_answer || (guess.answer.is_none() && written.iter().any(|example| has_text(&example))) {
        return None;
    }
    // The guess joins our own earlier guess of the same text, or else takes the place of the blank entry.
    let earlier = written.iter().filter(|example| example.is_guessed).find(has_text);
    let mut answers = earlier.map(|example| example.answers.clone()).unwrap_or_default();
    let replaced = match earlier {
        Some(_) => guessed_entry(day, &guess.text, &answers),
        None => blank_example(day),
    };
    answers[part].clone_from(&guess.answer);
    let entry = guessed_entry(day, &guess.text, &answers);
    Some(with_replaced(file, &replaced, &entry).unwrap_or_else(|| with_entry(file, &entry)))
}

/// Takes a part's answer out of the guess with this text, and returns whether there was one.
/// A guess that has no answer left goes altogether.
pub fn remove(folder: &Path, puzzle: &Puzzle, part: u8, text: &str) -> Result<bool> {
    let slot = usize::from(part) - 1;
    let is_meant = |example: &WrittenExample| {
        let is_for_part = example.answers[slot].is_some() || example.answers == [None, None];
        example.is_guessed
            && example.is_of(puzzle)
            && is_for_part
            && example.text.trim().lines().eq(text.trim().lines())
    };
    let Some(mut guess) = examples::in_folder(folder)?.into_iter().find(is_meant) else {
        return Ok(false);
    };
    let entry_of = |guess: &WrittenExample| {
        guessed_entry(puzzle.calendar.day, &guess.text.replace('\r', ""), &guess.answers)
    };
    let old = entry_of(&guess);
    guess.answers[slot] = None;
    let new = if guess.answers == [None, None] { String::new() } else { entry_of(&guess) };
    let Some(file) = with_replaced(&examples::text_in(folder)?, &old, &new) else {
        return Ok(false);
    };
    files::write(&folder.join(examples::FILE), file.as_bytes())?;
    Ok(true)
}

/// Returns the text `file` with the entry `old` replaced by `new`. Returns `None` if `old` is not there, or
/// if the player has added a key below it, which could become part of another entry.
fn with_replaced(file: &str, old: &str, new: &str) -> Option<String> {
    let (before, after) = file.split_once(&with_line_ends_of(file, old))?;
    let next = after.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    next.is_none_or(|line| line.starts_with('['))
        .then(|| [before, &with_line_ends_of(file, new), after].concat())
}
