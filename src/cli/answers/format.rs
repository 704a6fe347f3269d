//! The text of `answers.toml`. `docs/answers.md` states the format.

use std::collections::HashSet;

use advent_automata::harness::{CALENDAR, Origin};
use anyhow::{Result, ensure};
use toml_edit::{DocumentMut, Item, Table, value};

use super::known::{AccountInput, Answers, Key};
use crate::{
    model::{Accepted, Automaton, Bound, Rejection, Source, normalised},
    system::fields::{self, Fields, text_of},
};

const VERSION: i64 = 1;

pub const NEW_FILE: &str = "\
# What is known of the right answers. You may edit this file; comments are kept.
version = 1
";

/// The answers in `text`, and the document to edit them in.
pub fn parse(text: &str) -> Result<(Answers, DocumentMut)> {
    let document = fields::parse(text)?;
    let root = Fields::of(&document);
    let positive = |item: &Item| item.as_integer().filter(|&number| number >= 1);
    let version = root.get("version", "a whole number from 1 up", positive)?;
    ensure!(
        version <= VERSION,
        "it has format version {version}, and this program reads only version {VERSION}: upgrade it"
    );
    root.allow_only(&|name| {
        ["version", "wait_until", "answer", "rejected", "input"].contains(&name)
    })?;

    let seconds = |item: &Item| item.as_integer()?.try_into().ok();
    let wait_until = root.optional("wait_until", "seconds since 1970", seconds)?.unwrap_or(0);
    let mut answers = Answers { wait_until, ..Answers::default() };
    let mut answered: HashSet<(Key, &str)> = HashSet::new();
    for entry in root.entries("answer")? {
        let key = key_in(entry)?;
        let value = value_in(entry, &key)?;
        // Earlier releases took `2022/day01` and `2022/day1` for two puzzles, so a file may have both.
        let written = entry.get("puzzle", "a puzzle's name", Item::as_str)?;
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
            account: entry.get("account", "a string", Item::as_str)?.into(),
            puzzle: puzzle_in(entry)?,
            digest: digest_in(entry)?,
        });
    }
    Ok((answers, document.into_mut()))
}

/// A day keeps its answers when it gains a name, and they do no harm when it is removed.
fn puzzle_in(entry: Fields) -> Result<String> {
    let name = entry.get("puzzle", "a puzzle's name", Item::as_str)?;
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
    let ours = CALENDAR.iter().find(|row| {
        row.origin == Origin::Advent { year, day }
            && Automaton::ALL.iter().any(|automaton| automaton.name() == row.name)
    });
    Some(ours.map_or_else(|| format!("{year}/day{day}"), |row| row.name.into()))
}

fn digest_in(entry: Fields) -> Result<String> {
    let is_digest =
        |text: &&str| text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    entry
        .get("grid", "64 hex digits", |item| item.as_str().filter(is_digest).map(str::to_lowercase))
}

fn key_in(entry: Fields) -> Result<Key> {
    let part =
        |item: &Item| [1, 2].into_iter().find(|&part| item.as_integer() == Some(part.into()));
    Ok(Key {
        puzzle: puzzle_in(entry)?,
        part: entry.get("part", "1 or 2", part)?,
        digest: digest_in(entry)?,
    })
}

fn value_in(entry: Fields, key: &Key) -> Result<String> {
    let is_a_count = Automaton::ALL.iter().any(|automaton| automaton.name() == key.puzzle);
    entry.get("value", "a whole number, or one line of text in quotes", |item| {
        normalised(&text_of(item)?, is_a_count)
    })
}

fn table(key: &Key, answer: &str) -> Table {
    Table::from_iter([
        ("puzzle", value(&key.puzzle)),
        ("part", value(i64::from(key.part))),
        ("grid", value(&key.digest)),
        ("value", value(answer)),
    ])
}

pub fn accepted_table(key: &Key, accepted: &Accepted) -> Table {
    let mut table = table(key, &accepted.value);
    table["source"] = value(accepted.source.name());
    table
}

pub fn rejected_table(key: &Key, rejection: &Rejection) -> Table {
    let mut table = table(key, &rejection.value);
    if let Some(bound) = rejection.bound {
        table["hint"] = value(bound.name());
    }
    table
}

pub fn input_table(input: &AccountInput) -> Table {
    Table::from_iter([
        ("puzzle", &input.puzzle),
        ("account", &input.account),
        ("grid", &input.digest),
    ])
}
