//! The files that a crate's builds have read, or have failed to find. `play` watches them.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use anyhow::Result;
use days::Library;
use itertools::Itertools;
use regex_lite::Regex;

use super::{
    messages::{Messages, rendered},
    metadata::Metadata,
    package::write_if_changed,
};
use crate::system::pattern;

/// Returns the path of the list of source files in our build folder. The list has one file on each line.
pub fn list_in(ours: &Path) -> PathBuf {
    ours.join("sources.txt")
}

pub fn listed_in(list: &Path) -> Vec<PathBuf> {
    fs::read_to_string(list).unwrap_or_default().lines().map(PathBuf::from).collect()
}

/// Updates the list of source files after a build. A build that fails does not say what it has read, so then
/// we keep the old list and add the files that the errors name.
pub(super) fn update(ours: &Path, metadata: &Metadata, messages: &Messages) -> Result<()> {
    let list = list_in(ours);
    let dep_info = messages
        .executable()
        .and_then(|program| fs::read_to_string(program.with_extension("d")).ok());
    let mut files = dep_info.map_or_else(|| listed_in(&list), |text| in_dep_info(&text));
    for error in &messages.from_compiler {
        files.extend(named_in_error(rendered(error)).map(|file| metadata.folder.join(file)));
    }
    for helper in &metadata.helpers {
        files.push(helper.folder.join("Cargo.toml"));
        files.extend(Library::read(&helper.folder.join("src/lib.rs")).files);
    }
    files.extend(
        ["Cargo.toml", ".cargo/config.toml"].map(|name| metadata.workspace_folder.join(name)),
    );
    files.push(metadata.folder.join(".cargo/config.toml"));
    files.retain(|file| {
        !file.starts_with(ours) && !file.starts_with(metadata.folder.join("target"))
    });
    let text = files.iter().map(|file| file.to_string_lossy()).unique().join("\n");
    write_if_changed(&list, text.as_bytes()).map(drop)
}

/// Returns the paths in cargo's dep-info (`.d`) file. That is a rule for `make`: the program, a colon, and
/// then paths whose spaces are escaped.
fn in_dep_info(text: &str) -> Vec<PathBuf> {
    let (_, paths) = text.split_once(": ").unwrap_or_default();
    let paths = paths.trim_end().replace("\\ ", "\0");
    paths.split(' ').map(|path| path.replace('\0', " ").into()).collect()
}

/// Returns the files that a compile error says are missing, such as that of an `include_str!` or a `mod`.
fn named_in_error(error: &str) -> impl Iterator<Item = PathBuf> {
    static MISSING: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"couldn't read `(.+?)`|create file "(.+?)"|" or "(.+?)""#));
    MISSING.captures_iter(error).map(|found| {
        let (_, [name]) = found.extract();
        name.into()
    })
}
