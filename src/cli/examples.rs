//! `examples.toml`, which gives any day its worked examples.

use std::{collections::BTreeMap, fmt, fs, path::Path};

use advent_automata::harness::{CALENDAR, decode};
use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;

use crate::{
    paths::{exists, shown},
    puzzle::Puzzle,
};

pub const FILE: &str = "examples.toml";

#[derive(Default, Deserialize)]
pub struct Examples(BTreeMap<String, Vec<Example>>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Example {
    pub text: String,
    pub part1: Option<Value>,
    pub part2: Option<Value>,
    #[serde(default)]
    pub env: BTreeMap<String, Value>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "this must be a whole number, or text in quotes")]
pub enum Value {
    Number(i64),
    Text(String),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            // The file's own line ends are no part of an example.
            Self::Text(text) => text.replace("\r\n", "\n").fmt(f),
        }
    }
}

impl Examples {
    pub fn in_folder(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        if !exists(&path) {
            return Ok(Self::default());
        }
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", shown(&path)))?;
        Self::parse(&bytes).map_err(|error| {
            anyhow!(
                "{}: {}\nhelp: the file is left as it is; correct it",
                shown(&path),
                error.to_string().trim_end()
            )
        })
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let examples: Self = toml_edit::de::from_str(&decode(bytes).context("it is not text")?)?;
        for (name, list) in &examples.0 {
            let day = name.strip_prefix("day").and_then(|day| day.parse::<u8>().ok());
            let is_a_day = day.is_some_and(|day| (1..=25).contains(&day))
                || CALENDAR.iter().any(|row| row.name == name);
            ensure!(is_a_day, "`{name}` is no day: write [[day1]] to [[day25]]");
            for variable in list.iter().flat_map(|example| example.env.keys()) {
                ensure!(
                    !variable.is_empty() && !variable.contains('='),
                    "`{variable}` in {name} is no variable's name"
                );
            }
        }
        Ok(examples)
    }

    pub fn of<'a>(&'a self, puzzle: &'a Puzzle) -> impl Iterator<Item = &'a Example> {
        self.0.iter().filter(|(name, _)| puzzle.is_named(name)).flat_map(|(_, list)| list)
    }

    pub fn mentions(&self, puzzle: &Puzzle) -> bool {
        self.0.keys().any(|name| puzzle.is_named(name))
    }
}
