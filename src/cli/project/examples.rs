//! `examples.toml`, which gives any day its worked examples.

use std::{
    fs,
    path::{Path, PathBuf},
};

use advent_automata::harness::{CALENDAR, decode};
use anyhow::{Context, Result, anyhow, ensure};
use toml_edit::Item;

use crate::{
    model::Puzzle,
    system::{
        fields::{self, Fields, text_of},
        paths::{exists, shown},
    },
};

pub const FILE: &str = "examples.toml";

pub struct WrittenExample {
    day: String,
    /// It is empty if the example is in a file.
    pub text: String,
    pub file: Option<PathBuf>,
    pub answers: [Option<String>; 2],
    pub env: Vec<(String, String)>,
}

pub fn in_folder(folder: &Path) -> Result<Vec<WrittenExample>> {
    let path = folder.join(FILE);
    if !exists(&path) {
        return Ok(Vec::new());
    }
    let bytes = fs::read(&path).with_context(|| format!("cannot read {}", shown(&path)))?;
    parse(&bytes, folder).map_err(|error| {
        let help = if error.to_string().contains("overflow") {
            "put so large a number in quotes"
        } else {
            "an example is a line such as [[day1]], then `text = '''…'''` and `part1 = 7`"
        };
        anyhow!("{}: {error}\nhelp: {help}", shown(&path))
    })
}

fn parse(bytes: &[u8], folder: &Path) -> Result<Vec<WrittenExample>> {
    let (text, is_damaged) = decode(bytes);
    ensure!(!is_damaged, "it is not UTF-8, so save it as UTF-8");
    let document = fields::parse(&text)?;
    let root = Fields::of(&document);
    root.allow_only(&|name| {
        let day = name.strip_prefix("day").and_then(|day| day.parse::<u8>().ok());
        day.is_some_and(|day| (1..=25).contains(&day))
            || CALENDAR.iter().any(|row| row.name == name)
    })?;
    let mut examples = Vec::new();
    for (day, _) in root.table.iter() {
        for entry in root.entries(day)? {
            entry.allow_only(&|name| ["text", "file", "part1", "part2", "env"].contains(&name))?;
            let answer =
                |name: &str| entry.optional(name, "a whole number, or text in quotes", text_of);
            let file = entry.optional("file", "a file's name in quotes", Item::as_str)?;
            let text = match file {
                None => entry.get("text", "text in quotes", text_of)?,
                Some(_) if entry.table.contains_key("text") => {
                    return Err(entry.fault("an example has a `text` or a `file`, but not both"));
                }
                Some(_) => String::new(),
            };
            examples.push(WrittenExample {
                day: day.into(),
                text,
                file: file.map(|name| folder.join(name)),
                answers: [answer("part1")?, answer("part2")?],
                env: entry
                    .optional("env", "a table such as { STEPS = 6 }", variables)?
                    .unwrap_or_default(),
            });
        }
    }
    Ok(examples)
}

fn variables(env: &Item) -> Option<Vec<(String, String)>> {
    let variable = |(name, value): (&str, &Item)| {
        (!name.is_empty() && !name.contains('=')).then_some((name.into(), text_of(value)?))
    };
    env.as_table_like()?.iter().map(variable).collect()
}

impl WrittenExample {
    /// One that `new` has written, and that nothing has been pasted into.
    pub fn is_blank(&self) -> bool {
        self.file.is_none() && self.text.trim().is_empty() && self.answers == [None, None]
    }

    pub fn is_of(&self, puzzle: &Puzzle) -> bool {
        puzzle.is_named(&self.day)
    }
}
