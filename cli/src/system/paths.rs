//! Paths as text, and whether anything is there.

use std::{
    fs,
    io::ErrorKind,
    path::{Component, Path, PathBuf},
};

pub use advent_automata::harness::input::{path_text, shown};

/// A file that cannot be read is an error, not an absence.
pub fn exists(path: &Path) -> bool {
    let found = path.symlink_metadata().map_err(|error| error.kind());
    !matches!(found, Err(ErrorKind::NotFound | ErrorKind::NotADirectory))
}

/// Whether both exist, and are one once their links are followed.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}

/// Returns where the full `path` would be if `top` were the top of the file system.
pub fn below(top: &Path, path: &Path) -> PathBuf {
    let names = path.components().filter(|component| matches!(component, Component::Normal(_)));
    top.join(names.collect::<PathBuf>())
}
