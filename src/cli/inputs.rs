//! Finding a puzzle's input and reading it.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use advent_automata::{
    Grid, Options,
    harness::{check_size, input_text, printable},
};
use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::{
    descriptors::Reading,
    paths::{exists, path_text, shown},
    puzzle::Puzzle,
    runner::Input,
    terminal,
};

pub const SAMPLE: &str = "built-in sample";

/// An input, and what the user should know about it.
pub struct Loaded {
    pub input: Input,
    pub notes: Vec<String>,
    /// Its size, if no real input has that.
    pub odd_size: Option<String>,
}

impl Loaded {
    pub fn new(puzzle: &Puzzle, name: String, bytes: &[u8], options: &Options) -> Result<Self> {
        let mut input = Input { name, ..Input::default() };
        let title = printable(input.title());
        let (text, is_damaged) = input_text(bytes).context(title.clone())?;
        // A reader knows whether the damage is in the part that counts.
        ensure!(
            !is_damaged || puzzle.descriptor.read.is_some(),
            "{title} is not UTF-8\nhelp: save it as UTF-8"
        );
        input.text = text.into_owned();
        let Reading { clean, note, odd_size } = match puzzle.descriptor.read {
            Some(read) => read(&input.text, options).context(title.clone())?,
            None => Reading { clean: plain_rows(&input.text), ..Reading::default() },
        };
        input.clean = clean;
        input.is_sample = puzzle.descriptor.sample == Some(input.rows());

        let mut notes = Vec::from_iter(note.map(|note| format!("{title}: {note}")));
        if input.text.as_bytes().contains(&b'\r') {
            notes.push(format!("{title} has carriage returns, and a generator gets them too"));
        }
        if puzzle.descriptor.read.is_none() && input.text.as_bytes() != bytes {
            notes
                .push(format!("{title} is not plain UTF-8: save it so before you use `cargo aoc`"));
        }
        Ok(Self { input, notes, odd_size })
    }

    /// Reads a file, or standard input for `-`.
    pub fn open(puzzle: &Puzzle, path: &Path, options: &Options) -> Result<Self> {
        Self::new(puzzle, path_text(path), &read(path)?, options)
    }

    /// The user's input, or else the sample, if there is either.
    pub fn find(puzzle: &Puzzle, input_dir: &Path, options: &Options) -> Result<Option<Self>> {
        let open = |file: String| {
            let path = input_dir.join(file);
            exists(&path).then(|| Self::open(puzzle, &path, options)).transpose()
        };
        let sample = match puzzle.descriptor.sample {
            Some(rows) => Self::new(puzzle, SAMPLE.into(), rows.as_bytes(), options).map(Some),
            None => open(puzzle.row.sample_file()),
        };
        if let Some(mut own) = open(puzzle.row.file())? {
            let sample = sample.ok().flatten();
            own.input.is_sample = sample.is_some_and(|it| it.input.rows() == own.input.rows());
            return Ok(Some(own));
        }
        Ok(sample?.map(|mut sample| {
            sample.input.is_sample = true;
            sample.notes.push(format!(
                "{} uses a sample {}",
                puzzle.name(),
                advice(puzzle, input_dir)
            ));
            sample
        }))
    }

    /// Prints the notes. An odd size is no news to a user who has changed the question.
    pub fn announce(self, is_the_sites_question: bool) -> Input {
        self.notes.iter().for_each(terminal::note);
        if let Some(size) = self.odd_size.filter(|_| is_the_sites_question) {
            terminal::note(format_args!("{} is {size}", printable(self.input.title())));
        }
        self.input
    }
}

/// The lines of a text, whatever their ends, without any empty ones after the last.
fn plain_rows(text: &str) -> Option<String> {
    let lines = text.trim_end_matches(['\r', '\n']).lines().flat_map(|line| line.split('\r'));
    Some(lines.flat_map(|line| [line, "\n"]).collect()).filter(|rows| rows != text)
}

pub fn has_no_input(puzzle: &Puzzle, input_dir: &Path) -> String {
    format!("{} has no input {}", puzzle.name(), advice(puzzle, input_dir))
}

fn advice(puzzle: &Puzzle, input_dir: &Path) -> String {
    let wanted = input_dir.join(puzzle.row.file());
    let hint = near_miss(&wanted, input_dir)
        .map(|miss| format!("; did you mean {} to be that file?", shown(&miss)));
    format!("until you save {}{}", shown(&wanted), hint.unwrap_or_default())
}

/// A file such as `Day17.txt`, `day17` or `day17.txt.txt`, beside `wanted` or in the input folder.
fn near_miss(wanted: &Path, input_dir: &Path) -> Option<PathBuf> {
    let gist = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.replace(".txt", "").replace([' ', '-', '_'], "").replace("day0", "day")
    };
    let files =
        [wanted.parent()?, input_dir].into_iter().flat_map(fs::read_dir).flatten().flatten();
    files.map(|file| file.path()).filter(|file| gist(file) == gist(wanted) && file.is_file()).min()
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let name = shown(path);
    if name == "-" {
        return read_some(&mut io::stdin(), 0).context("cannot read standard input");
    }
    if path.is_dir() {
        bail!("{name} is a directory\nhelp: name the file that holds the input");
    }
    let unreadable =
        |error| anyhow!("cannot read {name}: {error}\nhelp: check the path and its permissions");
    let mut file = File::open(path).map_err(unreadable)?;
    let size = usize::try_from(file.metadata().map_err(unreadable)?.len()).unwrap_or(usize::MAX);
    check_size(size).context(name.clone())?;
    read_some(&mut file, size).map_err(unreadable)
}

/// Reads no further than the first byte past the limit, which is enough to refuse the input.
fn read_some(source: &mut dyn Read, expected: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected);
    source.take(Grid::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
