//! The solvers that the `#[aoc]` attributes register.

use std::error::Error;

use aoc_runner::{ArcStr, Runner};

/// Runs a solver's generator, and returns the solver ready to run.
type Generator = fn(ArcStr) -> Result<Box<dyn Runner>, Box<dyn Error>>;

/// The day, part and name in each attribute. The build script writes this list.
pub static REGISTERED: &[(u8, u8, Option<&str>, Generator)] =
    include!(concat!(env!("OUT_DIR"), "/solvers.rs"));

/// What to call a solver whose attribute has no name, beside others that have these `names`.
pub fn name_of_unnamed(is_ours: bool, names: &[&str]) -> &'static str {
    let mut choices = ["fast", "default"].into_iter().skip(usize::from(!is_ours));
    choices
        .find(|it| !names.iter().any(|name| name.eq_ignore_ascii_case(it)))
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
