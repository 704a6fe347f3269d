//! `examples.toml`, which gives any day its worked examples.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use advent_automata::REGISTRY;
use anyhow::{Context, Result, anyhow, ensure};
use days::{day_number, read_calendar};
use harness::{
    decode,
    toml_file::{Spanned, Text, TomlFile},
};
use itertools::Itertools;
use serde::Deserialize;
use toml_edit::Value;

use super::read::text_if_any;
use crate::{
    model::Puzzle,
    system::{
        paths::{exists, shown},
        sha256,
    },
};

pub const FILE: &str = "examples.toml";

pub struct WrittenExample {
    day: String,
    /// The example's input. It is empty if the example is in a file.
    pub text: String,
    pub file: Option<PathBuf>,
    pub answers: [Option<String>; 2],
    pub env: Vec<(String, String)>,
    /// Whether we guessed the example from the puzzle's page, and the player has not changed it since.
    pub is_guessed: bool,
}

/// Returns the text of `examples.toml`, which is empty if there is no such file. Whatever its encoding is,
/// the file is later written back as UTF-8.
pub(super) fn text_in(folder: &Path) -> Result<String> {
    Ok(text_if_any(&folder.join(FILE))?.unwrap_or_default())
}

/// Returns the entry of `examples.toml` for a guessed example. The checksum in its comment shows whether the
/// entry is still as we wrote it.
pub(super) fn guessed_entry(day: u8, text: &str, answers: &[Option<String>; 2]) -> String {
    let mut lines = vec![format!("[[day{day}]]"), format!("text = {}", Value::from(text))];
    for (part, answer) in (1..).zip(answers) {
        let Some(answer) = answer else { continue };
        let number = answer.parse::<i64>().ok().filter(|number| number.to_string() == *answer);
        lines.push(format!("part{part} = {}", number.map_or(Value::from(answer), Value::from)));
    }
    let entry = lines.join("\n");
    format!(
        "# Guessed from the puzzle's page ({:.6}). Once you change it, it is yours.\n{entry}\n",
        sha256(&entry)
    )
}

pub fn in_folder(folder: &Path) -> Result<Vec<WrittenExample>> {
    let path = folder.join(FILE);
    if !exists(&path) {
        return Ok(Vec::new());
    }
    let bytes = fs::read(&path).with_context(|| format!("cannot read {}", shown(&path)))?;
    parse(&bytes, folder).map_err(|error| {
        let help = "an example is a line such as [[day1]], then `text = '''…'''` and `part1 = 7`";
        anyhow!("{}: {error}\nhelp: {help}", shown(&path))
    })
}

/// Returns the paths of `examples.toml` itself, and of the files that its examples are in.
pub(super) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let named = in_folder(folder).into_iter().flatten().filter_map(|example| example.file);
    named.chain([folder.join(FILE)]).collect()
}

/// One `[[day1]]` of the file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    text: Option<Text>,
    file: Option<PathBuf>,
    part1: Option<Text>,
    part2: Option<Text>,
    #[serde(default)]
    env: BTreeMap<String, Text>,
}

fn parse(bytes: &[u8], folder: &Path) -> Result<Vec<WrittenExample>> {
    let (text, is_damaged) = decode(bytes);
    ensure!(!is_damaged, "it is not UTF-8, so save it as UTF-8");
    let toml = TomlFile::parse(&text)?;
    toml.ensure_entries_have_headers()?;
    let by_day: BTreeMap<Spanned<String>, Vec<Spanned<Entry>>> = toml.read()?;
    if let Some(unknown) = by_day.keys().find(|name| !names_a_day(name.get_ref(), folder)) {
        return Err(toml.fault(unknown, &format!("`{unknown}` is not known")));
    }
    let entries =
        by_day.iter().flat_map(|(day, entries)| entries.iter().map(move |entry| (day, entry)));
    let mut examples = Vec::new();
    for (day, entry) in entries.sorted_by_key(|(_, entry)| entry.span().start) {
        let example = example_of(day.get_ref(), entry.get_ref(), folder);
        examples.push(example.map_err(|cause| toml.fault(entry, cause))?);
    }
    let file = text.replace('\r', "");
    for example in &mut examples {
        let day = day_number(&example.day).unwrap_or(0);
        let as_guessed = guessed_entry(day, &example.text.replace('\r', ""), &example.answers);
        example.is_guessed = example.env.is_empty() && file.contains(&as_guessed);
    }
    Ok(examples)
}

fn names_a_day(name: &str, folder: &Path) -> bool {
    let day = name.strip_prefix("day").and_then(|day| day.parse::<u8>().ok());
    day.is_some_and(|day| (1..=25).contains(&day))
        || REGISTRY.calendar.iter().any(|row| row.name == name)
        || read_calendar(folder).is_ok_and(|rows| rows.iter().any(|row| row.name == name))
}

fn example_of(day: &str, entry: &Entry, folder: &Path) -> Result<WrittenExample, &'static str> {
    let string = |Text(text): &Text| text.clone();
    match (&entry.text, &entry.file) {
        (None, None) => Err("`text` is missing"),
        (Some(_), Some(_)) => Err("an example has a `text` or a `file`, but not both"),
        _ if entry.env.keys().any(|name| name.is_empty() || name.contains('=')) => {
            Err("`env` must be a table such as { STEPS = 6 }")
        }
        (text, file) => Ok(WrittenExample {
            day: day.into(),
            text: text.as_ref().map(string).unwrap_or_default(),
            file: file.as_ref().map(|name| folder.join(name)),
            answers: [&entry.part1, &entry.part2].map(|answer| answer.as_ref().map(string)),
            env: entry.env.iter().map(|(name, value)| (name.clone(), string(value))).collect(),
            is_guessed: false,
        }),
    }
}

impl WrittenExample {
    /// Whether this is an empty entry, as `new` writes it for the player to paste into.
    fn is_blank(&self) -> bool {
        self.file.is_none() && self.text.trim().is_empty() && self.answers == [None, None]
    }

    pub fn is_filled_in_for(&self, puzzle: &Puzzle) -> bool {
        self.is_of(puzzle) && !self.is_blank()
    }

    pub fn is_of(&self, puzzle: &Puzzle) -> bool {
        puzzle.is_named(&self.day)
    }
}
