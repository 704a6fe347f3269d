//! The file that `--reads` names, and how an input is written into it.

use std::{
    fs,
    path::{Component, Path, PathBuf},
};

use advent_automata::Grid;
use anyhow::{Context, Result, ensure};
use harness::InputSpec;
use itertools::Itertools;

use super::{command::has_interpreter, literal::Template};
use crate::{
    finder::copy::{absolute, current_folder, is_script},
    finder::inputs::grids::{grid_of, rows_of},
    model::{Failure, Input, InputFile, Puzzle},
    system::paths::shown,
};

/// The size in bytes of the largest file that is searched for a grid.
const LARGEST_TEMPLATE: usize = 1 << 20;

pub struct Reads {
    pub name: PathBuf,
    here: PathBuf,
    /// The paths that the name may mean: from the current folder, or from that of a script in the command.
    candidates: Vec<PathBuf>,
    /// The user's own input, if the file is there.
    pub own: Option<InputFile>,
    /// The file with the places of its grid's cells. Without this, an input takes the place of the whole file.
    template: Option<Template>,
}

impl Reads {
    /// Finds the file, and the grid in it. `named` are the paths in the command.
    pub fn new(name: &Path, named: &[PathBuf], puzzle: &Puzzle) -> Result<Self> {
        let here = current_folder().context("cannot find the current folder")?;
        let is_relative =
            !matches!(name.components().next(), Some(Component::RootDir | Component::Prefix(_)));
        ensure!(
            is_relative && name.file_name().is_some() && !name.is_dir(),
            "--reads takes a relative file name, since your own files are never written\n\
             help: have the program open a name such as input.txt, instead of {}",
            shown(name)
        );
        let candidates = vec![name.into()];
        let mut reads = Self { name: name.into(), here, candidates, own: None, template: None };
        for script in named.iter().filter(|path| *path != name && is_script(path)) {
            let beside_it = script.with_file_name("").join(name);
            if !reads.places().contains(&absolute(&reads.here, &beside_it)) {
                reads.candidates.push(beside_it);
            }
        }
        if let Some(path) = reads.candidates.iter().find(|path| path.is_file()).cloned() {
            let spec = puzzle.spec();
            let template = template_of(&path, spec)
                .with_context(|| format!("--reads cannot put an input into {}", shown(&path)))?;
            let literal =
                spec.zip(template.as_ref()).map(|(spec, found)| rows_of(spec, &found.grid));
            reads.own = Some(InputFile { path, literal });
            reads.template = template;
        }
        Ok(reads)
    }

    /// Returns what the file must hold for the program to find `input` in it.
    pub fn file_for(&self, input: &Input) -> Result<Vec<u8>, Failure> {
        let Some(template) = &self.template else { return Ok(input.for_a_program().into()) };
        template.filled_with(&grid_of(input.rows())).ok_or_else(|| {
            Failure::Uncheckable(format!(
                "could not be checked on {}, since {} has room only for a grid of {}×{}",
                input.name.title(),
                shown(&self.name),
                template.grid.height(),
                template.grid.width()
            ))
        })
    }

    /// Whether a program would find `input` if it ran in its own folder.
    pub fn holds(&self, input: &Input) -> bool {
        let Ok(wanted) = self.file_for(input) else { return false };
        let mut files = self.candidates.iter().filter(|path| path.is_file()).peekable();
        files.peek().is_some() && files.all(|path| fs::read(path).is_ok_and(|held| held == wanted))
    }

    /// Returns every path at which the program may look for its input. A link and its file both count.
    pub fn places(&self) -> Vec<PathBuf> {
        let as_named = self.candidates.iter().map(|path| absolute(&self.here, path));
        as_named.chain(self.candidates.iter().flat_map(dunce::canonicalize)).unique().collect()
    }
}

/// Whether a file may be a program's source: it is no file of data, and it has words in it.
pub fn is_source(path: &Path) -> bool {
    is_script(path) && fs::read(path).is_ok_and(|text| text.iter().any(u8::is_ascii_lowercase))
}

/// Finds the grid in a file that holds more than plain rows. A program without one is an error, since
/// an input must never take the place of a program.
pub fn template_of(path: &Path, spec: Option<&InputSpec>) -> Result<Option<Template>> {
    let file =
        fs::read(path).ok().filter(|file| file.len() <= LARGEST_TEMPLATE).unwrap_or_default();
    let text = String::from_utf8_lossy(&file);
    let is_plain =
        text.chars().all(|symbol| symbol.is_whitespace() || "#.O\u{FEFF}".contains(symbol));
    let template = match spec {
        Some(spec) if is_source(path) => Template::find(&file, spec.side.is_some())?,
        // In a file of data, only the reader knows whether the grid is whole.
        Some(_) if !is_plain => {
            let found = Template::find(&file, false).ok().flatten();
            found.filter(|found| text.parse::<Grid>().is_ok_and(|grid| grid == found.grid))
        }
        _ => None,
    };
    // The input of another day may well look like code.
    let has_code = spec.is_some() && is_source(path) && text.contains(['(', '=']);
    ensure!(
        template.is_some() || !(has_code || has_interpreter(path)),
        "it is a program, and we find no grid in it\n\
         help: name the file that the program opens, or write its grid as rows of `#` and `.`, or of 1 and 0"
    );
    Ok(template)
}
