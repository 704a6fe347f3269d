//! `examples.toml`, which gives any day its worked examples.

use std::{
    fs,
    path::{Path, PathBuf},
};

use advent_automata::harness::{
    CALENDAR, decode,
    fields::{self, Document, Fields, text_of},
};
use anyhow::{Context, Result, anyhow, ensure};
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
    /// It is empty if the example is in a file.
    pub text: String,
    pub file: Option<PathBuf>,
    pub answers: [Option<String>; 2],
    pub env: Vec<(String, String)>,
    /// We have written it, and the player has not changed it.
    pub is_guessed: bool,
}

/// Whatever its encoding is, the file is written back as UTF-8.
pub(super) fn text_in(folder: &Path) -> Result<String> {
    Ok(text_if_any(&folder.join(FILE))?.unwrap_or_default())
}

/// The checksum in its comment shows whether an entry is still as we wrote it.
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

/// `examples.toml` itself, and the files that its examples are in.
pub(super) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let named = in_folder(folder).into_iter().flatten().filter_map(|example| example.file);
    named.chain([folder.join(FILE)]).collect()
}

fn parse(bytes: &[u8], folder: &Path) -> Result<Vec<WrittenExample>> {
    let (text, is_damaged) = decode(bytes);
    ensure!(!is_damaged, "it is not UTF-8, so save it as UTF-8");
    let document = Document::parse(&text)?;
    let root = document.fields();
    root.allow_only(&|name| {
        let day = name.strip_prefix("day").and_then(|day| day.parse::<u8>().ok());
        day.is_some_and(|day| (1..=25).contains(&day))
            || CALENDAR.iter().any(|row| row.name == name)
    })?;
    let mut examples = Vec::new();
    let mut entries: Vec<(&str, Fields)> = Vec::new();
    for day in root.names() {
        entries.extend(root.entries(day)?.into_iter().map(|entry| (day, entry)));
    }
    entries.sort_by_key(|(_, entry)| entry.start);
    for (day, entry) in entries {
        entry.allow_only(&|name| ["text", "file", "part1", "part2", "env"].contains(&name))?;
        let answer =
            |name: &str| entry.optional(name, "a whole number, or text in quotes", text_of);
        let file = entry.optional("file", "a file's name in quotes", fields::Value::as_str)?;
        let text = match file {
            None => entry.get("text", "text in quotes", text_of)?,
            Some(_) if entry.names().any(|name| name == "text") => {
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
            is_guessed: false,
        });
    }
    let file = text.replace('\r', "");
    for example in &mut examples {
        let day = example.day.trim_start_matches("day").parse().unwrap_or(0);
        let as_guessed = guessed_entry(day, &example.text.replace('\r', ""), &example.answers);
        example.is_guessed = example.env.is_empty() && file.contains(&as_guessed);
    }
    Ok(examples)
}

fn variables(env: &fields::Value) -> Option<Vec<(String, String)>> {
    let mut variables = Vec::new();
    for (name, value) in env.as_table()? {
        let name = Some(name.get_ref()).filter(|name| !name.is_empty() && !name.contains('='))?;
        variables.push((name.to_string(), text_of(value.get_ref())?));
    }
    Some(variables)
}

impl WrittenExample {
    /// One that `new` has written, and that nothing has been pasted into.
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
