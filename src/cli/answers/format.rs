//! The text of `answers.toml`. `docs/answers.md` states the format.

use std::{collections::HashSet, num::NonZeroU8, ops::Range};

use advent_automata::harness::CALENDAR;
use anyhow::{Error, Result, anyhow, bail, ensure};
use serde::{Deserialize, Deserializer, de::Error as _};
use toml_edit::{Document, DocumentMut, Item, Table, de, value};

use super::{Accepted, AccountInput, Answers, Hint, Key, Rejected, Source, Value, normalised};

const VERSION: i64 = 1;

pub const NEW_FILE: &str = "\
# What is known of the right answers. You may edit this file; comments are kept.
version = 1
";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: NonZeroU8,
    #[serde(default)]
    wait_until: u64,
    #[serde(default)]
    answer: Vec<Entry>,
    #[serde(default)]
    rejected: Vec<Entry>,
    #[serde(default)]
    input: Vec<AccountInput>,
}

/// An answer or a rejection. The user may add keys of their own.
#[derive(Deserialize)]
struct Entry {
    #[serde(deserialize_with = "puzzle")]
    puzzle: String,
    #[serde(deserialize_with = "part")]
    part: u8,
    #[serde(deserialize_with = "digest")]
    grid: String,
    value: Value,
    source: Option<Source>,
    hint: Option<Hint>,
}

/// The answers in `text`, and the document to edit them in. `counts` says of a puzzle's name whether
/// its answers are counts.
pub fn parse(text: &str, counts: fn(&str) -> bool) -> Result<(Answers, DocumentMut)> {
    let document = Document::parse(text.to_owned())
        .map_err(|error| fault(text, error.span(), error.message()))?;
    if let Some(version) =
        document.get("version").and_then(Item::as_integer).filter(|&it| it > VERSION)
    {
        bail!(
            "it has format version {version}, and this program reads only version {VERSION}: upgrade it"
        );
    }
    let File { wait_until, answer, rejected, input, .. } = de::from_document(document.clone())
        .map_err(|error| fault(text, error.span(), error.message()))?;
    if let Some((name, list)) = document.iter().find(|(_, item)| item.is_array()) {
        bail!(fault(text, list.span(), &format!("`{name}` must be written as [[{name}]] tables")));
    }

    let at = |name: &str, i: usize, cause: &str| fault(text, document[name][i].span(), cause);
    let read = |name: &str, i: usize, Entry { puzzle, part, grid, value, .. }: Entry| {
        let value = normalised(&value.to_string(), counts(&puzzle));
        let value = value.ok_or_else(|| at(name, i, "`value` must be one line of text"))?;
        anyhow::Ok((Key { puzzle, part, digest: grid }, value))
    };
    let mut answers = Answers { wait_until, inputs: input, ..Answers::default() };
    let mut answered: HashSet<Key> = HashSet::new();
    for (i, entry) in answer.into_iter().enumerate() {
        let source = entry.source.ok_or_else(|| at("answer", i, "missing field `source`"))?;
        let (key, value) = read("answer", i, entry)?;
        ensure!(
            answered.insert(key.clone()),
            at("answer", i, "this is a second answer for the same part and input")
        );
        answers.accepted.push(Accepted { key, value, source });
    }
    for (i, entry) in rejected.into_iter().enumerate() {
        let (hint, (key, value)) = (entry.hint, read("rejected", i, entry)?);
        answers.rejected.push(Rejected { key, value, hint });
    }
    Ok((answers, document.into_mut()))
}

fn fault(text: &str, span: Option<Range<usize>>, cause: &str) -> Error {
    let before = text.bytes().take(span.map_or(0, |span| span.start));
    let line = 1 + before.filter(|&byte| byte == b'\n').count();
    anyhow!("line {line}: {}", cause.replace(char::is_control, " "))
}

/// A day keeps its answers when it gains a name, and they do no harm when it is removed.
pub(super) fn puzzle<'a, D: Deserializer<'a>>(field: D) -> Result<String, D::Error> {
    let name = String::deserialize(field)?;
    let day = name.to_lowercase().trim_start_matches("day").parse::<u8>().ok();
    let row = CALENDAR.iter().find(|it| Some(it.day) == day || it.name.eq_ignore_ascii_case(&name));
    Ok(row.map(|row| row.name.into()).or(day.map(|day| format!("day{day}"))).unwrap_or(name))
}

fn part<'a, D: Deserializer<'a>>(field: D) -> Result<u8, D::Error> {
    let part = u8::deserialize(field).ok().filter(|part| (1..=2).contains(part));
    part.ok_or_else(|| D::Error::custom("`part` must be 1 or 2"))
}

pub(super) fn digest<'a, D: Deserializer<'a>>(field: D) -> Result<String, D::Error> {
    let is_digest = |it: &String| it.len() == 64 && it.bytes().all(|byte| byte.is_ascii_hexdigit());
    let digest = String::deserialize(field).ok().filter(is_digest).map(|it| it.to_lowercase());
    digest.ok_or_else(|| D::Error::custom("`grid` must be 64 hex digits"))
}

impl Key {
    fn table(&self, answer: &str) -> Table {
        Table::from_iter([
            ("puzzle", value(&self.puzzle)),
            ("part", value(i64::from(self.part))),
            ("grid", value(&self.digest)),
            ("value", value(answer)),
        ])
    }
}

impl Accepted {
    pub fn table(&self) -> Table {
        let mut table = self.key.table(&self.value);
        table["source"] = value(self.source.name());
        table
    }
}

impl Rejected {
    pub fn table(&self) -> Table {
        let mut table = self.key.table(&self.value);
        table.extend(self.hint.map(|hint| ("hint", value(hint.name()))));
        table
    }
}

impl AccountInput {
    pub fn table(&self) -> Table {
        Table::from_iter([
            ("puzzle", &self.puzzle),
            ("account", &self.account),
            ("grid", &self.digest),
        ])
    }
}
