//! A day's input as `cargo run` and `cargo bench` use it.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use engines::Options;

use super::{
    contents::{Contents, digest},
    find::{Found, Location, find},
};
use crate::{
    InputSpec, Row,
    answers::{Answers, Key, Verdict},
    printable,
    text::shown,
};

const BUILT_IN_SAMPLE: &str = "built-in sample";

pub struct SavedInput {
    pub name: String,
    pub contents: Contents,
    is_sample: bool,
    puzzle: &'static str,
    spec: Option<&'static InputSpec>,
}

impl SavedInput {
    /// Reads the user's input, or else a sample, and prints what the user should know about it.
    /// Returns `None` for a day that has neither.
    pub fn load(
        row: &Row,
        spec: Option<&'static InputSpec>,
        input_dir: &Path,
    ) -> Result<Option<Self>> {
        let Found { place, sample_file, missing, misplaced } = find(row, spec, input_dir);
        if let Some(sentence) = misplaced {
            eprintln!("warning: {sentence}");
        }
        if let Some(sentence) = missing {
            eprintln!("note: {sentence}");
        }
        let read = |path: &Path| {
            let bytes = fs::read(path).with_context(|| format!("cannot read {}", shown(path)))?;
            Contents::read(spec, &bytes, &Options::new()).with_context(|| shown(path))
        };
        let (name, contents) = match place {
            None => return Ok(None),
            Some(Location::Own(path) | Location::SampleFile(path)) => (shown(&path), read(&path)?),
            Some(Location::BuiltInSample(spec)) => {
                let contents = Contents::read(Some(spec), spec.sample.as_bytes(), &Options::new());
                (BUILT_IN_SAMPLE.into(), contents?)
            }
        };
        contents.passed_over.iter().for_each(|what| eprintln!("note: {name}: {}", printable(what)));
        contents.odd_size.iter().for_each(|size| eprintln!("note: {name} is {size}"));
        let in_sample_file = sample_file.and_then(|file| read(&file).ok());
        let sample = spec.map(|spec| spec.sample).or(in_sample_file.as_ref().map(Contents::rows));
        let is_sample = sample == Some(contents.rows());
        Ok(Some(Self { name, contents, is_sample, puzzle: row.name, spec }))
    }

    /// Judges an answer to a part by the published one, or else by what `answers` has for this input.
    pub fn verdict(&self, part: u8, answer: Option<&str>, answers: &Answers) -> Verdict {
        let rows = self.contents.rows();
        match (answer, self.spec.and_then(|spec| spec.published(rows, part, None))) {
            _ if self.is_sample => Verdict::Sample,
            (Some(answer), Some(published)) => Verdict::against(published, answer),
            (Some(answer), None) if answers.has_any_for(self.puzzle) => {
                let key = Key { puzzle: self.puzzle.into(), part, digest: digest(self.spec, rows) };
                answers.record(&key).verdict(answer)
            }
            _ => Verdict::Unknown,
        }
    }
}
