//! The options that all commands take.

use std::{num::NonZeroUsize, path::PathBuf};

use advent_automata::{Options, SimdLevel};
use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::{
    exec::Machine,
    model::{Listener, Notice},
    project::{BuildOptions, Project, checkout, crate_around, year_of_crate_around},
    report::Format,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Globals {
    /// Use the days of this cargo-aoc crate instead of our puzzles
    #[arg(long = "crate", global = true, value_name = "DIR")]
    crate_dir: Option<PathBuf>,
    /// Build your crate unoptimised, with debug assertions and with lines in backtraces
    #[arg(long, global = true)]
    debug: bool,
    /// Build your crate with these features too
    #[arg(long, short = 'F', global = true, value_name = "FEATURES")]
    features: Vec<String>,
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
    /// Returns the folder that `--crate` names, or else, under `cargo automata`, that of the crate we are in.
    pub(super) fn crate_dir(&self) -> Option<PathBuf> {
        match &self.crate_dir {
            Some(named) => Some(named.clone()),
            None if self.under_cargo => crate_around(),
            None => None,
        }
    }

    pub(super) fn project(&self, listener: &mut dyn Listener) -> Result<Project> {
        match self.crate_dir() {
            // We are in no crate. Opening the current folder as one fails, with an error that says why.
            None if self.under_cargo => self.project_in(Some(PathBuf::new()), listener),
            None => {
                if let Some(year) = year_of_crate_around() {
                    listener.notice(Notice::Note(format!(
                        "`automata` is for our three puzzles; for the days of this {year} crate, type `cargo automata`"
                    )));
                }
                let project = self.project_in(None, listener)?;
                if let Some(warning) = checkout::warning_about_own_solvers(&project.folder) {
                    listener.notice(warning);
                }
                Ok(project)
            }
            crate_dir => self.project_in(crate_dir, listener),
        }
    }

    pub(super) fn project_in(
        &self,
        crate_dir: Option<PathBuf>,
        listener: &mut dyn Listener,
    ) -> Result<Project> {
        ensure!(
            crate_dir.is_some() || (!self.debug && self.features.is_empty()),
            "--debug and --features apply only to a crate of your own\nhelp: use `cargo automata`, or --crate DIR"
        );
        let features = self
            .features
            .iter()
            .flat_map(|list| list.split([',', ' ']))
            .filter(|name| !name.is_empty());
        let options =
            BuildOptions { debug: self.debug, features: features.map(String::from).collect() };
        Project::open(crate_dir, self.input_dir.as_deref(), options, listener)
    }

    pub(super) fn machine(&self) -> Machine {
        Machine {
            simd: self.simd.unwrap_or_else(SimdLevel::best),
            threads: self.threads.map_or(0, usize::from),
        }
    }

    pub(super) fn options(&self) -> Options<'static> {
        self.machine().options()
    }

    pub(super) fn format(&self, json: bool) -> Format {
        if json { Format::Json(self.machine().simd) } else { Format::Table }
    }
}

fn simd_level(name: &str) -> Result<SimdLevel, String> {
    SimdLevel::named(name).ok_or_else(|| {
        format!("this CPU has {}", SimdLevel::available().map(SimdLevel::name).join(", "))
    })
}
