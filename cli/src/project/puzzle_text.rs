//! `input/YEAR/dayN.md`, the saved text of a puzzle. It is only added to, so notes in it are safe.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::read::text_if_any;
use crate::{
    model::Puzzle,
    system::{files, git},
};

pub struct PuzzleText {
    pub path: PathBuf,
    saved: Option<String>,
}

impl PuzzleText {
    pub fn open(input_dir: &Path, puzzle: &Puzzle) -> Result<Self> {
        let path = input_dir.join(puzzle.calendar.file()).with_extension("md");
        Ok(Self { saved: text_if_any(&path)?, path })
    }

    /// Whether the saved text has this part. A file that we did not write is taken to be whole, and is left
    /// alone.
    pub fn has(&self, part: u8) -> bool {
        self.saved
            .as_ref()
            .is_some_and(|text| text.contains(&marker(part)) || !text.contains(&marker(1)))
    }

    pub fn markdown(&self) -> Option<String> {
        let lines =
            self.saved.as_ref()?.lines().filter(|line| *line != marker(1) && *line != marker(2));
        Some(itertools::join(lines, "\n"))
    }

    pub fn add(&mut self, part: u8, markdown: &str) -> Result<()> {
        git::ignore(&self.path)?;
        let before = self.saved.as_ref().map(|old| format!("{}\n\n", old.trim_end()));
        let text =
            format!("{}{}\n{}\n", before.unwrap_or_default(), marker(part), markdown.trim_end());
        files::write(&self.path, text.as_bytes())?;
        self.saved = Some(text);
        Ok(())
    }
}

fn marker(part: u8) -> String {
    format!("<!-- Part {part}, as automata saved it. The site forbids publishing it. -->")
}
