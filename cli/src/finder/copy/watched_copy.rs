//! Makes runs in the copy, and checks after each that the real project has not changed.
//!
//! A program can work out the path of its real folder in more ways than we could redirect, as in
//! `Path.home() / "aoc"`. So we watch the effect. Its first run in the copy is a *rehearsal* on the
//! user's own input, which can write only what the user's own runs write. After that run and every later
//! one we look at the real files, and the first change ends all runs in the copy.

use std::{
    collections::HashSet,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use itertools::Itertools;

use super::{
    inventory::Inventory,
    originals::{Change, Originals},
    private_copy::PrivateCopy,
};
use crate::{
    model::{Failure, Input, Listener, Notice},
    system::paths::shown,
};

/// The most changed files that a warning names. The rest are only counted.
const MOST_NAMED: usize = 5;

pub struct WatchedCopy {
    pub private: PrivateCopy,
    originals: Originals,
    here: PathBuf,
    /// Whether the program lies among unrelated files, which are watched too.
    is_loose: bool,
    /// The commands and solvers that have run in the copy.
    rehearsed: HashSet<String>,
    first_changed: Option<PathBuf>,
}

impl WatchedCopy {
    /// Copies the files of a program that runs in `here`, and whose command names the paths `named`.
    pub fn new(here: &Path, named: &[PathBuf]) -> io::Result<Self> {
        let inventory = Inventory::of(here, named);
        Ok(Self {
            private: PrivateCopy::new(here, &inventory)?,
            originals: Originals::of(&inventory),
            here: here.into(),
            is_loose: inventory.loose_in().next().is_some(),
            rehearsed: HashSet::new(),
            first_changed: None,
        })
    }

    /// Records that the solver or command called `name` has now run in the copy. If this is its first run
    /// there and `input` is not the user's own, returns the user's own input, which the caller must run first
    /// as the rehearsal. Later calls with the same `name` return `None`.
    pub fn take_rehearsal<'a>(
        &mut self,
        name: String,
        input: &Arc<Input>,
        own_input: Option<&'a Arc<Input>>,
    ) -> Option<&'a Arc<Input>> {
        let is_first_run = self.rehearsed.insert(name);
        own_input.filter(|own| is_first_run && *own != input)
    }

    /// Makes one run on `input`, and fails if a real file has changed during this run or an earlier one.
    pub fn watch<T>(
        &mut self,
        input: &Input,
        listener: &mut dyn Listener,
        run: impl FnOnce(&PrivateCopy, &mut dyn Listener) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        if let Some(file) = &self.first_changed {
            return Err(Failure::ProjectChanged(file.clone()));
        }
        self.originals.remember();
        let outcome = run(&self.private, listener);
        let changes = self.originals.changes();
        let Some(first) = changes.first() else { return outcome };
        listener.notice(Notice::Warning(self.warning(input, &changes)));
        let file = self.first_changed.insert(self.short(&first.file).into());
        Err(Failure::ProjectChanged(file.clone()))
    }

    fn warning(&self, input: &Input, changes: &[Change]) -> String {
        let line = |Change { file, kept }: &Change| {
            let file = shown(self.short(file));
            match kept {
                Ok(None) => format!("    {file}"),
                Ok(Some(kept)) => {
                    format!("    {file}, whose earlier contents are in {}", shown(kept))
                }
                Err(error) => format!("    {file}, whose earlier contents we cannot keep: {error}"),
            }
        };
        let mut lines = changes.iter().take(MOST_NAMED).map(line).collect_vec();
        if changes.len() > MOST_NAMED {
            lines.push(format!("    and {} more", changes.len() - MOST_NAMED));
        }
        let if_loose = "\nhelp: if another program made the change, give yours a folder of its own";
        format!(
            "your real project changed during a run on {} in our copy of it, so no more runs are made there:\n\
             {}\n\
             help: have the code write to a relative path; if the change was your own, run the command again{}",
            input.name.title(),
            lines.join("\n"),
            if self.is_loose { if_loose } else { "" }
        )
    }

    fn short<'a>(&self, file: &'a Path) -> &'a Path {
        file.strip_prefix(&self.here).unwrap_or(file)
    }
}
