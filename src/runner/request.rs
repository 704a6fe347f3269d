//! The runner's arguments: a puzzle and a part. All others are for the `automata` command.

use advent_automata::harness::{Row, days, name_in_words, printable};
use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;

use super::solve::default_solvers;

#[derive(Default)]
pub struct Request {
    pub days: Vec<Row>,
    pub is_named: bool,
    pub part: Option<u8>,
}

impl Request {
    pub fn parse(words: &[String]) -> Result<Self> {
        let request = Self::understand(words).ok_or_else(|| {
            anyhow!(
                "`cargo run` takes only a puzzle and `-p PART`, and the puzzles are {}\n\
                 help: for anything else, install the command once, and then type the second line:\n    \
                 cargo install --path cli --locked\n    \
                 cargo automata {}",
                days().map(|day| format!("{} ({})", day.name, day.day)).format(", "),
                words.iter().map(|word| quoted(word)).format(" ")
            )
        })?;
        let has_solver = |day: &Row| default_solvers(day.day, request.part).next().is_some();
        ensure!(request.days.iter().any(has_solver), "there is no solver for that part");
        Ok(request)
    }

    fn understand(words: &[String]) -> Option<Self> {
        let mut part = None;
        let mut names: Vec<&str> = Vec::new();
        let mut words = words.iter().map(String::as_str);
        while let Some(word) = words.next() {
            match word {
                "-p" | "--part" => part = Some(words.next()?.parse().ok()?),
                "-p1" | "-p2" => part = word[2..].parse().ok(),
                "-d" | "--day" => names.push(words.next()?),
                _ => names.push(word),
            }
        }
        let name = match names.strip_prefix(&["run"]).unwrap_or(&names) {
            [] => return Some(Self { days: days().collect(), is_named: false, part }),
            [name] => (*name).to_owned(),
            [year, day] => name_in_words(year, day)?,
            _ => return None,
        };
        Some(Self { days: vec![days().find(|day| day.is_named(&name))?], is_named: true, part })
    }
}

/// A word that can be pasted into a shell.
fn quoted(word: &str) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "-_./,=:".contains(symbol);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    format!("'{}'", printable(word).replace('\'', r"'\''"))
}
