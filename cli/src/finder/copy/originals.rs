//! The real files that a copy was made from: whether one has changed, and what it held before.
//!
//! Nothing is ever put back, since a change may be the user's own edit. The earlier contents are kept
//! in a folder of their own instead.

use std::{
    collections::{BTreeMap, HashSet, VecDeque},
    fs::{self, DirEntry, Metadata},
    io,
    path::{Path, PathBuf},
    thread,
    time::{Duration, SystemTime},
};

use itertools::Itertools;

use super::{
    folders::{holds_packages, is_cache, is_in_home, is_shared},
    inventory::{Entry, Inventory, LARGEST_FILE, MOST_BYTES, MOST_ENTRIES},
    work_folder,
};
use crate::system::{paths::below, pipeline};

/// The usual tick of a file system's clock. All writes within one tick get the same time, and on some file
/// systems a tick lasts up to two seconds.
const USUAL_TICK: Duration = Duration::from_millis(12);
const COARSE_TICK: Duration = Duration::from_secs(2);

/// The size in bytes of the largest file that is watched merely because it lies beside a loose program.
const LARGEST_LOOSE_FILE: u64 = 1 << 20;

pub struct Originals {
    /// The files and folders that are watched. See `watched_in` for what that covers in a folder.
    roots: Vec<PathBuf>,
    remembered: BTreeMap<PathBuf, Original>,
}

struct Original {
    stamp: Stamp,
    /// The file's bytes, or `None` if it is too large or cannot be read.
    contents: Option<Vec<u8>>,
}

/// The metadata by which we notice a write to a file.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    modified: Option<SystemTime>,
    length: u64,
    /// The time of the last change (`ctime`). Unlike `modified`, no program can set it.
    #[cfg(unix)]
    changed: (i64, i64),
}

/// A file that was written, made or removed.
pub struct Change {
    pub file: PathBuf,
    /// The path at which we have saved the file's earlier contents, if it had any and they are gone.
    pub kept: io::Result<Option<PathBuf>>,
}

impl Originals {
    pub fn of(inventory: &Inventory) -> Self {
        let linked = inventory.entries.iter().filter_map(|(path, entry)| match entry {
            Entry::Link(target) => Some(target),
            Entry::TooLarge => Some(path),
            _ => None,
        });
        let roots = inventory.roots.iter().chain(linked).chain(inventory.loose_in());
        let roots = roots.flat_map(dunce::canonicalize);
        let roots = roots.filter(|root| !root.ancestors().any(holds_packages));
        Self { roots: roots.unique().collect(), remembered: BTreeMap::new() }
    }

    /// Records the files as they are now. Only those that have changed are read again.
    pub fn remember(&mut self) {
        let mut earlier = std::mem::take(&mut self.remembered);
        let mut bytes_left = MOST_BYTES;
        for (file, stamp) in self.stamps() {
            let fits = stamp.length <= LARGEST_FILE.min(bytes_left);
            bytes_left -= if fits { stamp.length } else { 0 };
            let original = earlier.remove(&file).filter(|original| original.stamp == stamp);
            let original = original.unwrap_or_else(|| {
                stamp.wait_for_next_tick();
                Original { stamp, contents: fits.then(|| fs::read(&file).ok()).flatten() }
            });
            self.remembered.insert(file, original);
        }
    }

    /// Returns what has changed since `remember`, and saves the contents that would otherwise be lost.
    /// The files with such contents come first.
    pub fn changes(&self) -> Vec<Change> {
        let stamps: BTreeMap<PathBuf, Stamp> = self.stamps().into_iter().collect();
        let has_changed = |file: &&PathBuf| {
            stamps.get(*file) != self.remembered.get(*file).map(|original| &original.stamp)
        };
        let files = self.remembered.keys().merge(stamps.keys()).dedup().filter(has_changed);
        let mut folder = None;
        files
            .filter(|file| !pipeline::writes_to(file))
            .map(|file| Change { file: file.clone(), kept: self.keep(file, &mut folder) })
            .sorted_by_key(|change| matches!(change.kept, Ok(None)))
            .collect()
    }

    fn keep(&self, file: &Path, folder: &mut Option<PathBuf>) -> io::Result<Option<PathBuf>> {
        let Some(original) = self.remembered.get(file) else { return Ok(None) };
        let contents = original.contents.as_ref().ok_or(io::ErrorKind::FileTooLarge)?;
        if fs::read(file).is_ok_and(|now| now == *contents) {
            return Ok(None);
        }
        let folder = match folder {
            Some(folder) => folder,
            None => folder.insert(work_folder::private_folder("automata-kept-")?.keep()),
        };
        let kept = below(folder, file);
        fs::create_dir_all(kept.with_file_name(""))?;
        fs::write(&kept, contents)?;
        Ok(Some(kept))
    }

    /// Lists the watched files with their stamps, root by root, and within each root the shallowest first.
    fn stamps(&self) -> Vec<(PathBuf, Stamp)> {
        let mut stamps = Vec::new();
        let mut seen: HashSet<PathBuf> = HashSet::new();
        for root in &self.roots {
            let mut unvisited = VecDeque::from([root.clone()]);
            while let Some(path) = unvisited.pop_front() {
                if is_a_tools_own(&path) || !seen.insert(path.clone()) {
                    continue;
                }
                match path.symlink_metadata() {
                    Ok(file) if file.is_file() => stamps.push((path, Stamp::of(&file))),
                    Ok(folder) if folder.is_dir() && seen.len() < 2 * MOST_ENTRIES => {
                        unvisited.extend(watched_in(&path));
                    }
                    _ => {}
                }
            }
        }
        stamps
    }
}

/// Returns the paths in a folder that are watched. A program that lies loose in a folder such as `Desktop`
/// keeps its input and its results beside it, so there we watch the small, visible files. In `/tmp` other
/// programs change those all the time.
fn watched_in(folder: &Path) -> Vec<PathBuf> {
    let is_shared = is_shared(folder);
    if is_cache(folder) || holds_packages(folder) || (is_shared && !is_in_home(folder)) {
        return Vec::new();
    }
    let is_a_loose_file = |entry: &DirEntry| {
        let is_small = |file: Metadata| file.is_file() && file.len() <= LARGEST_LOOSE_FILE;
        !entry.file_name().to_string_lossy().starts_with('.')
            && entry.metadata().is_ok_and(is_small)
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let watched = entries.filter(|entry| !is_shared || is_a_loose_file(entry));
    watched.map(|entry| entry.path()).sorted().collect()
}

/// Whether git, an editor or we ourselves change this path at any time.
fn is_a_tools_own(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    [".git", ".idea", ".DS_Store"].contains(&&*name)
        || name.starts_with(work_folder::PREFIX)
        || (name.starts_with('.') && name.ends_with(".swp"))
}

impl Stamp {
    fn of(file: &Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Self {
            modified: file.modified().ok(),
            length: file.len(),
            #[cfg(unix)]
            changed: (file.ctime(), file.ctime_nsec()),
        }
    }

    /// Waits until another write would give the file another time.
    fn wait_for_next_tick(self) {
        let Some(time) = self.modified else { return };
        let since_1970 = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let tick = if since_1970.subsec_nanos() == 0 { COARSE_TICK } else { USUAL_TICK };
        thread::sleep(time.elapsed().map_or(Duration::ZERO, |age| tick.saturating_sub(age)));
    }
}
