//! Small values for unit tests.

use std::sync::Arc;

use advent_automata::REGISTRY;

use super::{
    Record,
    input::{Input, InputName},
    outcome::{Answer, Outcome},
    puzzle::{Day, Puzzle},
    solver::{Backend, Function, Host, Solver},
    times::Times,
    trial::{Expectation, Question, Trial},
};

pub fn puzzle(name: &str) -> Puzzle {
    let calendar = *REGISTRY.calendar.iter().find(|row| row.name == name).unwrap();
    let parts: &[u8] = if name == "nebula" { &[1] } else { &[1, 2] };
    Puzzle { calendar, stored_name: calendar.name, crate_year: None, parts }
}

pub fn day(name: &str, solvers: Vec<Solver>) -> Day {
    Day { puzzle: puzzle(name), solvers, referees: Vec::new(), is_listed: true }
}

/// Returns a built-in solver. The one called `fast` is ours, and is the default.
pub fn solver(name: &str, part: u8) -> Solver {
    let backend = Backend::Function(Function {
        day: 17,
        name: Some(name.into()),
        is_stub: false,
        is_ours: name == "fast",
        host: Host::BuiltIn,
    });
    Solver {
        name: name.into(),
        part,
        is_default: name == "fast",
        is_requested: false,
        is_a_guest: false,
        backend,
    }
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
