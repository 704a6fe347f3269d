//! Finding a puzzle's input and reading it.

use std::{
    env,
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail};
use aoc_runner::ArcStr;

use super::Puzzle;
use crate::{Grid, Options, grid::decode, printable};

pub struct Input {
    /// The path, `-` for standard input, or a description such as `built-in sample`.
    pub name: String,
    /// As `cargo aoc` would pass it to a generator.
    pub text: ArcStr,
    /// Only our own three puzzles have one.
    pub grid: Option<Grid>,
    pub is_sample: bool,
    /// What the user should know about how the input was found and read.
    pub notes: Vec<String>,
}

impl Input {
    pub fn new(puzzle: &Puzzle, name: String, bytes: &[u8], options: &Options) -> Result<Self> {
        let title = title(&name);
        Grid::check_size(bytes.len()).context(title.clone())?;
        let reading = puzzle.extras.map(|_| Grid::read(bytes, options));
        let reading = reading.transpose().context(title.clone())?;
        let text = ArcStr::from(&decode::text(bytes).context(title.clone())?);
        let note =
            reading.as_ref().and_then(|reading| Some(format!("{title}: {}", reading.note()?)));
        let grid = reading.map(|reading| reading.grid);
        let is_sample =
            puzzle.extras.zip(grid.as_ref()).is_some_and(|(extras, grid)| extras.is_sample(grid));
        Ok(Self { name, text, grid, is_sample, notes: Vec::from_iter(note) })
    }

    /// Reads a file, or standard input for `-`.
    pub fn open(puzzle: &Puzzle, path: &Path, options: &Options) -> Result<Self> {
        Self::new(puzzle, path_text(path), &read(path)?, options)
    }

    /// The user's input, or else the sample. With neither, the inner error says what to do.
    pub fn find(
        puzzle: &Puzzle,
        input_dir: &Path,
        options: &Options,
    ) -> Result<Result<Self, String>> {
        let (own, sample) =
            (input_dir.join(puzzle.row.file()), input_dir.join(puzzle.row.sample_file()));
        let open =
            |path: &Path| Self::exists(path).then(|| Self::open(puzzle, path, options)).transpose();
        let sample = || match puzzle.extras {
            Some(extras) => {
                Self::new(puzzle, "built-in sample".into(), extras.sample.as_bytes(), options)
                    .map(Some)
            }
            None => open(&sample),
        };
        if let Some(mut input) = open(&own)? {
            input.is_sample |= puzzle.extras.is_none()
                && sample().is_ok_and(|sample| {
                    sample.is_some_and(|sample| sample.lines().eq(input.lines()))
                });
            return Ok(Ok(input));
        }
        let hint = near_miss(&own, input_dir)
            .map(|miss| format!("; did you mean {} to be that file?", shown(&miss)));
        let advice = format!("until you save {}{}", shown(&own), hint.unwrap_or_default());
        let Some(mut input) = sample()? else {
            return Ok(Err(format!("{} has no input {advice}", puzzle.name())));
        };
        input.is_sample = true;
        input.notes.push(format!("{} uses a sample {advice}", puzzle.name()));
        Ok(Ok(input))
    }

    /// Whether anything is at `path`. A file that cannot be read is an error, not an absence.
    pub fn exists(path: &Path) -> bool {
        let found = path.symlink_metadata().map_err(|error| error.kind());
        !matches!(found, Err(ErrorKind::NotFound | ErrorKind::NotADirectory))
    }

    /// The lines of the text, whatever their ends, without any empty ones after the last.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        let text: &str = std::borrow::Borrow::borrow(&self.text);
        text.trim_end_matches(['\r', '\n']).lines().flat_map(|line| line.split('\r'))
    }

    /// The name, as it reads in a sentence.
    pub fn title(&self) -> String {
        title(&self.name)
    }
}

fn title(name: &str) -> String {
    if name == "-" { "standard input".into() } else { printable(name) }
}

/// A path with `/` between its parts on every system.
pub fn path_text(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// A path that is safe to print.
pub fn shown(path: &Path) -> String {
    printable(&path_text(path))
}

/// `input`, or without that the input folder of the nearest project above the current folder.
pub fn default_input_dir() -> PathBuf {
    let here = PathBuf::from("input");
    let depth = env::current_dir().map_or(0, |folder| folder.ancestors().count());
    let mut above = (1..depth).map(|levels| PathBuf::from("../".repeat(levels) + "input"));
    if here.is_dir() { None } else { above.find(|folder| folder.join("0").is_dir()) }
        .unwrap_or(here)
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
    Grid::check_size(size).context(name.clone())?;
    read_some(&mut file, size).map_err(unreadable)
}

/// Reads no further than the first byte past the limit, which is enough to refuse the input.
fn read_some(source: &mut dyn Read, expected: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected);
    source.take(Grid::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
