//! Paths as text, and whether anything is there.

use std::{
    fs,
    path::{Component, Path, PathBuf},
};

pub use harness::{
    input::exists,
    text::{path_text, shown},
};

/// Whether both exist, and are one once their links are followed.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}

/// Returns where the full `path` would be if `top` were the top of the file system.
pub fn below(top: &Path, path: &Path) -> PathBuf {
    let names = path.components().filter(|component| matches!(component, Component::Normal(_)));
    top.join(names.collect::<PathBuf>())
}
