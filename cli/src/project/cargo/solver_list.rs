//! Which solvers a built library has. Its macros write that to `target/aoc/completed.json`.
//!
//! But the macros write the same file for every build, with any features, and under an editor they empty it.
//! So we trust the file only when our own build has just written it, and we keep a copy for that library.

use std::{
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::Result;
use days::Registration;
use serde_json::{Value, json};

use crate::system::files;

pub struct SolverList {
    /// Where our copy is kept.
    path: PathBuf,
    /// The path and the time of the library that the list belongs to, which tell it from any other build.
    stamp: Option<String>,
    pub solvers: Option<Vec<Registration>>,
}

impl SolverList {
    pub fn load(path: PathBuf) -> Self {
        let kept = read_json(&path).unwrap_or_default();
        Self { path, stamp: text(&kept["stamp"]), solvers: solvers_in(&kept) }
    }

    pub fn belongs_to(&self, library: &Path) -> bool {
        self.stamp == Some(stamp_of(library))
    }

    /// Reads the list that the macros have written since `start`, and saves our copy. If an editor has spoilt
    /// that list, it uses the solvers in the source that have no `#[cfg]`.
    pub fn update(
        &mut self,
        crate_folder: &Path,
        library: &Path,
        start: SystemTime,
        in_source: &[Registration],
    ) -> Result<()> {
        let theirs = crate_folder.join("target/aoc/completed.json");
        let is_new =
            theirs.metadata().and_then(|file| file.modified()).is_ok_and(|time| time >= start);
        let written =
            read_json(&theirs).as_ref().and_then(solvers_in).filter(|solvers| !solvers.is_empty());
        let solvers = match written {
            // No macro has run, as happens if all of them are behind a feature that is off.
            _ if !is_new => Vec::new(),
            Some(solvers) => solvers,
            None => in_source
                .iter()
                .filter(|solver| solver.cfg.is_empty())
                .map(Registration::identity)
                .collect(),
        };
        let entry = |solver: &Registration| json!({"day": solver.day, "part": solver.part, "name": solver.name});
        let kept = json!({"stamp": stamp_of(library), "parts": solvers.iter().map(entry).collect::<Value>()});
        files::write(&self.path, kept.to_string().as_bytes())?;
        self.stamp = Some(stamp_of(library));
        self.solvers = Some(solvers);
        Ok(())
    }
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(String::from)
}

fn stamp_of(library: &Path) -> String {
    format!("{} {:?}", library.display(), library.metadata().and_then(|file| file.modified()).ok())
}

fn read_json(path: &Path) -> Option<Value> {
    fs::read_to_string(path).ok()?.parse().ok()
}

fn solvers_in(list: &Value) -> Option<Vec<Registration>> {
    let number = |value: &Value| value.as_u64()?.try_into().ok();
    let solver = |entry: &Value| {
        Some(Registration::new(
            number(&entry["day"])?,
            number(&entry["part"])?,
            text(&entry["name"]),
        ))
    };
    list["parts"].as_array()?.iter().map(solver).collect()
}
