//! Where a program that ignores our input gets its own.

use std::{
    collections::{HashSet, VecDeque},
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use advent_automata::{Grid, Options};
use itertools::Itertools;

use super::{
    reads::{is_source, template_of},
    run::Run,
};
use crate::{
    exec::copy::words_in,
    model::{Input, InputName, OwnInput, Puzzle},
    puzzles::{self, grids::rows_of},
    system::paths::path_text,
};

const MOST_ENTRIES: usize = 2000;
const LARGEST_FILE: u64 = 256 << 10;

/// `named` are the paths in the command, and `run` was on `input`.
pub fn own_input(
    puzzle: &Puzzle,
    input: &Input,
    run: &Run,
    named: &[PathBuf],
    reads: Option<&Path>,
) -> OwnInput {
    if let InputName::File(path) = &input.name
        && is_source(Path::new(path))
        && reads.is_none()
    {
        return OwnInput::Source(path.clone());
    }
    let is_its_input = |path: &&PathBuf| {
        let right = grid_in(puzzle, path).map(|input| puzzles::right_answers(puzzle, &input));
        right.is_some_and(|right| {
            right.iter().flatten().any(|count| count.len() > 1 && run.shows(count))
        })
    };
    let nearby = files_nearby();
    let proven = named.iter().chain(&nearby).find(is_its_input);
    let proven =
        proven.or_else(|| named_in_source(puzzle, named, &nearby).filter(|_| reads.is_none()));
    let source_with_grid =
        || named.iter().find(|path| grid_in(puzzle, path).is_some() && is_source(path));
    match (proven.or_else(source_with_grid), reads) {
        (Some(path), _) if is_source(path) && has_one_grid(path) && reads.is_none() => {
            OwnInput::Source(path_text(path))
        }
        (Some(path), reads) if reads != Some(path) => OwnInput::File(path_text(path)),
        (_, Some(reads)) => OwnInput::NotWhereReadsSays(path_text(reads)),
        (_, None) => OwnInput::Unknown,
    }
}

/// The largest file with a grid whose name stands in the program's source.
fn named_in_source<'a>(
    puzzle: &Puzzle,
    named: &[PathBuf],
    nearby: &'a [PathBuf],
) -> Option<&'a PathBuf> {
    let is_small = |path: &&PathBuf| path.metadata().is_ok_and(|file| file.len() <= LARGEST_FILE);
    // A command such as `make` names no source.
    let files = if named.iter().any(|path| is_source(path)) { named } else { nearby };
    let sources = files.iter().filter(is_small).filter(|path| is_source(path));
    let source = sources.flat_map(fs::read_to_string).join("\n");
    let names: HashSet<&OsStr> =
        words_in(&source).filter_map(|word| Path::new(word).file_name()).collect();
    let is_named = |path: &&PathBuf| path.file_name().is_some_and(|name| names.contains(name));
    let grids = nearby.iter().rev().filter(is_named).filter(|path| !is_source(path));
    let sized = grids.filter_map(|path| Some((grid_in(puzzle, path)?.rows().len(), path)));
    sized.max_by_key(|(size, _)| *size).map(|(_, path)| path)
}

/// Whether `-i` would take it.
fn has_one_grid(path: &Path) -> bool {
    fs::read(path).is_ok_and(|bytes| Grid::read(&bytes, &Options::new()).is_ok())
}

/// A file's grid, if it is large enough to be no accident.
fn grid_in(puzzle: &Puzzle, path: &Path) -> Option<Input> {
    let form = puzzles::describe(puzzle)?.shape.form;
    path.metadata().ok().filter(|file| file.is_file() && file.len() <= LARGEST_FILE)?;
    let bytes = fs::read(path).ok()?;
    let grid = match template_of(path, Some(form)).ok()? {
        Some(template) => template.grid,
        None => Grid::read(&bytes, &Options::new()).ok()?.grid,
    };
    let input = Input::new(InputName::Probe, rows_of(form, &grid));
    let is_plausible =
        grid.height().min(grid.width()) >= 3 && (form.side.is_some() || grid.height() <= 9);
    is_plausible.then_some(input)
}

/// The files in the current folder and below it, the nearest first.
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
