//! Starting a crate, or a day in one. Files are only made or added to.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use days::Library;

use super::{
    cargo, examples,
    player_crate::{PlayerCrate, aoc_lib, without_block_comments},
};
use crate::{
    model::{Day, Listener, Puzzle},
    system::{
        files::{self, Draft},
        paths::{exists, shown},
        pattern,
    },
};

const MANIFEST: &str = include_str!("templates/Cargo.toml.in");
const LIBRARY: &str = include_str!("templates/lib.rs.in");
const DAY: &str = include_str!("templates/day.rs.in");
const PART: &str = include_str!("templates/part.rs.in");
const EXAMPLE: &str = include_str!("templates/example.toml.in");

/// The new text of a file.
pub(super) struct Change {
    pub path: PathBuf,
    pub text: String,
}

/// Takes the lock for adding to the crate in `folder`, so that one command does not undo another's edit. A
/// folder that holds something other than a cargo-aoc crate is refused, and left as it is.
pub fn take_turn(folder: &Path, listener: &mut dyn Listener) -> Result<File> {
    // Another command may be half way through making the crate, but it makes this file first.
    let lock = folder.join("target/automata/new.lock");
    if has_crate_files(folder) && !exists(&lock) {
        PlayerCrate::open(folder)?;
    }
    cargo::lock_in_target(&folder.join("target/automata"), "new.lock", listener)
}

fn has_crate_files(folder: &Path) -> bool {
    ["Cargo.toml", "src"].iter().any(|name| exists(&folder.join(name)))
}

/// Makes a crate without any days, unless the folder has one already. Returns whether it made one.
pub fn create_crate(folder: &Path, year: u16, listener: &mut dyn Listener) -> Result<bool> {
    if has_crate_files(folder) {
        return Ok(false);
    }
    let ignore = if exists(&folder.join(".gitignore")) {
        ("input/.gitignore", "*\n")
    } else {
        (".gitignore", "/target/\n# The site asks players not to publish their inputs.\n/input/\n")
    };
    for (name, text) in [ignore, ("src/lib.rs", LIBRARY), ("Cargo.toml", MANIFEST)] {
        if !exists(&folder.join(name)) {
            files::write(&folder.join(name), text.replace("$YEAR", &year.to_string()).as_bytes())?;
        }
    }
    if cargo::is_shut_out_of_workspace(folder, listener) {
        let manifest = folder.join("Cargo.toml");
        let own_workspace = "\n# This keeps the crate out of the workspace around it.\n\
             [workspace]\nexclude = [\"target\"]  # `cargo aoc` generates its crates there.\n";
        files::write(&manifest, (read(&manifest)? + own_workspace).as_bytes())?;
    }
    Ok(true)
}

/// Adds whichever of these the day lacks: its file, its `mod` line and an example. Returns the files written.
pub fn add_day(player_crate: &PlayerCrate, day: &Day) -> Result<Vec<PathBuf>> {
    let mut changes = Vec::new();
    if day.solvers.is_empty() {
        changes.extend(module_changes(&player_crate.root, &day.puzzle)?);
    }
    changes.extend(example_change(&player_crate.folder, &day.puzzle)?);
    apply(changes)
}

/// Writes the changed files, and returns their paths. No file is replaced before all have been written out as
/// drafts.
pub(super) fn apply(changes: Vec<Change>) -> Result<Vec<PathBuf>> {
    let mut drafts = Vec::new();
    for change in &changes {
        drafts.push(Draft::new(&change.path)?.fill(change.text.as_bytes())?);
    }
    drafts.into_iter().try_for_each(Draft::commit)?;
    Ok(changes.into_iter().map(|change| change.path).collect())
}

fn module_changes(root: &Path, puzzle: &Puzzle) -> Result<Vec<Change>> {
    let day = puzzle.calendar.day;
    let source = read(root)?;
    let module = module_name(root, &source, day);
    let places =
        [format!("{module}.rs"), format!("{module}/mod.rs")].map(|name| root.with_file_name(name));
    let mut changes = Vec::new();
    if !places.iter().any(|place| exists(place)) {
        changes.push(Change { path: places[0].clone(), text: stubs_for(puzzle)? });
    }
    if !Library::read(root).files.iter().any(|file| places.contains(file)) {
        changes.push(Change { path: root.into(), text: with_module(&source, &module)? });
    }
    Ok(changes)
}

