//! From a list of `#[aoc]` attributes to days with named solvers.
//!
//! All that differs between our days and a player's is settled here, and is plain data from then on.

use advent_automata::REGISTRY;
use days::Registration;
use harness::{Origin, Registered, Row, name_of_unnamed};

use crate::model::{Backend, Date, Day, Function, Host, Puzzle, Solver};

/// Returns every day that has a solver in this command, or a row in its calendar.
pub fn built_in_days() -> Vec<Day> {
    calendar_days(REGISTRY.calendar, Host::BuiltIn, &built_in_solvers())
}

pub(super) fn built_in_solvers() -> Vec<Registration> {
    let registration = |solver: &Registered| Registration {
        is_stub: solver.is_stub,
        ..Registration::new(solver.day, solver.part, solver.name.map(String::from))
    };
    REGISTRY.solvers.iter().map(registration).collect()
}

/// Returns every day that has one of these solvers, or a row in this calendar.
pub fn calendar_days(calendar: &[Row], host: Host, registered: &[Registration]) -> Vec<Day> {
    let rows = Row::all(calendar, |day| registered.iter().any(|solver| solver.day == day));
    rows.into_iter().map(|row| day(row, host, registered)).collect()
}

/// Returns the days of our checkout, as they are on disk.
pub fn checkout_days(calendar: &[Row], registered: &[Registration]) -> Vec<Day> {
    let built_in = built_in_days();
    let mut days = calendar_days(calendar, Host::Checkout, registered);
    for day in &mut days {
        if let Some(ours) = same_automaton(&built_in, day) {
            day.referees = referees(ours, day);
        }
    }
    days
}

/// Returns all 25 days of a player's crate. Only those with a solver are marked as listed.
pub fn crate_days(year: u16, registered: &[Registration]) -> Vec<Day> {
    let built_in = built_in_days();
    let crate_day = |number: u8| {
        let mut day =
            day(Row::plain(number, Origin::Advent { year, day: number }), Host::Crate, registered);
        day.is_listed = !day.solvers.is_empty();
        day.puzzle.crate_year = Some(year);
        // Our own puzzles have the same name in `answers.toml`, whichever crate solves them.
        match same_automaton(&built_in, &day) {
            Some(ours) => {
                day.puzzle.stored_name = ours.puzzle.stored_name;
                day.referees = referees(ours, &day);
            }
            None => day.puzzle.stored_name = harness::date_name(year, number).leak(),
        }
        day
    };
    (1..=25).map(crate_day).collect()
}

/// Returns the built-in day that has the same puzzle as `day`, if that is one of our three.
fn same_automaton<'a>(built_in: &'a [Day], day: &Day) -> Option<&'a Day> {
    let automaton = day.puzzle.automaton()?;
    built_in.iter().find(|ours| ours.puzzle.automaton() == Some(automaton))
}

/// Returns the default solvers of a built-in day, as guests among those of the same day on disk.
fn referees(ours: &Day, on_disk: &Day) -> Vec<Solver> {
    let is_free = |name: &&str| !on_disk.solvers.iter().any(|solver| solver.is_named(name));
    let name = ["fast", "automata"].into_iter().find(is_free).unwrap_or("installed");
    let defaults = ours.solvers.iter().filter(|solver| solver.is_default);
    defaults
        .map(|solver| Solver { name: name.into(), is_a_guest: true, ..solver.clone() })
        .collect()
}

pub(super) fn day(calendar: Row, host: Host, registered: &[Registration]) -> Day {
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
    let puzzle = Puzzle { calendar, stored_name: calendar.name, crate_year: None, parts };
    let solvers = parts.iter().flat_map(|&part| solvers(&puzzle, host, of_part(part))).collect();
    Day { puzzle, solvers, referees: Vec::new(), is_listed: true }
}

/// Returns the solvers of one part, with the default first. The default is the unnamed one, or else the first.
fn solvers(puzzle: &Puzzle, host: Host, mut registered: Vec<&Registration>) -> Vec<Solver> {
    if let Some(unnamed) = registered.iter().position(|solver| solver.name.is_none()) {
        registered[..=unnamed].rotate_right(1);
    }
    let has_ours = host.has_our_days() && puzzle.automaton().is_some();
    let taken: Vec<&str> = registered.iter().filter_map(|solver| solver.name.as_deref()).collect();
    let unnamed = name_of_unnamed(has_ours, &taken);
    let solver = |(position, Registration { part, name, is_stub, .. }): (usize, &Registration)| {
        let function = Function {
            day: puzzle.calendar.day,
            name: name.clone(),
            is_stub: *is_stub && name.is_none(),
            is_ours: has_ours && name.as_ref().is_none_or(|name| name == "reference"),
            host,
        };
        Solver {
            name: name.as_deref().unwrap_or(unnamed).into(),
            part: *part,
            is_default: position == 0,
            is_requested: false,
            is_a_guest: false,
            backend: Backend::Function(function),
        }
    };
    registered.into_iter().enumerate().map(solver).collect()
}
