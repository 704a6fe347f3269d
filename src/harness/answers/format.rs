//! The text of `answers.toml`. `docs/answers.md` states the format.

use std::{
    collections::HashSet,
    fs::File,
    io::{ErrorKind, Read},
    path::Path,
};

use anyhow::{Context, Result, anyhow, ensure};

use super::{
    known::{AccountInput, Answers, Key},
    verdict::{Accepted, Bound, Rejection, Source, normalised},
};
use crate::harness::{
    CALENDAR, Form, Origin, date_name, decode,
    fields::{Document, Fields, Value, number_of, text_of},
    input::shown,
};

/// Its name in the input folder.
pub const FILE: &str = "answers.toml";
const VERSION: u64 = 1;
const MAX_BYTES: usize = 16 << 20;

const NEW_FILE: &str = "\
# What is known of the right answers. You may edit this file; comments are kept.
version = 1
";

pub struct Stored {
    pub answers: Answers,
    /// It is `None` if it is not UTF-8. That does no harm in a comment, but writing it back would.
    pub text: Option<String>,
}

impl Stored {
    /// A file that is missing reads as a new one.
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
        if let Err(error) = read
            && !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
        {
            return Err(error).context(format!("cannot read {}", shown(path)));
        }
        Self::of(&bytes).map_err(|error| {
            anyhow!(
                "{}: {error}\nhelp: the file is left as it is; correct it or move it away",
                shown(path)
            )
        })
    }

    fn of(bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.len() <= MAX_BYTES, "it is past the limit of {} MiB", MAX_BYTES >> 20);
        let (text, is_damaged) = decode(bytes);
        let text = if text.trim().is_empty() { NEW_FILE } else { &text };
        Ok(Self { answers: parse(text)?, text: (!is_damaged).then(|| text.into()) })
    }
}

pub fn parse(text: &str) -> Result<Answers> {
    let document = Document::parse(text)?;
    let root = document.fields();
    let positive = |value: &Value| number_of(value).filter(|&number| number >= 1);
    let version = root.get("version", "a whole number from 1 up", positive)?;
    ensure!(
        version <= VERSION,
        "it has format version {version}, and this program reads only version {VERSION}: upgrade it"
    );
    root.allow_only(&|name| {
        ["version", "wait_until", "answer", "rejected", "input"].contains(&name)
    })?;

    let wait_until = root.optional("wait_until", "seconds since 1970", number_of)?.unwrap_or(0);
    let mut answers = Answers { wait_until, ..Answers::default() };
    let mut answered: HashSet<(Key, &str)> = HashSet::new();
    for entry in root.entries("answer")? {
        let key = key_in(entry)?;
        let value = value_in(entry, &key)?;
        // Earlier releases took `2022/day01` and `2022/day1` for two puzzles, so a file may have both.
        let written = entry.get("puzzle", "a puzzle's name", Value::as_str)?;
        let spelling = if crate_day(written).is_some() { written } else { "" };
        if !answered.insert((key.clone(), spelling)) {
            return Err(entry.fault("this is a second answer for the same part and input"));
        }
        let source = entry.get("source", "\"site\" or \"user\"", |item| {
            Source::ALL.into_iter().find(|source| item.as_str() == Some(source.name()))
        })?;
        answers.accepted.push((key, Accepted { value, source }));
    }
    for entry in root.entries("rejected")? {
        let bound = entry.optional("hint", "\"too high\" or \"too low\"", |item| {
            Bound::ALL.into_iter().find(|bound| item.as_str() == Some(bound.name()))
        })?;
        let key = key_in(entry)?;
        let value = value_in(entry, &key)?;
        answers.rejected.push((key, Rejection { value, bound }));
    }
    for entry in root.entries("input")? {
        answers.inputs.push(AccountInput {
            account: entry.get("account", "a string", Value::as_str)?.into(),
            puzzle: puzzle_in(entry)?,
            digest: digest_in(entry)?,
        });
    }
    Ok(answers)
}

/// A day keeps its answers when it gains a name, and they do no harm when it is removed.
fn puzzle_in(entry: Fields) -> Result<String> {
    let name = entry.get("puzzle", "a puzzle's name", Value::as_str)?;
    if let Some(stored_name) = crate_day(name) {
        return Ok(stored_name);
    }
    let day = name.to_lowercase().trim_start_matches("day").parse::<u8>().ok();
    let row =
        CALENDAR.iter().find(|row| Some(row.day) == day || row.name.eq_ignore_ascii_case(name));
    Ok(match (row, day) {
        (Some(row), _) => row.name.into(),
        (None, Some(day)) => format!("day{day}"),
        (None, None) => name.into(),
    })
}

/// The usual name for one such as `2022/Day01` or `2022-1`.
fn crate_day(name: &str) -> Option<String> {
    let year: u16 = name.trim().get(..4)?.parse().ok()?;
    let rest = name.trim()[4..].to_lowercase().replace("day", "");
    let day: u8 = rest.trim_start_matches(['/', '\\', '-', '_', ' ']).parse().ok()?;
    let ours = CALENDAR
        .iter()
        .find(|row| row.origin == Origin::Advent { year, day } && Form::of(row).is_some());
    Some(ours.map_or_else(|| date_name(year, day), |row| row.name.into()))
}

fn digest_in(entry: Fields) -> Result<String> {
    let is_digest =
        |text: &&str| text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    entry
        .get("grid", "64 hex digits", |item| item.as_str().filter(is_digest).map(str::to_lowercase))
}

fn key_in(entry: Fields) -> Result<Key> {
    let part = |item: &Value| [1, 2].into_iter().find(|&part| number_of(item) == Some(part.into()));
    Ok(Key {
        puzzle: puzzle_in(entry)?,
        part: entry.get("part", "1 or 2", part)?,
        digest: digest_in(entry)?,
    })
}

fn value_in(entry: Fields, key: &Key) -> Result<String> {
    let is_a_count = CALENDAR.iter().any(|row| row.name == key.puzzle && Form::of(row).is_some());
    entry.get("value", "a whole number, or one line of text in quotes", |item| {
        normalised(&text_of(item)?, is_a_count)
    })
}
