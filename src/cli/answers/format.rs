//! The text of `answers.toml`. `docs/answers.md` states the format.

use std::collections::HashSet;

use advent_automata::harness::CALENDAR;
use anyhow::{Result, bail};
use toml_edit::{DocumentMut, Item, Table, value};

use super::{Accepted, AccountInput, Answers, Hint, Key, Rejected, Source, normalised};
use crate::fields::{self, Fields, text_of};

const VERSION: i64 = 1;

pub const NEW_FILE: &str = "\
# What is known of the right answers. You may edit this file; comments are kept.
version = 1
";

/// The answers in `text`, and the document to edit them in. `counts` says of a puzzle's name whether
/// its answers are counts.
pub fn parse(text: &str, counts: fn(&str) -> bool) -> Result<(Answers, DocumentMut)> {
    let document = fields::parse(text)?;
    let root = Fields::of(&document);
    let version = root
        .get("version", "a whole number from 1 up", |item| item.as_integer().filter(|&n| n >= 1))?;
    if version > VERSION {
        bail!(
            "it has format version {version}, and this program reads only version {VERSION}: upgrade it"
        );
    }
    root.allow_only(&|name| {
        ["version", "wait_until", "answer", "rejected", "input"].contains(&name)
    })?;

    let wait_until = root
        .optional("wait_until", "seconds since 1970", |item| item.as_integer()?.try_into().ok())?;
    let mut answers = Answers { wait_until: wait_until.unwrap_or(0), ..Answers::default() };
    let mut answered: HashSet<Key> = HashSet::new();
    for entry in root.entries("answer")? {
        let source = |item: &Item| {
            [Source::Site, Source::User]
                .into_iter()
                .find(|source| item.as_str() == Some(source.name()))
        };
        let (key, value) = (entry.key()?, entry.value(counts)?);
        if !answered.insert(key.clone()) {
            return Err(entry.fault("this is a second answer for the same part and input"));
        }
        answers.accepted.push(Accepted {
            key,
            value,
            source: entry.get("source", "\"site\" or \"user\"", source)?,
        });
    }
    for entry in root.entries("rejected")? {
        let hint =
            |item: &Item| Hint::ALL.into_iter().find(|hint| item.as_str() == Some(hint.name()));
        let hint = entry.optional("hint", "\"too high\" or \"too low\"", hint)?;
        answers.rejected.push(Rejected { key: entry.key()?, value: entry.value(counts)?, hint });
    }
    for entry in root.entries("input")? {
        let account = entry.get("account", "a string", |item| item.as_str().map(String::from))?;
        answers.inputs.push(AccountInput {
            puzzle: entry.puzzle()?,
            account,
            digest: entry.digest()?,
        });
    }
    Ok((answers, document.into_mut()))
}

impl Fields<'_> {
    /// A day keeps its answers when it gains a name, and they do no harm when it is removed.
    fn puzzle(self) -> Result<String> {
        let name = self.get("puzzle", "a puzzle's name", Item::as_str)?;
        let day = name.to_lowercase().trim_start_matches("day").parse::<u8>().ok();
        let row =
            CALENDAR.iter().find(|row| Some(row.day) == day || row.name.eq_ignore_ascii_case(name));
        Ok(row
            .map(|row| row.name.into())
            .or(day.map(|day| format!("day{day}")))
            .unwrap_or(name.into()))
    }

    fn digest(self) -> Result<String> {
        let is_digest =
            |text: &&str| text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        self.get("grid", "64 hex digits", |item| {
            item.as_str().filter(is_digest).map(str::to_lowercase)
        })
    }

    fn key(self) -> Result<Key> {
        let part =
            |item: &Item| [1, 2].into_iter().find(|&part| item.as_integer() == Some(part.into()));
        Ok(Key {
            puzzle: self.puzzle()?,
            part: self.get("part", "1 or 2", part)?,
            digest: self.digest()?,
        })
    }

    fn value(self, counts: fn(&str) -> bool) -> Result<String> {
        let puzzle = self.puzzle()?;
        self.get("value", "a whole number, or one line of text in quotes", |item| {
            normalised(&text_of(item)?, counts(&puzzle))
        })
    }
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