/// Returns the text of a new day's file, with a stub for each part.
pub(super) fn stubs_for(puzzle: &Puzzle) -> Result<String> {
    let mut text = DAY.replace("$LINK", &puzzle.date()?.link());
    text.extend(puzzle.parts.iter().map(|part| PART.replace("$PART", &part.to_string())));
    Ok(text.replace("$DAY", &puzzle.calendar.day.to_string()))
}

pub(super) fn example_change(folder: &Path, puzzle: &Puzzle) -> Result<Option<Change>> {
    if examples::in_folder(folder)?.iter().any(|example| example.is_of(puzzle)) {
        return Ok(None);
    }
    let text = with_entry(&examples::text_in(folder)?, &blank_example(puzzle.calendar.day));
    Ok(Some(Change { path: folder.join(examples::FILE), text }))
}

pub(super) fn blank_example(day: u8) -> String {
    EXAMPLE.replace("$DAY", &day.to_string())
}

/// Returns `file`, the text of `examples.toml`, with one more entry at its end.
pub(super) fn with_entry(file: &str, entry: &str) -> String {
    let gap = match file.chars().last() {
        None => "",
        Some('\n') => "\n",
        Some(_) => "\n\n",
    };
    format!("{file}{}", with_line_ends_of(file, &format!("{gap}{entry}")))
}

/// Returns the name for a day's module: the one that its file has already, or else one like those of the
/// other days, such as `day08`.
fn module_name(root: &Path, source: &str, day: u8) -> String {
    let declared = pattern(r"\bmod (day_?|d)(\d\d?);");
    let source = without_block_comments(source);
    let prefix =
        declared.captures_iter(&source).last().map_or("day".into(), |found| found[1].to_owned());
    let is_padded = declared.captures_iter(&source).any(|found| found[2].starts_with('0'));
    let [plain, padded] = [format!("{prefix}{day}"), format!("{prefix}{day:02}")];
    let has_file = |name: &str| {
        [format!("{name}.rs"), format!("{name}/mod.rs")]
            .iter()
            .any(|file| exists(&root.with_file_name(file)))
    };
    if has_file(&padded) || (is_padded && !has_file(&plain)) { padded } else { plain }
}

/// Returns the library's source with a `mod` line for `module`. The line goes above `aoc_lib!`, which must
/// come after every day, and below the other `mod` lines if there are any.
fn with_module(source: &str, module: &str) -> Result<String> {
    let code = without_block_comments(source);
    let macro_start =
        aoc_lib().find(&code).context("`aoc_lib!` has gone from the library")?.start();
    let modules = pattern(r"(?m)^(pub )?mod (\w+);.*\n");
    ensure!(
        modules.captures_iter(&code).all(|found| found[2] != *module),
        "the library has a module `{module}` in another place, so nothing is changed"
    );
    let (at, gap) = match modules.find_iter(&code[..macro_start]).last() {
        Some(last_module) => (last_module.end(), ""),
        None => (macro_start, "\n"),
    };
    let line = with_line_ends_of(source, &format!("mod {module};\n{gap}"));
    Ok([&source[..at], &line, &source[at..]].concat())
}

pub(super) fn with_line_ends_of(file: &str, text: &str) -> String {
    text.replace('\n', if file.contains("\r\n") { "\r\n" } else { "\n" })
}

pub(super) fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot add to {}", shown(path)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_is_declared_before_the_macro_and_its_attributes() {
        for (before, after) in [
            ("//! Docs\n", "// Last.\n#[cfg(x)]\na::aoc_lib! { year = 2022 }\nmod late;\n"),
            ("#[macro_use]\nextern crate x;\n// aoc_lib!{ year = 1 }\n\n", "aoc_lib!(year=2022);"),
            ("\u{FEFF}", "aoc_lib!(year=2022);"),
            ("", "/*\nmod day1; /* é */\naoc_lib!{ year = 1 }\n*/ aoc_lib!(year=2022);"),
        ] {
            let added = with_module(&format!("{before}{after}"), "day7").unwrap();
            assert_eq!(added, format!("{before}mod day7;\n\n{after}"));
        }
        let added =
            with_module("pub mod day1;\r\n\r\naoc_lib! { year = 2022 }\r\n", "day2").unwrap();
        assert_eq!(added, "pub mod day1;\r\nmod day2;\r\n\r\naoc_lib! { year = 2022 }\r\n");
    }
}
