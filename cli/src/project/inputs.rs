//! Finding a puzzle's input and reading it.

use std::{
    io,
    path::{Path, PathBuf},
};

use advent_automata::{Grid, Options};
use anyhow::{Context, Error, Result};
use harness::{
    InputSpec, check_size,
    input::{Contents, Found, Location},
};

use super::{
    read::{read, read_some},
    root::Project,
};
use crate::{
    model::{Input, InputFile, InputName, LineEnds, Notice, Puzzle},
    system::paths::path_text,
};

/// An input, and what the user should know about it.
pub struct Loaded {
    pub input: Input,
    pub notices: Vec<Notice>,
}

impl Loaded {
    pub fn new(puzzle: &Puzzle, name: InputName, file: Vec<u8>, options: &Options) -> Result<Self> {
        let title = name.title();
        check_size(file.len()).context(title.clone())?;
        let spec = puzzle.spec();
        // Clean rows skip the grid's reader and a copy, which for a large yard take as long as its steps.
        if let Some(spec) = spec
            && let Some(size) = size_if_clean(spec, &file)
        {
            let mut input = Input::new(name, String::from_utf8(file)?);
            input.is_the_users = input.name.is_a_file();
            input.is_sample = input.text == spec.sample;
            let notices = odd_size(spec, &input, size).into_iter().collect();
            return Ok(Self { input, notices });
        }

        let Contents { text, clean, passed_over, odd_size } =
            Contents::read(spec, &file, options).context(title)?;
        let mut input = Input { clean, ..Input::new(name.clone(), text) };
        input.is_sample = spec.is_some_and(|spec| input.rows() == spec.sample);
        let mut notices = Vec::new();
        notices.extend(passed_over.map(|what| Notice::Note(format!("{}: {what}", name.title()))));
        if spec.is_none() && input.text.as_bytes() != file {
            notices.push(Notice::Note(format!(
                "{} is not plain UTF-8: save it so before you use `cargo aoc`",
                name.title()
            )));
        }
        keep_form_of_file(puzzle, &mut input, &file);
        input.is_the_users = name.is_a_file() && input.for_a_program() == file;
        if input.text.contains('\r') {
            notices.push(Notice::CarriageReturns(name.clone()));
        }
        // An odd size is told last, since the other notices may explain it.
        notices.extend(odd_size.map(|size| Notice::OddSize { input: name, size }));
        Ok(Self { input, notices })
    }

    /// Reads a file, or standard input for `-`.
    pub fn open(puzzle: &Puzzle, path: &Path, options: &Options) -> Result<Self> {
        if path == Path::new("-") {
            let bytes = read_some(&mut io::stdin(), 0).context("cannot read standard input")?;
            return Self::new(puzzle, InputName::StandardInput, bytes, options);
        }
        Self::new(puzzle, InputName::File(path_text(path)), read(path)?, options)
    }

    /// Loads the literal that was found in a file, if there is one, or else the whole file.
    pub fn of_file(puzzle: &Puzzle, file: &InputFile, options: &Options) -> Result<Self> {
        let Some(rows) = &file.literal else { return Self::open(puzzle, &file.path, options) };
        Self::new(puzzle, InputName::File(path_text(&file.path)), rows.clone().into(), options)
    }

    /// Reads the input that the user has saved, or else the sample. If there is neither, the inner error
    /// is a sentence that says so.
    pub fn saved(
        project: &Project,
        puzzle: &Puzzle,
        options: &Options,
    ) -> Result<Result<Self, String>> {
        let Found { place, sample_file, missing, misplaced } = project.find_input(puzzle);
        let mut loaded = match place {
            None => return Ok(Err(missing.unwrap_or_default())),
            Some(Location::Own(path) | Location::SampleFile(path)) => {
                Self::open(puzzle, &path, options)?
            }
            Some(Location::BuiltInSample(spec)) => {
                Self::new(puzzle, InputName::BuiltInSample, spec.sample.into(), options)?
            }
        };
        let sample = sample_file.and_then(|path| Self::open(puzzle, &path, options).ok());
        let equals_sample = sample.is_some_and(|sample| sample.input.rows() == loaded.input.rows());
        loaded.input.is_sample |= equals_sample;
        loaded.notices.splice(0..0, misplaced.map(Notice::Warning));
        loaded.notices.extend(missing.map(Notice::Note));
        Ok(Ok(loaded))
    }

    /// Reads the file that was asked for, or else the saved input, or else the sample. Fails if there is
    /// none of these.
    pub fn required(
        project: &Project,
        puzzle: &Puzzle,
        asked: Option<&Path>,
        options: &Options,
    ) -> Result<Self> {
        match asked {
            Some(path) => Self::open(puzzle, path, options),
            None => Self::saved(project, puzzle, options)?.map_err(Error::msg),
        }
    }
}

/// Where the user's own inputs are, so that one can be read only if it is needed.
pub struct SavedInputs {
    input_dir: PathBuf,
    /// The file that the program of `--with` reads. It is preferred to a saved input.
    programs_file: Option<InputFile>,
}

impl SavedInputs {
    pub fn new(project: &Project, programs_file: Option<InputFile>) -> Self {
        Self { input_dir: project.input_dir.clone(), programs_file }
    }

    pub fn read(&self, puzzle: &Puzzle) -> Option<Input> {
        let saved = InputFile { path: self.input_dir.join(puzzle.calendar.file()), literal: None };
        let mut files = self.programs_file.iter().chain([&saved]);
        files.find_map(|file| Some(Loaded::of_file(puzzle, file, &Options::new()).ok()?.input))
    }
}

/// Returns the height and width of a text that is clean rows, as most large inputs are: lines of one length,
/// each of nothing but cells and a final `\n`.
fn size_if_clean(spec: &InputSpec, text: &[u8]) -> Option<(usize, usize)> {
    let live = u8::try_from(spec.live).ok()?;
    let width = memchr::memchr(b'\n', text)?;
    let height = text.len() / (width + 1);
    let count = |cell: u8, line: &[u8]| memchr::memchr_iter(cell, line).count();
    let is_row = |line: &[u8]| {
        line.get(width) == Some(&b'\n') && count(live, line) + count(b'.', line) == width
    };
    let is_within_limits = width > 0 && height.max(width) <= Grid::MAX_SIDE;
    (is_within_limits && text.chunks(width + 1).all(is_row)).then_some((height, width))
}

fn odd_size(spec: &InputSpec, input: &Input, size: (usize, usize)) -> Option<Notice> {
    Some(Notice::OddSize { input: input.name.clone(), size: spec.odd_size(size)? })
}

/// Notes in `input` the line ends of the user's file, and its bytes if need be, so that a program gets the
/// file as it is. That is not done for an example, or for a grid that was pasted in a form other than plain
/// rows.
fn keep_form_of_file(puzzle: &Puzzle, input: &mut Input, file: &[u8]) {
    let is_clean = input.clean.is_none() && input.text.len() == file.len();
    if is_clean || input.name.is_example() {
        return;
    }
    let lines =
        input.text.trim().split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    if puzzle.automaton().is_none() || lines.eq(input.rows().lines()) {
        input.line_ends = LineEnds::of(&input.text, file);
        if input.for_a_program() != file {
            input.file = Some(file.into());
        }
    }
}
