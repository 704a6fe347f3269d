//! Finding a puzzle's input and reading its bytes.

use std::{
    fs::File,
    io::{self, ErrorKind, Read},
    path::Path,
};

use anyhow::{Result, anyhow, bail};

use super::Puzzle;
use crate::Grid;

pub struct Input {
    /// The path, `-` for standard input, or [`Input::BUILT_IN`].
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    pub const BUILT_IN: &str = "built-in sample";

    /// The file that was asked for, or else the user's, or else the sample.
    pub fn find(puzzle: &Puzzle, asked: Option<&Path>, input_dir: &Path) -> Result<Self> {
        match asked {
            Some(path) => Self::open(path),
            None => Ok(Self::users(puzzle, input_dir)?.unwrap_or_else(|| Self {
                name: Self::BUILT_IN.into(),
                bytes: puzzle.slot.sample.into(),
            })),
        }
    }

    /// The user's file, if there is one. A file that cannot be read is an error, not an absence.
    pub fn users(puzzle: &Puzzle, input_dir: &Path) -> Result<Option<Self>> {
        let path = input_dir.join(puzzle.slot.file);
        match path.symlink_metadata().map_err(|error| error.kind()) {
            Err(ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            _ => Self::open(&path).map(Some),
        }
    }

    fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        if name == "-" {
            let bytes = read_some(io::stdin(), 0)
                .map_err(|error| anyhow!("cannot read standard input: {error}"))?;
            return Ok(Self { name, bytes });
        }
        if path.is_dir() {
            bail!("{name} is a directory\nhelp: name the file that holds the grid");
        }
        let unreadable = |error| {
            anyhow!("cannot read {name}: {error}\nhelp: check the path and its permissions")
        };
        let file = File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        let size = usize::try_from(size).unwrap_or(usize::MAX);
        Grid::check_size(size).map_err(|error| anyhow!("{name}: {error}"))?;
        let bytes = read_some(file, size).map_err(unreadable)?;
        Ok(Self { name, bytes })
    }

    /// The name, as it reads in a sentence.
    pub fn title(&self) -> &str {
        if self.name == "-" { "standard input" } else { &self.name }
    }
}

/// Reads no further than the first byte too many, which the grid reader will refuse.
fn read_some(source: impl Read, expected: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected);
    source.take(Grid::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
