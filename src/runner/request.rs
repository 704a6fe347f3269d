//! The runner's arguments: a puzzle and a part. All others are for the `automata` command.

use advent_automata::REGISTRY;
use anyhow::{Result, anyhow, ensure};
use harness::{Row, name_in_words, text::quoted};
use itertools::Itertools;

const INSTALL: &str = "cargo install --path cli --locked";

#[derive(Default)]
pub struct Request {
    pub days: Vec<Row>,
    pub is_named: bool,
    part: Option<u8>,
}

pub fn help() -> String {
    format!(
        "Solves each part of each puzzle, or of the one that you name.\n\n\
         Usage: cargo run --release -- [PUZZLE] [-p PART]\n\n\
         The puzzles are {}.\n\
         To check, time or submit an answer, install the command `automata`:\n    {INSTALL}",
        puzzles()
    )
}

fn puzzles() -> String {
    REGISTRY.days().iter().map(|day| format!("{} ({})", day.name, day.day)).join(", ")
}

impl Request {
    pub fn parse(words: &[String]) -> Result<Self> {
        let request = Self::understand(words).ok_or_else(|| {
            anyhow!(
                "`cargo run` takes only a puzzle and `-p PART`, and the puzzles are {}\n\
                 help: for anything else, install the command once, and then type the second line:\n    \
                 {INSTALL}\n    \
                 cargo automata {}",
                puzzles(),
                words.iter().map(|word| quoted(word)).format(" ")
            )
        })?;
        let has_solver =
            |day: &Row| request.parts().any(|part| !REGISTRY.solvers_of(day.day, part).is_empty());
        ensure!(request.days.iter().any(has_solver), "there is no solver for that part");
        Ok(request)
    }

    pub fn parts(&self) -> impl Iterator<Item = u8> {
        (1..=2).filter(|&part| self.part.is_none_or(|asked| asked == part))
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
            [] => return Some(Self { days: REGISTRY.days(), is_named: false, part }),
            [name] => (*name).to_owned(),
            [year, day] => name_in_words(year, day)?,
            _ => return None,
        };
        let day = Row::find(&REGISTRY.days(), &name)?;
        Some(Self { days: vec![day], is_named: true, part })
    }
}
