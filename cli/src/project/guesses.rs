//! Adding a guessed example to `examples.toml`. The file is changed as text, so all else in it stays.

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

/// Returns whether the guess was wanted. It is not if the day has an example for that part already.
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
    // It joins our own earlier guess of the same text, or else takes the place of the blank entry.
    let earlier = written.iter().filter(|example| example.is_guessed).find(has_text);
    let mut answers = earlier.map(|example| example.answers.clone()).unwrap_or_default();
    let replaced = match earlier {
        Some(_) => guessed_entry(day, &guess.text, &answers),
        None => blank_example(day),
    };
    answers[part].clone_from(&guess.answer);
    let entry = guessed_entry(day, &guess.text, &answers);
    let replaced = with_line_ends_of(file, &replaced);
    // Whatever key the player has added below an entry would become part of the new one.
    let stands_alone = file.split_once(&replaced).is_some_and(|(_, after)| {
        let mut lines = after.lines().map(str::trim);
        lines
            .find(|line| !line.is_empty() && !line.starts_with('#'))
            .is_none_or(|line| line.starts_with('['))
    });
    Some(if stands_alone {
        file.replacen(&replaced, &with_line_ends_of(file, &entry), 1)
    } else {
        with_entry(file, &entry)
    })
}
