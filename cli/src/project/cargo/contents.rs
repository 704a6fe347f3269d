//! Hashes of the files that the last build read, by which we find the changes that cargo would miss.
//!
//! Cargo compiles a package again only if one of its files is newer than the last build. After
//! `mv day1.bak day1.rs` the file is older, and cargo would keep the code that is gone.

use std::{
    collections::BTreeMap,
    fs,
    hash::{DefaultHasher, Hasher},
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::system::files;

#[derive(Serialize, Deserialize)]
pub struct BuiltFrom {
    /// A hash of each file, taken before the build could read it. It is `None` if we learnt of the file only
    /// from the build, and it was saved meanwhile.
    hashes: BTreeMap<PathBuf, Option<u64>>,
    /// When the build ended. It is `None` while it runs, and stays so if we are killed.
    ended: Option<SystemTime>,
}

impl BuiltFrom {
    pub fn load(path: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(path).ok()?).ok()
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        files::write(path, &serde_json::to_vec(self)?)
    }

    /// Hashes the files that earlier builds have read, as they are now.
    pub fn now(earlier: Option<&Self>) -> Self {
        let files = earlier.iter().flat_map(|earlier| earlier.hashes.keys());
        let hashes = files.map(|file| (file.clone(), Some(hash_of(file)))).collect();
        Self { hashes, ended: None }
    }

    /// Returns the files whose contents have changed since the `earlier` build, but whose times are no newer.
    pub fn changed_unseen<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = &'a PathBuf> {
        let is_newer = |file: &Path| earlier.ended.is_some_and(|end| modified(file) > Some(end));
        let changed = self.hashes.iter().filter(|&(file, hash)| earlier.hashes[file] != *hash);
        changed.map(|(file, _)| file).filter(move |file| !is_newer(file))
    }

    /// Notes the end of a build that began at `start`, and adds the files that it was the first to read.
    pub fn finish(&mut self, start: SystemTime, read: Vec<PathBuf>) {
        self.ended = Some(SystemTime::now());
        for file in read {
            let was_saved_meanwhile = modified(&file) > Some(start);
            let hash = || (!was_saved_meanwhile).then(|| hash_of(&file));
            self.hashes.entry(file.clone()).or_insert_with(hash);
        }
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().and_then(|file| file.modified()).ok()
}

/// Hashes a file's contents. A file that is missing counts as empty.
fn hash_of(file: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(&fs::read(file).unwrap_or_default());
    hasher.finish()
}
