//! The puzzles and their solvers, as the `#[aoc]` attributes register them.

use std::{error::Error, sync::LazyLock};

use aoc_runner::{ArcStr, Runner};

use crate::{
    Factory,
    calendar::{CALENDAR, Origin, Row},
    harness::Extras,
    puzzles::EXTRAS,
};

/// Runs a solver's generator, and returns the solver ready to run.
pub(super) type Generator = fn(ArcStr) -> Result<Box<dyn Runner>, Box<dyn Error>>;

/// The day, part and name in each attribute. `build/solvers.rs` writes this list.
static REGISTERED: &[(u8, u8, Option<&str>, Generator)] =
    include!(concat!(env!("OUT_DIR"), "/solvers.rs"));

pub struct Puzzle {
    pub row: Row,
    /// The other ways to name the puzzle, such as `17` and `day17`.
    pub aliases: [&'static str; 2],
    /// In order of part. Within a part the default solver comes first.
    pub solvers: Vec<Solver>,
    pub extras: Option<&'static Extras>,
}

pub struct Solver {
    pub part: u8,
    pub name: &'static str,
    pub(super) generator: Generator,
}

impl Puzzle {
    /// Every day that has a solver or a row in the calendar, in order.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Puzzle>> =
            LazyLock::new(|| (1..=25).filter_map(Puzzle::of_day).collect());
        &ALL
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|puzzle| {
            puzzle
                .aliases
                .iter()
                .chain([&puzzle.row.name])
                .any(|own| own.eq_ignore_ascii_case(name))
        })
    }

    pub fn name(&self) -> &'static str {
        self.row.name
    }

    /// The parts that the puzzle has, whether or not they have solvers yet.
    pub fn parts(&self) -> &'static [u8] {
        let has_one = self.row.origin == Origin::Foobar && self.solvers_of(2).next().is_none();
        if has_one { &[1] } else { &[1, 2] }
    }

    pub fn solvers_of(&self, part: u8) -> impl Iterator<Item = &Solver> {
        self.solvers.iter().filter(move |solver| solver.part == part)
    }

    fn of_day(day: u8) -> Option<Self> {
        let extras = EXTRAS.into_iter().find(|extras| extras.day == day);
        let mut solvers: Vec<Solver> = Vec::new();
        for part in [1, 2] {
            let registered = REGISTERED.iter().filter(|entry| (entry.0, entry.1) == (day, part));
            let is_fast = |name: &str| name.eq_ignore_ascii_case("fast");
            let is_free = !registered.clone().any(|entry| entry.2.is_some_and(is_fast));
            let unnamed = if extras.is_some() && is_free { "fast" } else { "default" };
            let first = solvers.len();
            for &(_, _, name, generator) in registered {
                let at = if name.is_none() { first } else { solvers.len() };
                solvers.insert(at, Solver { part, name: name.unwrap_or(unnamed), generator });
            }
        }
        let row = CALENDAR.iter().find(|row| row.day == day).copied();
        (row.is_some() || !solvers.is_empty()).then(|| {
            let name: &'static str = format!("day{day}").leak();
            let row = row.unwrap_or(Row { day, name, origin: Origin::Unknown });
            Self { row, aliases: [&name["day".len()..], name], solvers, extras }
        })
    }
}

impl Solver {
    /// A solver that no attribute has registered, for testing what is done with wrong ones.
    pub fn new(part: u8, name: &'static str, generator: Generator) -> Self {
        Self { part, name, generator }
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Grid, harness::Settings};

    fn under_cargo_aoc(name: &str, text: &str) -> String {
        let runner = (Puzzle::named(name).unwrap().solvers[0].generator)(ArcStr::from(text));
        runner.unwrap().try_run().unwrap().to_string()
    }

    /// Only our own solvers are asked, since the user's may be wrong or unfinished.
    #[test]
    fn the_registered_functions_answer_the_worked_examples() {
        let mut answered = 0;
        for extras in EXTRAS {
            let puzzle = Puzzle::named(&extras.day.to_string()).unwrap();
            for example in extras.examples {
                let settings = Settings { steps: example.steps, ..Settings::default() };
                let ours = puzzle.solvers_of(example.part).enumerate();
                for (_, solver) in ours.filter(|(i, solver)| *i == 0 || solver.name == "reference")
                {
                    for form in example.forms {
                        assert_eq!(
                            solver.answer(&ArcStr::from(form), settings).unwrap(),
                            example.answer
                        );
                        answered += 1;
                    }
                }
            }
        }
        assert_eq!(answered, 16);
    }

    #[test]
    fn under_cargo_aoc_an_answer_carries_the_remarks_on_its_input() {
        let sample = Puzzle::named("cubes").unwrap().extras.unwrap().sample;
        let digits = sample.replace('#', "1,").replace('.', "0,").replace('\n', "\r\n");
        for form in [sample, &digits] {
            assert_eq!(
                under_cargo_aoc("cubes", form),
                "290 (sample: save your input as input/2020/day17.txt)"
            );
        }
        assert!(
            under_cargo_aoc("cubes", &sample[..27])
                .contains("(the grid is 3×8 (rows × columns), but")
        );
        assert_eq!(under_cargo_aoc("cubes", &Grid::blank(8, 8).to_string()), "0");
        assert_eq!(under_cargo_aoc("nebula", "My scan:\nO"), "4 (skipped line 1)");
    }

    #[test]
    fn random_inputs_are_such_as_the_sites_set() {
        let mut random = fastrand::Rng::with_seed(1);
        for extras in EXTRAS {
            for _ in 0..10 {
                let grid = (extras.random)(&mut random);
                assert!(
                    (extras.is_fair)(&grid)
                        && extras.odd_size(&grid).is_none()
                        && grid.population() > 0
                );
            }
        }
    }
}
