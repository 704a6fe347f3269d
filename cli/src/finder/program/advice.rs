//! How to give an input to a program that ignores ours.

use std::{
    collections::VecDeque,
    fs,
    path::{Path, PathBuf},
};

use advent_automata::{Grid, Options};
use harness::InputSpec;
use itertools::Itertools;

use super::{
    command::extension,
    function::RENAME,
    reads::{is_source, template_of},
};
use crate::{
    model::{Automaton, Puzzle},
    report::units::quoted,
    system::paths::path_text,
};

const MOST_ENTRIES: usize = 2000;
const LARGEST_FILE: u64 = 256 << 10;

/// Returns the help for a program that gives `answer` whatever its input. `named` are the paths in its
/// command.
pub fn how_to_give_input(
    puzzle: &Puzzle,
    answer: &str,
    named: &[PathBuf],
    reads: Option<&Path>,
) -> String {
    let is_for_foobar = puzzle.automaton() == Some(Automaton::Nebula)
        && named.iter().any(|path| ["py", "java"].contains(&extension(path).as_str()));
    let mut help = match (puzzle.spec().and_then(|spec| likely_input(spec, named, reads)), reads) {
        // The grids in such a file are its test cases.
        (file, None) if is_for_foobar && file.as_ref().is_none_or(|file| is_source(file)) => {
            RENAME.into()
        }
        (Some(file), reads) if reads != Some(&file) => {
            let verb = if is_source(&file) { "have its grid in" } else { "read" };
            let file = path_text(&file);
            format!("it seems to {verb} {file}, so add --reads {}", quoted(&file))
        }
        (_, Some(reads)) => format!(
            "it does not read {} afresh; if a build copies that file or a full path leads to it, \
             make the build a part of the command, or the path relative",
            path_text(reads)
        ),
        (_, None) => {
            "if it opens a file, name that with --reads; if it takes a path, write {} in the \
                      command; if its grid is in its source, name that with --reads"
                .into()
        }
    };
    if matches!(answer, "0" | "4")
        && puzzle.automaton().is_some_and(|ours| ours != Automaton::Nebula)
    {
        help += "\nhelp: if it does read it, then all cells die: check how it parses a row and counts neighbours";
    }
    help
}

/// Finds the file with the largest grid, among the program's source and the files that the source names.
fn likely_input(spec: &InputSpec, named: &[PathBuf], reads: Option<&Path>) -> Option<PathBuf> {
    let is_small = |path: &PathBuf| path.metadata().is_ok_and(|file| file.len() <= LARGEST_FILE);
    let (sources_nearby, others): (Vec<PathBuf>, Vec<PathBuf>) =
        files_nearby().into_iter().filter(is_small).partition(|path| is_source(path));
    let sources = named.iter().filter(|path| is_source(path)).collect_vec();
    // A command such as `make` or `cargo run` names no source.
    let to_search =
        if sources.is_empty() { sources_nearby.iter().collect() } else { sources.clone() };
    let text = to_search.into_iter().flat_map(fs::read_to_string).join("\n");
    let is_mentioned = |path: &&PathBuf| {
        named.contains(path)
            || text.contains(&*path.file_name().unwrap_or_default().to_string_lossy())
    };
    let candidates = sources.into_iter().chain(others.iter().rev().filter(is_mentioned));
    let ranked = candidates.filter_map(|path| {
        let cells = grid_in(spec, path).map(|grid| grid.height() * grid.width())?;
        let is_named_in_full = text.contains(&path_text(path));
        Some(((cells, reads != Some(path), is_named_in_full), path))
    });
    ranked.max_by_key(|(rank, _)| *rank).map(|(_, path)| path.clone())
}

/// Returns a file's grid, if it is large enough to be no accident. In a program's source it must have the
/// size of a real input, since a smaller one is more likely an example or a table of neighbours.
fn grid_in(spec: &InputSpec, path: &Path) -> Option<Grid> {
    let grid = match template_of(path, Some(spec)).ok()? {
        Some(template) => template.grid,
        None => Grid::read(&fs::read(path).ok()?, &Options::new()).ok()?.grid,
    };
    let shortest_side = spec.side.filter(|_| is_source(path)).unwrap_or(3);
    (grid.height().min(grid.width()) >= shortest_side).then_some(grid)
}

/// Returns the files in the current folder and below it, the nearest first.
fn files_nearby() -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut folders = VecDeque::from([PathBuf::new()]);
    let mut entries_left = MOST_ENTRIES;
    while let Some(folder) = folders.pop_front() {
        let entries = fs::read_dir(Path::new(".").join(&folder)).into_iter().flatten().flatten();
        for entry in entries.take(entries_left) {
            entries_left -= 1;
            let path = folder.join(entry.file_name());
            let name = entry.file_name().to_string_lossy().into_owned();
            if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                files.push(path);
            } else if !name.starts_with('.') && !["target", "node_modules"].contains(&name.as_str())
            {
                folders.push_back(path);
            }
        }
    }
    files
}
