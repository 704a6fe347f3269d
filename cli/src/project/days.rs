//! From a list of `#[aoc]` attributes to days with named solvers.

use advent_automata::harness::{
    self, Origin, REGISTERED, Registered, Row, STUBS, attributes::Registration, name_of_unnamed,
};

use crate::model::{Backend, Date, Day, Function, Puzzle, Solver};

/// Every day that has a solver in this program, or a row in its calendar.
pub fn built_in_days() -> Vec<Day> {
    let registered = built_in_solvers();
    harness::days().map(|row| day(row, None, &registered)).collect()
}

pub(super) fn built_in_solvers() -> Vec<Registration> {
    let registration = |&(day, part, name, _): &Registered| Registration {
        is_stub: STUBS.contains(&(day, part)),
        ..Registration::new(day, part, name.map(String::from))
    };
    REGISTERED.iter().map(registration).collect()
}

/// All 25 days of a player's crate.
pub fn crate_days(year: u16, registered: &[Registration]) -> Vec<Day> {
    let row = |number: u8| Row::plain(number, Origin::Advent { year, day: number });
    (1..=25).map(|number| day(row(number), Some(year), registered)).collect()
}

pub(super) fn day(calendar: Row, crate_year: Option<u16>, registered: &[Registration]) -> Day {
    let of_part = |part: u8| -> Vec<&Registration> {
        registered
            .iter()
            .filter(|solver| solver.day == calendar.day && solver.part == part)
            .collect()
    };
    let is_set_in_one_part = match calendar.origin {
        Origin::Advent { year, day } => Date::new(year, day).is_ok_and(Date::is_last),
        Origin::Foobar => true,
        Origin::Unknown => false,
    };
    let parts: &[u8] = if is_set_in_one_part && of_part(2).is_empty() { &[1] } else { &[1, 2] };
    let puzzle = Puzzle { calendar, crate_year, parts };
    let solvers = parts.iter().flat_map(|&part| solvers(&puzzle, part, of_part(part))).collect();
    Day { puzzle, solvers }
}

/// The default solver is the unnamed one, or else the first.
fn solvers(puzzle: &Puzzle, part: u8, mut registered: Vec<&Registration>) -> Vec<Solver> {
    if let Some(unnamed) = registered.iter().position(|solver| solver.name.is_none()) {
        registered[..=unnamed].rotate_right(1);
    }
    let is_in_a_crate = puzzle.crate_year.is_some();
    let taken: Vec<&str> = registered.iter().filter_map(|solver| solver.name.as_deref()).collect();
    let unnamed = name_of_unnamed(!is_in_a_crate && puzzle.automaton().is_some(), &taken);
    let solver = |(position, Registration { name, is_stub, .. }): (usize, &Registration)| {
        let function = Function {
            day: puzzle.calendar.day,
            name: name.clone(),
            is_stub: *is_stub && name.is_none(),
        };
        Solver {
            name: name.as_deref().unwrap_or(unnamed).into(),
            part,
            is_default: position == 0,
            backend: if is_in_a_crate {
                Backend::Crate(function)
            } else {
                Backend::BuiltIn(function)
            },
        }
    };
    registered.into_iter().enumerate().map(solver).collect()
}
