//! The project that a command is about, and its folders.

use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
};

use advent_automata::REGISTRY;
use anyhow::{Result, ensure};
use days::{CALENDAR_FILE, read_calendar};
use directories::ProjectDirs;
use harness::{
    Registry,
    input::{self, Found, here_and_above, project_folder},
};

use super::{
    cargo::{self, BuildOptions, Profile},
    checkout,
    days::{built_in_days, built_in_solvers, calendar_days},
    examples,
    history::History,
    player_crate::PlayerCrate,
};
use crate::{
    answers::Store,
    exec::CrateWorker,
    model::{Day, Host, Listener, Puzzle},
    system::paths::shown,
};

pub struct Project {
    pub folder: PathBuf,
    pub input_dir: PathBuf,
    /// The crate whose solvers are built and called. If it is `None`, we call those compiled into this command.
    pub player_crate: Option<PlayerCrate>,
    build_options: BuildOptions,
    build_folder: OnceLock<PathBuf>,
}

/// Days whose solvers can be called.
pub struct Built {
    pub days: Vec<Day>,
    pub crate_worker: Option<CrateWorker>,
}

impl Project {
    /// Opens the crate in `crate_dir`, or else the days compiled into this command. Nothing is built yet,
    /// unless the source names several years and only a build can tell which applies.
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
        if player_crate.as_ref().is_some_and(|opened| opened.year().is_none()) {
            checkout::ensure_same_version(&folder)?;
        }
        let input_dir = input_dir.map_or_else(|| folder.join("input"), Path::to_owned);
        Ok(Self { folder, input_dir, player_crate, build_options, build_folder: OnceLock::new() })
    }

    /// Returns the year of the project's days, if the project is a player's own crate.
    pub fn year(&self) -> Option<u16> {
        self.player_crate.as_ref()?.year()
    }

    /// Returns the days as the source shows them. A crate's solvers can be called only after a build.
    pub fn days(&self) -> Vec<Day> {
        self.player_crate.as_ref().map_or_else(built_in_days, PlayerCrate::days)
    }

    /// Returns the days that the user may have in mind. In our checkout they are those of the calendar on
    /// disk, even if this command was installed before a row was added.
    pub fn days_on_disk(&self) -> Vec<Day> {
        if self.player_crate.is_none()
            && let Ok(rows) = read_calendar(&self.folder)
        {
            return calendar_days(&rows, Host::BuiltIn, &built_in_solvers());
        }
        self.days()
    }

    pub fn unbuilt(&self) -> Built {
        Built { days: self.days(), crate_worker: None }
    }

    /// Builds the crate, if the project is one.
    pub fn build(&self, profile: Profile, listener: &mut dyn Listener) -> Result<Built> {
        let Some(player_crate) = &self.player_crate else { return Ok(self.unbuilt()) };
        let (worker, solvers) = cargo::build(player_crate, profile, &self.build_options, listener)?;
        if let Some((compiled, year)) = worker.year.zip(player_crate.year()) {
            ensure!(
                compiled == year,
                "the crate was compiled for {compiled}, and not for {year}, so nothing was run"
            );
        }
        Ok(Built { days: player_crate.days_with(&solvers), crate_worker: Some(worker) })
    }

    /// Returns our folder in the crate's build folder. Cargo must be asked where that is.
    pub fn build_folder(&self, listener: &mut dyn Listener) -> PathBuf {
        let known = self.build_folder.get().cloned();
        let asked = || {
            let folder = cargo::our_folder(&self.folder, listener).ok()?;
            Some(self.build_folder.get_or_init(|| folder).clone())
        };
        known.or_else(asked).unwrap_or_else(|| self.folder.join("target/automata"))
    }

    /// Opens the times of earlier benchmarks that were taken under the same `conditions`. They are kept in
    /// the build folder, or in the user's cache folder if there is no crate here.
    pub fn history(&self, conditions: &str, listener: &mut dyn Listener) -> History {
        let folder = if self.folder.join("Cargo.toml").is_file() {
            Some(self.build_folder(listener))
        } else {
            ProjectDirs::from("", "", "automata").map(|folders| folders.cache_dir().into())
        };
        let BuildOptions { debug, features } = &self.build_options;
        let is_built = self.player_crate.is_some();
        History::open(folder, format!("{conditions} {is_built} {debug} {features:?}"))
    }

    /// Returns the path at which the user's input for a puzzle is, or should be saved.
    pub fn input_file(&self, puzzle: &Puzzle) -> PathBuf {
        self.input_dir.join(puzzle.calendar.file())
    }

    /// Finds the user's input for a puzzle, or else a sample.
    pub fn find_input(&self, puzzle: &Puzzle) -> Found {
        let found = input::find(&puzzle.calendar, puzzle.spec(), &self.input_dir);
        // Only our checkout has links for `cargo aoc`.
        Found { misplaced: found.misplaced.filter(|_| self.year().is_none()), ..found }
    }

    pub(super) fn sample_file(&self, puzzle: &Puzzle) -> PathBuf {
        self.input_dir.join(puzzle.calendar.sample_file())
    }

    pub fn store(&self) -> Store {
        let calendar = self.player_crate.as_ref().and_then(PlayerCrate::calendar);
        let registry = Registry { calendar: calendar.unwrap_or(REGISTRY.calendar), ..REGISTRY };
        Store::in_folder(&self.input_dir, registry)
    }

    /// Returns all of the project's files that any command may read.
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

/// Returns the current folder or the nearest above it that has a `Cargo.toml`. The other packages of our
/// checkout count as parts of it.
pub fn crate_around() -> Option<PathBuf> {
    let mut packages = here_and_above().filter(|folder| folder.join("Cargo.toml").is_file());
    let nearest = packages.next()?;
    let real = |folder: &Path| dunce::canonicalize(folder.join(".")).unwrap_or_default();
    let is_its_checkout = |folder: &PathBuf| {
        let is_a_member = |members: &&str| real(&nearest).starts_with(real(folder).join(members));
        folder.join(CALENDAR_FILE).is_file() && ["cli", "crates"].iter().any(is_a_member)
    };
    Some(packages.find(is_its_checkout).unwrap_or(nearest))
}

/// Returns the year of the cargo-aoc crate that we are in, unless that is our own checkout.
pub fn year_of_crate_around() -> Option<u16> {
    let folder = crate_around().filter(|folder| !folder.join("input/0").is_dir())?;
    PlayerCrate::open(&folder).ok()?.year()
}
