//! Which file `--reads` means, and which folders are the program's own.

use std::{
    env,
    fs::{self, File},
    io::Read,
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use super::template::Template;
use crate::{model::Input, system::paths::shown};

/// A larger file is not looked at as a template.
const LARGEST_TEMPLATE: usize = 1 << 20;

#[derive(Clone)]
pub struct Reads {
    pub name: PathBuf,
    /// The current folder, without links.
    pub here: PathBuf,
    /// The files and folders that the command names, as it names them.
    pub named: Vec<PathBuf>,
    /// The name may be meant from the current folder, or from that of a script in the command.
    candidates: Vec<PathBuf>,
    template: Option<Template>,
}

impl Reads {
    pub fn new(name: &Path, named: Vec<PathBuf>) -> Result<Self> {
        let here = env::current_dir().and_then(dunce::canonicalize);
        let here = here.context("cannot find the current folder")?;
        let is_relative =
            !matches!(name.components().next(), Some(Component::RootDir | Component::Prefix(_)));
        ensure!(
            is_relative && name.file_name().is_some() && !name.is_dir(),
            "--reads takes a relative file name, since your own files are never written\n\
             help: have the program open a name such as input.txt, instead of {}",
            shown(name)
        );
        let mut reads =
            Self { name: name.into(), here, named, candidates: vec![name.into()], template: None };
        for script in reads.scripts() {
            let beside_it = script.with_file_name("").join(name);
            if !reads.places().contains(&reads.absolute(&beside_it)) {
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

    /// Wherever the program may look for its input.
    pub fn places(&self) -> Vec<PathBuf> {
        self.candidates.iter().map(|path| self.absolute(path)).collect()
    }

    /// The current folder, those of the command's scripts, those that it names, and the input's.
    pub fn folders(&self) -> Vec<PathBuf> {
        let mut folders = vec![self.here.clone()];
        folders
            .extend(self.scripts().iter().map(|script| self.absolute(&script.with_file_name(""))));
        folders
            .extend(self.named.iter().filter(|path| path.is_dir()).map(|path| self.absolute(path)));
        folders.extend(self.own_file().map(|file| self.absolute(&file.with_file_name(""))));
        folders
    }

    /// The named files that are text. A compiled program, such as an interpreter, has no project.
    fn scripts(&self) -> Vec<PathBuf> {
        let is_text = |path: &&PathBuf| {
            let mut start = Vec::new();
            path.is_file()
                && File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start)).is_ok()
                && !start.contains(&0)
        };
        self.named.iter().filter(is_text).filter(|path| **path != self.name).cloned().collect()
    }

    /// Without any `..`. Links are left as they are, since the copy has folders in their place.
    pub fn absolute(&self, path: &Path) -> PathBuf {
        let mut absolute = PathBuf::new();
        for component in self.here.join(path).components() {
            match component {
                Component::ParentDir => drop(absolute.pop()),
                Component::CurDir => {}
                other => absolute.push(other),
            }
        }
        absolute
    }
}
