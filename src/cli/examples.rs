//! `examples.toml`, which gives any day its worked examples.

use std::{collections::BTreeMap, fs, path::Path};

use advent_automata::harness::{CALENDAR, decode};
use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;

use crate::{
    answers::Value,
    paths::{exists, shown},
    puzzle::Puzzle,
};

pub const FILE: &str = "examples.toml";

#[derive(Default, Deserialize)]
pub struct Examples(BTreeMap<String, Vec<Example>>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Example {
    pub text: Value,
    pub part1: Option<Value>,
    pub part2: Option<Value>,
    #[serde(default)]
    pub env: BTreeMap<String, Value>,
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
                "{}: {}\nhelp: start each example with a line such as [[day1]], and put a very large number in quotes",
                shown(&path),
                error.to_string().trim_end()
            )
        })
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let (text, is_damaged) = decode(bytes);
        ensure!(!is_damaged, "it is not UTF-8, so save it as UTF-8");
        let examples: Self = toml_edit::de::from_str(&text)?;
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
