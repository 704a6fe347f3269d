//! Noticing that the player has saved a file.
//!
//! Folders are watched and not files, since many editors save by renaming a new file over the old.

use std::{
    path::{self, Path, PathBuf},
    thread,
    time::Duration,
};

use anyhow::{Context, Result};
use itertools::Itertools;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::{cargo, player_crate::PlayerCrate, root::Project};
use crate::{model::Listener, system::interrupt};

/// An editor's save is several steps, and all are over within this time.
const ONE_SAVE: Duration = Duration::from_millis(30);

/// While this lives, a save cancels the work that is under way.
pub struct Saves {
    watcher: Option<RecommendedWatcher>,
}

/// The folders with the Rust code of a crate and of its helpers.
pub fn source_folders(player_crate: &PlayerCrate, listener: &mut dyn Listener) -> Vec<PathBuf> {
    let helpers = cargo::helper_folders(&player_crate.folder, listener);
    let own = player_crate.root.parent().map(Path::to_owned);
    helpers.iter().map(|helper| helper.join("src")).chain(own).collect()
}

impl Saves {
    /// Watches all Rust code in `source_folders`, and the project's other files.
    pub fn watch(project: &Project, source_folders: &[PathBuf]) -> Result<Self> {
        let sources: Vec<PathBuf> =
            source_folders.iter().filter_map(|folder| real(folder)).collect();
        // These two change by our own doing.
        let is_ours =
            |file: &PathBuf| *file == project.store().path || file.ends_with("Cargo.lock");
        let files: Vec<PathBuf> = project
            .files()
            .iter()
            .filter(|file| !is_ours(file))
            .filter_map(|file| in_real_folder(file))
            .collect();
        let others: Vec<PathBuf> =
            files.iter().filter_map(|file| file.parent().map(Path::to_owned)).unique().collect();

        let target = real(&project.folder).unwrap_or_default().join("target");
        let matters = move |path: &PathBuf| {
            files.contains(path) || (is_rust(path) && !path.starts_with(&target))
        };
        let on_event = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(&matters))
            {
                interrupt::set_work_cancelled(true);
            }
        };
        let start = || {
            let mut watcher = notify::recommended_watcher(on_event)?;
            for folder in others
                .iter()
                .filter(|folder| !sources.iter().any(|source| folder.starts_with(source)))
            {
                watcher.watch(folder, RecursiveMode::NonRecursive)?;
            }
            for folder in &sources {
                watcher.watch(folder, RecursiveMode::Recursive)?;
            }
            notify::Result::Ok(Self { watcher: Some(watcher) })
        };
        start().context("cannot watch the crate for saves")
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        self.watcher = None;
        if interrupt::is_work_cancelled() {
            thread::sleep(ONE_SAVE);
        }
        interrupt::set_work_cancelled(false);
    }
}

/// Editors keep hidden files of their own beside the real one.
fn is_rust(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
    path.extension() == Some("rs".as_ref()) && !is_hidden
}

/// The system reports paths without links.
fn real(folder: &Path) -> Option<PathBuf> {
    dunce::canonicalize(folder.join(".")).ok()
}

/// The file itself need not exist yet.
fn in_real_folder(file: &Path) -> Option<PathBuf> {
    let file = path::absolute(file).ok()?;
    Some(real(file.parent()?)?.join(file.file_name()?))
}
