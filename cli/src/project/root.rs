//! The project that a command is about, and its folders.

use std::path::{Path, PathBuf};

use advent_automata::harness::input::{here_and_above, project_folder, until_saved};
use anyhow::{Result, ensure};

use super::{
    cargo::{self, BuildOptions, Profile},
    days::{built_in_days, crate_days},
    examples,
    player_crate::PlayerCrate,
};
use crate::{
    answers::Store,
    exec::CrateWorker,
    model::{Day, Listener, Puzzle},
    system::paths::shown,
};

pub struct Project {
    pub folder: PathBuf,
    pub input_dir: PathBuf,
    /// Without one, the project is ours.
    pub player_crate: Option<PlayerCrate>,
    build_options: BuildOptions,
}

/// Days whose solvers can be called.
pub struct Built {
    pub days: Vec<Day>,
    pub crate_worker: Option<CrateWorker>,
}

impl Project {
    /// Opens the crate in `crate_dir`, or else our own checkout. Nothing is built yet, unless only
    /// that can tell the year.
    pub fn open(
        crate_dir: Option<PathBuf>,
        input_dir: Option<&Path>,
        build_options: BuildOptions,
        listener: &mut dyn Listener,
    ) -> Result<Self> {
        if let Some(named) = input_dir {
            ensure!(
                named.is_dir(),
                "--input-dir {} is not a folder\nhelp: create it first",
                shown(named)
            );
        }
        let compiled_year = |player_crate: &PlayerCrate| {
            let (worker, _) =
                cargo::build(player_crate, Profile::OverflowChecks, &build_options, listener)?;
            Ok(worker.year)
        };
        let player_crate = crate_dir
            .as_deref()
            .map(|folder| PlayerCrate::open_with(folder, compiled_year))
            .transpose()?;
        let folder = crate_dir.unwrap_or_else(project_folder);
        let input_dir = input_dir.map_or_else(|| folder.join("input"), Path::to_owned);
        Ok(Self { folder, input_dir, player_crate, build_options })
    }

    /// The days as the source shows them. A crate's solvers can be called only after a build.
    pub fn days(&self) -> Vec<Day> {
        self.player_crate.as_ref().map_or_else(built_in_days, PlayerCrate::days)
    }

    pub fn unbuilt(&self) -> Built {
        Built { days: self.days(), crate_worker: None }
    }

    /// Our own solvers are built into this command, so only a player's crate has anything to build.
    pub fn build(&self, profile: Profile, listener: &mut dyn Listener) -> Result<Built> {
        let Some(player_crate) = &self.player_crate else { return Ok(self.unbuilt()) };
        let (worker, solvers) = cargo::build(player_crate, profile, &self.build_options, listener)?;
        if let Some(compiled) = worker.year {
            ensure!(
                compiled == player_crate.year,
                "the crate was compiled for {compiled}, and not for {}, so nothing was run",
                player_crate.year
            );
        }
        Ok(Built { days: crate_days(player_crate.year, &solvers), crate_worker: Some(worker) })
    }

    /// Where the user's input for a puzzle is, or should be saved.
    pub fn input_file(&self, puzzle: &Puzzle) -> PathBuf {
        self.input_dir.join(puzzle.calendar.file())
    }

    /// The end of a sentence about that file, while it is missing.
    pub fn until_saved(&self, puzzle: &Puzzle) -> String {
        until_saved(&self.input_file(puzzle), &self.input_dir)
    }

    pub(super) fn sample_file(&self, puzzle: &Puzzle) -> PathBuf {
        self.input_dir.join(puzzle.calendar.sample_file())
    }

    pub fn store(&self) -> Store {
        Store::in_folder(&self.input_dir)
    }

    /// All of the project's files that any command may read.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = vec![self.store().path];
        for day in self.days() {
            files.push(self.input_file(&day.puzzle));
            files.push(self.sample_file(&day.puzzle));
        }
        files.extend(examples::files_in(&self.folder));
        if let Some(player_crate) = &self.player_crate {
            files.extend(player_crate.files());
        }
        files
    }
}

/// The current folder or the nearest above it that has a `Cargo.toml`.
pub fn crate_around() -> Option<PathBuf> {
    here_and_above().find(|folder| folder.join("Cargo.toml").is_file())
}

/// The cargo-aoc crate that we are in, unless that is our own checkout.
pub fn players_crate_around() -> Option<PlayerCrate> {
    let folder = crate_around().filter(|folder| !folder.join("input/0").is_dir())?;
    PlayerCrate::open(&folder).ok()
}
