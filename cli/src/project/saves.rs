//! Noticing that the player has saved a file.
//!
//! So few files matter that we simply poll their times and lengths. That works on any file system, through
//! links, and for a file whose folder is not there yet.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::{Duration, SystemTime},
};

use anyhow::{Context, Result};

use super::{cargo::sources, examples, player_crate::PlayerCrate, root::Project};
use crate::{
    model::{Listener, Puzzle},
    system::interrupt,
};

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// The time within which an editor finishes all the steps of one save.
const ONE_SAVE: Duration = Duration::from_millis(30);

/// A watch on the player's files. Until it is dropped, a save cancels the work that is under way.
pub struct Saves {
    /// The thread that polls the files, and a sender. The thread ends when the sender is dropped.
    watcher: Option<(Sender<()>, JoinHandle<()>)>,
}

/// A file's time and length, if it is there.
type Stamp = Option<(SystemTime, u64)>;

struct Watched {
    stamps: HashMap<PathBuf, Stamp>,
    /// The file in which each build lists what it has read, and its stamp.
    list: (PathBuf, Stamp),
    since: SystemTime,
}

impl Saves {
    /// Watches what a build of the crate reads, and the puzzle's input and examples.
    pub fn watch(
        project: &Project,
        player_crate: &PlayerCrate,
        puzzle: &Puzzle,
        listener: &mut dyn Listener,
    ) -> Result<Self> {
        let list = sources::list_in(&project.build_folder(listener));
        let mut files = player_crate.files();
        // Cargo changes this one itself.
        files.retain(|file| !file.ends_with("Cargo.lock"));
        files.extend(sources::listed_in(&list));
        files.extend([project.input_file(puzzle), project.sample_file(puzzle)]);
        files.extend(examples::files_in(&project.folder));

        let stamped = |file: PathBuf| {
            let stamp = stamp_of(&file);
            (file, stamp)
        };
        let since = SystemTime::now();
        let mut watched = Watched {
            stamps: files.into_iter().map(stamped).collect(),
            list: stamped(list),
            since,
        };
        let (sender, receiver) = mpsc::channel();
        let look = move || {
            while receiver.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
                if watched.has_changed() {
                    interrupt::set_work_cancelled(true);
                }
            }
        };
        let thread =
            thread::Builder::new().spawn(look).context("cannot watch the crate for saves")?;
        Ok(Self { watcher: Some((sender, thread)) })
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.watcher.take() {
            drop(sender);
            let _ = thread.join();
        }
        if interrupt::is_work_cancelled() {
            thread::sleep(ONE_SAVE);
        }
        interrupt::set_work_cancelled(false);
    }
}

impl Watched {
    fn has_changed(&mut self) -> bool {
        let (list, seen) = &mut self.list;
        let now = stamp_of(list);
        if std::mem::replace(seen, now) != now {
            for file in sources::listed_in(list) {
                // A file that is newer than this pass may have been saved after the build had read it, so it
                // counts as changed.
                let stamp = stamp_of(&file).filter(|(time, _)| *time < self.since);
                self.stamps.entry(file).or_insert(stamp);
            }
        }
        self.stamps.iter().any(|(file, stamp)| stamp_of(file) != *stamp)
    }
}

fn stamp_of(file: &Path) -> Stamp {
    let metadata = fs::metadata(file).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
