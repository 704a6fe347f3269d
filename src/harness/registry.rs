//! The solvers that the `#[aoc]` attributes register.

use std::error::Error;

use aoc_runner::{ArcStr, Runner};

use super::{CALENDAR, Origin, Row};

/// Runs a solver's generator, and returns the solver ready to run.
pub type Generator = fn(ArcStr) -> Result<Box<dyn Runner>, Box<dyn Error>>;

/// The day, part and name in a solver's attribute, and its generator.
pub type Registered = (u8, u8, Option<&'static str>, Generator);

// The build script writes these three.
pub static REGISTERED: &[Registered] = include!(concat!(env!("OUT_DIR"), "/solvers.rs"));
/// The days and parts whose unnamed solver is no more than `None` or `todo!()`.
pub const STUBS: &[(u8, u8)] = include!(concat!(env!("OUT_DIR"), "/stubs.rs"));
/// Each file that this library was built from, with its [`fingerprint`](super::attributes::fingerprint).
#[allow(clippy::unreadable_literal, reason = "nobody reads them")]
pub const SOURCES: &[(&str, u64)] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

pub fn solvers_of(day: u8) -> impl Iterator<Item = Registered> {
    REGISTERED.iter().copied().filter(move |&(its_day, ..)| its_day == day)
}

/// Every day that has a solver, or a row in the calendar.
pub fn days() -> impl Iterator<Item = Row> {
    (1..=25).filter_map(|day| {
        let has_solver = solvers_of(day).next().is_some();
        let row = CALENDAR.iter().find(|row| row.day == day).copied();
        row.or_else(|| has_solver.then(|| Row::plain(day, Origin::Unknown)))
    })
}

/// What to call a solver whose attribute has no name, beside others that have these `names`.
pub fn name_of_unnamed(is_ours: bool, names: &[&str]) -> &'static str {
    let mut choices = ["fast", "default"].into_iter().skip(usize::from(!is_ours));
    choices
        .find(|choice| !names.iter().any(|name| name.eq_ignore_ascii_case(choice)))
        .unwrap_or("(unnamed)")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_unnamed_solver_never_takes_the_name_of_another() {
        assert_eq!(name_of_unnamed(true, &["reference"]), "fast");
        assert_eq!(name_of_unnamed(true, &["Fast"]), "default");
        assert_eq!(name_of_unnamed(false, &["fast"]), "default");
        assert_eq!(name_of_unnamed(false, &["Default"]), "(unnamed)");
    }
}
