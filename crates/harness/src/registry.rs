//! The days of one crate, and their solvers.

use crate::{InputSpec, Origin, Registered, Row};

#[derive(Clone, Copy)]
pub struct Registry {
    pub calendar: &'static [Row],
    pub specs: &'static [&'static InputSpec],
    pub solvers: &'static [Registered],
}

impl Registry {
    /// Returns every day that has a solver, or a row in the calendar.
    pub fn days(self) -> Vec<Row> {
        Row::all(self.calendar, |day| self.solvers.iter().any(|solver| solver.day == day))
    }

    /// Returns what we know of a puzzle's inputs, if it is one of our three.
    pub fn spec_of(self, row: &Row) -> Option<&'static InputSpec> {
        self.specs.iter().copied().find(|spec| spec.is_of(row))
    }

    /// Returns the row of one of our three puzzles, if that has this date.
    pub fn ours_on(self, origin: Origin) -> Option<&'static Row> {
        self.calendar.iter().find(|row| row.origin == origin && self.spec_of(row).is_some())
    }

    /// Returns the solvers of a part. The default comes first, which is the unnamed one if there is one.
    pub fn solvers_of(self, day: u8, part: u8) -> Vec<Registered> {
        let mut solvers = self.solvers.to_vec();
        solvers.retain(|solver| (solver.day, solver.part) == (day, part));
        solvers.sort_by_key(|solver| solver.name.is_some());
        solvers
    }
}

/// Returns the name to show for a solver whose attribute has none. It is `fast` for our own puzzles and
/// otherwise `default`, and it avoids the `names` of the part's other solvers.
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
