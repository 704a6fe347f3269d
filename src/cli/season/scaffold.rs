//! Starting a crate, or a day in one. Files are only made or added to.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use super::{Season, aoc_lib};
use crate::{
    attributes::Library,
    examples, files,
    paths::{exists, shown},
    pattern::pattern,
    puzzle::Puzzle,
};

/// Makes a crate without any days, and returns whether there was none.
pub fn create(folder: &Path, year: u16) -> Result<bool> {
    if ["Cargo.toml", "src"].iter().any(|name| exists(&folder.join(name))) {
        return Ok(false);
    }
    let ignore = if exists(&folder.join(".gitignore")) {
        ("input/.gitignore", "*\n")
    } else {
        (".gitignore", "/target/\n# The site asks players not to publish their inputs.\n/input/\n")
    };
    let (manifest, root) =
        (include_str!("templates/Cargo.toml.in"), include_str!("templates/lib.rs.in"));
    for (name, text) in [ignore, ("src/lib.rs", root), ("Cargo.toml", manifest)] {
        if !exists(&folder.join(name)) {
            files::write(&folder.join(name), text.replace("$YEAR", &year.to_string()).as_bytes())?;
        }
    }
    Ok(true)
}

impl Season {
    /// Adds what the day lacks of its file, its `mod` line and an example. Returns the files written.
    pub fn add(&self, puzzle: &Puzzle) -> Result<Vec<PathBuf>> {
        let day = puzzle.row.day;
        let filled = |template: &str| template.replace("$DAY", &day.to_string());
        let mut changes: Vec<(PathBuf, String)> = Vec::new();
        if puzzle.solvers.is_empty() {
            let files = [format!("day{day}.rs"), format!("day{day}/mod.rs")]
                .map(|it| self.root.with_file_name(it));
            if !files.iter().any(|file| exists(file)) {
                let part = |part: &u8| {
                    include_str!("templates/part.rs.in").replace("$PART", &part.to_string())
                };
                let parts: String = puzzle.parts.iter().map(part).collect();
                changes.push((
                    files[0].clone(),
                    filled(&(include_str!("templates/day.rs.in").to_owned() + &parts)),
                ));
            }
            if !Library::read(&self.root).files.iter().any(|file| files.contains(file)) {
                changes.push((self.root.clone(), with_module(&read(&self.root)?, day)?));
            }
        }
        if !examples::in_folder(&self.folder)?.iter().any(|example| example.is_of(puzzle)) {
            let path = self.folder.join(examples::FILE);
            let old = if exists(&path) { read(&path)? } else { String::new() };
            let gap = if old.is_empty() {
                ""
            } else if old.ends_with('\n') {
                "\n"
            } else {
                "\n\n"
            };
            let stub = with_line_ends_of(
                &old,
                &format!("{gap}{}", filled(include_str!("templates/example.toml.in"))),
            );
            changes.push((path, old + &stub));
        }
        // No file takes its place before all have been written out.
        let drafts =
            changes.iter().map(|(path, text)| files::Draft::new(path)?.fill(text.as_bytes()));
        drafts.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(files::Draft::commit)?;
        Ok(changes.into_iter().map(|(path, _)| path).collect())
    }
}

/// The macro must come after the day. Its line goes below the other `mod` lines, if there are any.
fn with_module(source: &str, day: u8) -> Result<String> {
    let at = aoc_lib().find(source).context("`aoc_lib!` has gone from the library")?.start();
    let modules = pattern(r"(?m)^(pub )?mod (\w+);.*\n");
    let is_taken = modules.captures_iter(source).any(|found| found[2] == format!("day{day}"));
    ensure!(
        !is_taken,
        "the library has a module `day{day}` in another place, so nothing is changed"
    );
    let (at, gap) =
        modules.find_iter(&source[..at]).last().map_or((at, "\n"), |last| (last.end(), ""));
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
