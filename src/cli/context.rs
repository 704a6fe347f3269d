//! The options that all commands take, the inputs that those lead to, and the exit code.

use std::{
    cell::Cell,
    env,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use advent_automata::{Options, SimdLevel};
use anyhow::{Context as _, Error, Result, ensure};
use itertools::Itertools;

use crate::{
    inputs::{Loaded, has_no_input},
    paths::shown,
    puzzle::Puzzle,
    runner::{Input, Machine},
    season::{Build, Season},
    terminal,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Globals {
    /// Use the days of this cargo-aoc crate instead of our puzzles
    #[arg(long = "crate", global = true, value_name = "DIR")]
    pub crate_dir: Option<PathBuf>,
    /// `cargo automata` passes this.
    #[arg(long, global = true, hide = true)]
    under_cargo: bool,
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

impl Globals {
    /// The crate that is named, or under cargo the one that we are in.
    pub fn crate_dir(&self) -> Option<PathBuf> {
        let around =
            || here_and_above().find(|it| self.under_cargo && it.join("Cargo.toml").is_file());
        self.crate_dir.clone().or_else(around)
    }
}

fn simd_level(name: &str) -> Result<SimdLevel, String> {
    SimdLevel::named(name).ok_or_else(|| {
        format!("this CPU has {}", SimdLevel::available().map(SimdLevel::name).join(", "))
    })
}

/// The exit code. Of several, the greatest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine = 0,
    Wrong = 1,
    NotDone = 2,
}

pub struct Context {
    season: Option<Season>,
    /// The folder of the crate whose solvers run.
    pub project_dir: PathBuf,
    pub input_dir: PathBuf,
    pub machine: Machine,
    pub status: Cell<Status>,
}

impl Context {
    pub fn new(globals: &Globals) -> Result<Self> {
        let Globals { input_dir, threads, simd, under_cargo, .. } = globals;
        if let Some(named) = input_dir {
            ensure!(
                named.is_dir(),
                "--input-dir {} is not a folder\nhelp: create it first",
                shown(named)
            );
        }
        let (simd, threads) =
            (simd.unwrap_or_else(SimdLevel::best), threads.map_or(0, usize::from));
        let crate_dir = globals.crate_dir().or(under_cargo.then(PathBuf::new));
        let season = crate_dir.as_deref().map(Season::open).transpose()?;
        let project_dir = crate_dir.unwrap_or_else(our_checkout);
        Ok(Self {
            season,
            input_dir: input_dir.clone().unwrap_or_else(|| project_dir.join("input")),
            project_dir,
            machine: Machine { simd, threads },
            status: Status::Fine.into(),
        })
    }

    /// A crate's solvers can be called only after a `build`.
    pub fn puzzles(&self, build: Option<Build>) -> Result<Vec<Puzzle>> {
        self.season.as_ref().map_or_else(|| Ok(Puzzle::built_in()), |season| season.puzzles(build))
    }

    pub fn options(&self) -> Options<'static> {
        self.machine.options()
    }

    pub fn raise(&self, status: Status) {
        self.status.set(self.status.get().max(status));
    }

    /// Reports a failure, which counts in the exit code but does not stop what follows.
    pub fn complain(&self, error: &Error) {
        terminal::error(error);
        self.raise(Status::NotDone);
    }

    /// The file that was asked for, or else the puzzle's input if it has one.
    pub fn find(&self, puzzle: &Puzzle, asked: Option<&Path>) -> Result<Option<Loaded>> {
        if let Some(path) = asked {
            return Loaded::open(puzzle, path, &self.options()).map(Some);
        } else if self.season.is_none() && puzzle.row.link_is_taken(&self.input_dir) {
            let [link, own] = [puzzle.row.link(), puzzle.row.file()]
                .map(|file| shown(&self.input_dir.join(file)));
            terminal::warning(format_args!("only `cargo aoc` reads {link}: move it to {own}"));
        }
        Loaded::find(puzzle, &self.input_dir, &self.options())
    }

    /// The input for a command that cannot do without it.
    pub fn load(&self, puzzle: &Puzzle, asked: Option<&Path>) -> Result<Input> {
        let found = self.find(puzzle, asked)?;
        Ok(found.with_context(|| has_no_input(puzzle, &self.input_dir))?.announce(true))
    }
}

/// The current folder if it has an `input`, or else the nearest above it that has an `input/0`.
fn our_checkout() -> PathBuf {
    let is_here = Path::new("input").is_dir();
    here_and_above().find(|folder| is_here || folder.join("input/0").is_dir()).unwrap_or_default()
}

/// As relative paths, which keep messages short.
fn here_and_above() -> impl Iterator<Item = PathBuf> {
    let depth = env::current_dir().map_or(1, |folder| folder.ancestors().count());
    (0..depth).map(|levels| PathBuf::from("../".repeat(levels)))
}
