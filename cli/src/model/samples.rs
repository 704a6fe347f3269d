//! Small values for unit tests.

use std::sync::Arc;

use advent_automata::harness::CALENDAR;

use super::{
    Record,
    input::{Input, InputName},
    outcome::{Answer, Outcome},
    puzzle::Puzzle,
    solver::{Backend, Function, Solver},
    times::Times,
    trial::{Expectation, Question, Trial},
};

pub fn puzzle(name: &str) -> Puzzle {
    let calendar = *CALENDAR.iter().find(|row| row.name == name).unwrap();
    Puzzle { calendar, crate_year: None, parts: if name == "nebula" { &[1] } else { &[1, 2] } }
}

/// The one called `fast` is the default.
pub fn solver(name: &str, part: u8) -> Solver {
    let backend = Backend::BuiltIn(Function { day: 17, name: Some(name.into()), is_stub: false });
    Solver { name: name.into(), part, is_default: name == "fast", backend }
}

pub fn question(puzzle_name: &str, part: u8, rows: &str, solver_names: &[&str]) -> Question {
    Question {
        puzzle: puzzle(puzzle_name),
        part,
        input: Arc::new(Input::new(InputName::File("é.txt".into()), rows.into())),
        solvers: solver_names.iter().map(|name| solver(name, part)).collect(),
        expectation: Expectation::Recorded(Record::default()),
    }
}

#[expect(clippy::unnecessary_wraps, reason = "it stands among failures")]
pub fn answer(text: &str) -> Outcome {
    Ok(Answer::new(text, Times::default()))
}

pub fn trial(outcomes: &[Outcome]) -> Trial {
    let names = &["fast", "mine", "third", "fourth"][..outcomes.len()];
    Trial { outcomes: outcomes.into(), ..Trial::of(&question("cubes", 1, "#\n", names)) }
}
