//! Starting a crate, or a day in one. Files are only made or added to.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use super::{
    attributes::Library,
    examples,
    player_crate::{PlayerCrate, aoc_lib},
};
use crate::{
    model::{Day, Puzzle},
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
struct Change {
    path: PathBuf,
    text: String,
}

/// Makes a crate without any days, and returns whether there was none.
pub fn create_crate(folder: &Path, year: u16) -> Result<bool> {
    if ["Cargo.toml", "src"].iter().any(|name| exists(&folder.join(name))) {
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
    Ok(true)
}

/// Adds what the day lacks of its file, its `mod` line and an example. Returns the files written.
pub fn add_day(player_crate: &PlayerCrate, day: &Day) -> Result<Vec<PathBuf>> {
    let mut changes = Vec::new();
    if day.solvers.is_empty() {
        changes.extend(module_changes(&player_crate.root, &day.puzzle)?);
    }
    changes.extend(example_change(&player_crate.folder, &day.puzzle)?);

    // No file takes its place before all have been written out.
    let mut drafts = Vec::new();
    for change in &changes {
        drafts.push(Draft::new(&change.path)?.fill(change.text.as_bytes())?);
    }
    drafts.into_iter().try_for_each(Draft::commit)?;
    Ok(changes.into_iter().map(|change| change.path).collect())
}

fn module_changes(root: &Path, puzzle: &Puzzle) -> Result<Vec<Change>> {
    let day = puzzle.calendar.day;
    let places =
        [format!("day{day}.rs"), format!("day{day}/mod.rs")].map(|name| root.with_file_name(name));
    let mut changes = Vec::new();
    if !places.iter().any(|place| exists(place)) {
        let mut text = DAY.to_owned();
        text.extend(puzzle.parts.iter().map(|part| PART.replace("$PART", &part.to_string())));
        changes
            .push(Change { path: places[0].clone(), text: text.replace("$DAY", &day.to_string()) });
    }
    if !Library::read(root).files.iter().any(|file| places.contains(file)) {
        changes.push(Change { path: root.into(), text: with_module(&read(root)?, day)? });
    }
    Ok(changes)
}

fn example_change(folder: &Path, puzzle: &Puzzle) -> Result<Option<Change>> {
    if examples::in_folder(folder)?.iter().any(|example| example.is_of(puzzle)) {
        return Ok(None);
    }
    let path = folder.join(examples::FILE);
    let old = if exists(&path) { read(&path)? } else { String::new() };
    let gap = match old.chars().last() {
        None => "",
        Some('\n') => "\n",
        Some(_) => "\n\n",
    };
    let stub = format!("{gap}{}", EXAMPLE.replace("$DAY", &puzzle.calendar.day.to_string()));
    let text = format!("{old}{}", with_line_ends_of(&old, &stub));
    Ok(Some(Change { path, text }))
}

/// The macro must come after the day. Its line goes below the other `mod` lines, if there are any.
fn with_module(source: &str, day: u8) -> Result<String> {
    let macro_start =
        aoc_lib().find(source).context("`aoc_lib!` has gone from the library")?.start();
    let modules = pattern(r"(?m)^(pub )?mod (\w+);.*\n");
    let is_taken = modules.captures_iter(source).any(|found| found[2] == format!("day{day}"));
    ensure!(
        !is_taken,
        "the library has a module `day{day}` in another place, so nothing is changed"
    );
    let (at, gap) = match modules.find_iter(&source[..macro_start]).last() {
        Some(last_module) => (last_module.end(), ""),
        None => (macro_start, "\n"),
    };
    let line = with_line_ends_of(source, &format!("mod day{day};\n{gap}"));
    Ok([&source[..at], &line, &source[at..]].concat())
}

fn with_line_ends_of(file: &str, text: &str) -> String {
    text.replace('\n', if file.contains("\r\n") { "\r\n" } else { "\n" })
}

fn read(path: &Path) -> Result<String> {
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
        ] {
            let added = with_module(&format!("{before}{after}"), 7).unwrap();
            assert_eq!(added, format!("{before}mod day7;\n\n{after}"));
        }
        let added = with_module("pub mod day1;\r\n\r\naoc_lib! { year = 2022 }\r\n", 2).unwrap();
        assert_eq!(added, "pub mod day1;\r\nmod day2;\r\n\r\naoc_lib! { year = 2022 }\r\n");
    }
}
