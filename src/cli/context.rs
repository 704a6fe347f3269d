//! The options that all commands take, and the inputs that those lead to.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use advent_automata::{
    Options, SimdLevel,
    runner::{self, Input, Puzzle, shown},
};
use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;

use crate::terminal;

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Globals {
    /// The folder with your inputs and answers.toml [default: the project's `input`]
    #[arg(long, global = true, value_name = "DIR")]
    input_dir: Option<PathBuf>,
    /// The most threads that a large job may use [default: one per core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The vector instructions to use: avx512, avx2, sse4.2, neon or baseline [default: the best]
    #[arg(long, global = true, value_name = "LEVEL", value_parser = simd_level)]
    simd: Option<SimdLevel>,
}

fn simd_level(name: &str) -> Result<SimdLevel, String> {
    SimdLevel::named(name).ok_or_else(|| {
        format!("this CPU has {}", SimdLevel::available().map(SimdLevel::name).join(", "))
    })
}

pub struct Context {
    pub input_dir: PathBuf,
    pub simd: SimdLevel,
    pub options: Options<'static>,
}

impl Context {
    pub fn new(Globals { input_dir, threads, simd }: Globals) -> Result<Self> {
        if let Some(named) = &input_dir {
            ensure!(
                named.is_dir(),
                "--input-dir {} is not a folder\nhelp: create it first",
                shown(named)
            );
        }
        let simd = simd.unwrap_or_else(SimdLevel::best);
        let options = Options::new().simd(simd).threads(threads.map_or(0, usize::from));
        Ok(Self { input_dir: input_dir.unwrap_or_else(runner::default_input_dir), simd, options })
    }

    /// Reads the file that was asked for, or else the puzzle's input, and prints the notes on it.
    /// If there is no input at all, the inner error says what to do.
    pub fn find(&self, puzzle: &Puzzle, asked: Option<&Path>) -> Result<Result<Input, String>> {
        if asked.is_none() && puzzle.row.link_is_taken(&self.input_dir) {
            let [link, own] = [puzzle.row.link(), puzzle.row.file()]
                .map(|file| shown(&self.input_dir.join(file)));
            terminal::warning(format_args!("only `cargo aoc` reads {link}: move it to {own}"));
        }
        let found = match asked {
            Some(path) => Ok(Input::open(puzzle, path, &self.options)?),
            None => Input::find(puzzle, &self.input_dir, &self.options)?,
        };
        found.iter().flat_map(|input| &input.notes).for_each(terminal::note);
        Ok(found)
    }

    /// The input for a command that cannot do without it.
    pub fn load(&self, puzzle: &Puzzle, asked: Option<&Path>) -> Result<Input> {
        let input = self.find(puzzle, asked)?.map_err(|advice| anyhow!(advice))?;
        note_odd_size(puzzle, &input);
        Ok(input)
    }
}

pub fn note_odd_size(puzzle: &Puzzle, input: &Input) {
    if let Some(size) = puzzle.extras.and_then(|extras| extras.odd_size(input.grid.as_ref()?)) {
        terminal::note(format_args!("{} is {size}", input.title()));
    }
}
