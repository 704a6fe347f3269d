//! Which file `--reads` means.

use std::{
    fs,
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::template::Template;
use crate::{
    exec::copy::{absolute, current_folder, is_script},
    model::Input,
    system::paths::shown,
};

/// A larger file is not looked at as a template.
const LARGEST_TEMPLATE: usize = 1 << 20;

#[derive(Clone)]
pub struct Reads {
    pub name: PathBuf,
    here: PathBuf,
    /// The name may be meant from the current folder, or from that of a script in the command.
    candidates: Vec<PathBuf>,
    template: Option<Template>,
}

impl Reads {
    /// `named` are the paths in the command.
    pub fn new(name: &Path, named: &[PathBuf]) -> Result<Self> {
        let here = current_folder().context("cannot find the current folder")?;
        let is_relative =
            !matches!(name.components().next(), Some(Component::RootDir | Component::Prefix(_)));
        ensure!(
            is_relative && name.file_name().is_some() && !name.is_dir(),
            "--reads takes a relative file name, since your own files are never written\n\
             help: have the program open a name such as input.txt, instead of {}",
            shown(name)
        );
        let mut reads =
            Self { name: name.into(), here, candidates: vec![name.into()], template: None };
        for script in named.iter().filter(|path| *path != name && is_script(path)) {
            let beside_it = script.with_file_name("").join(name);
            if !reads.places().contains(&absolute(&reads.here, &beside_it)) {
                reads.candidates.push(beside_it);
            }
        }
        let own = reads.own_file().and_then(|file| fs::read(file).ok());
        reads.template = own.filter(|file| file.len() <= LARGEST_TEMPLATE).and_then(Template::of);
        Ok(reads)
    }

    /// The user's own input.
    pub fn own_file(&self) -> Option<PathBuf> {
        self.candidates.iter().find(|path| path.is_file()).cloned()
    }

    /// What the file must hold for the program to find `input` in it.
    pub fn file_for(&self, input: &Input) -> Vec<u8> {
        let filled = self.template.as_ref().and_then(|template| template.filled_with(input.rows()));
        filled.map_or_else(|| input.for_a_program().into(), Vec::from)
    }

    /// Whether a program would find `input` if it ran in its own folder.
    pub fn holds(&self, input: &Input) -> bool {
        let wanted = self.file_for(input);
        let mut files = self.candidates.iter().filter(|path| path.is_file()).peekable();
        files.peek().is_some() && files.all(|path| fs::read(path).is_ok_and(|held| held == wanted))
    }

    /// Wherever the program may look for its input. A link and its file are both such places.
    pub fn places(&self) -> Vec<PathBuf> {
        let as_named = self.candidates.iter().map(|path| absolute(&self.here, path));
        as_named.chain(self.candidates.iter().flat_map(dunce::canonicalize)).unique().collect()
    }
}
