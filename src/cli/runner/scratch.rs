//! A folder of our own for a program's input, so that the user's files are never written.

use std::{
    fs, io,
    path::{self, Component, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::{interrupt, paths::shown};

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Result<Self> {
        let mut unfinished = interrupt::unfinished();
        let folder = TempDir::with_prefix("automata-").context("cannot make a scratch folder")?;
        unfinished.drafts.push(folder.path().into());
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Makes a folder for a program to run in, from which `name` leads to a place in this one.
    pub fn folder_with_room_for(&self, name: &Path) -> Result<PathBuf> {
        let is_relative =
            !matches!(name.components().next(), Some(Component::RootDir | Component::Prefix(_)));
        ensure!(
            is_relative && name.file_name().is_some(),
            "--reads takes a relative file name, since your own files are never written\n\
             help: have the program open a name such as input.txt, instead of {}",
            shown(name)
        );
        let climbs = name.components().filter(|it| *it == Component::ParentDir).count();
        let folder = self.path().join("run/".repeat(climbs + 1));
        fs::create_dir_all(folder.join(name).with_file_name(""))
            .and(fs::create_dir_all(&folder))?;
        Ok(folder)
    }
}

/// How a program that runs in `folder` finds what `word` names here.
pub fn seen_from(folder: &Path, word: &str) -> io::Result<String> {
    let Some(file) = path::absolute(word).ok().filter(|file| file.exists()) else {
        return Ok(word.into());
    };
    // A script that asks where it is will look for the input beside itself. So a copy of it runs,
    // with copies of the scripts around it, which it may import.
    let source = fs::read_to_string(&file).unwrap_or_default();
    let asks = ["__file__", "__dirname", "import.meta", "__dir__", "FindBin"]
        .iter()
        .any(|it| source.contains(it));
    let (true, Some(name)) = (asks, file.file_name()) else {
        return Ok(file.to_string_lossy().into());
    };
    for entry in fs::read_dir(file.with_file_name(""))?.flatten() {
        if entry.path().extension() == file.extension() && entry.path().is_file() {
            fs::copy(entry.path(), folder.join(entry.file_name()))?;
        }
    }
    Ok(folder.join(name).to_string_lossy().into())
}
