//! Paths as text, and whether anything is there.

use std::{
    fs,
    io::ErrorKind,
    path::{MAIN_SEPARATOR, Path},
};

use advent_automata::harness::printable;

/// A path with `/` between its parts on every system.
pub fn path_text(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// A path that is safe to print.
pub fn shown(path: &Path) -> String {
    printable(&path_text(path))
}

/// A file that cannot be read is an error, not an absence.
pub fn exists(path: &Path) -> bool {
    let found = path.symlink_metadata().map_err(|error| error.kind());
    !matches!(found, Err(ErrorKind::NotFound | ErrorKind::NotADirectory))
}

/// Whether both exist, and are one once their links are followed.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}
