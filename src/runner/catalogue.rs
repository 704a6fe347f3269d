//! The puzzles, and how to ask each one a question.

use num_bigint::BigUint;

use crate::{
    Grid, LimitError, Options, cubes,
    lights::{self, Corners},
    nebula,
    slots::{self, Slot},
};

pub static PUZZLES: &[Puzzle] = &[
    Puzzle {
        name: "nebula",
        slot: slots::NEBULA,
        parts: &[1],
        advent: None,
        steps: None,
        has_dims: false,
        published: &[
            ("O.O\n.O.\nO.O", 4),
            ("O.O..OOO\nO.O...O.\nOOO...O.\nO.O...O.\nO.O..OOO", 254),
            ("OO.O.O.OO.\nOO....OOO.\nOO.......O\n.O....OO..", 11567),
        ],
        solve: |scan, _, solver, options| match solver {
            Solver::Fast => nebula::count(scan, options),
            Solver::Reference => nebula::reference::count(scan, options),
        },
    },
    Puzzle {
        name: "cubes",
        slot: slots::CUBES,
        parts: &[1, 2],
        advent: Some(Advent { year: 2020, day: 17, size: (8, 8) }),
        steps: Some(cubes::STEPS),
        has_dims: true,
        published: &[],
        solve: |start, question, solver, options| match solver {
            Solver::Fast => cubes::count(start, question.dims(), question.steps, options),
            Solver::Reference => {
                cubes::reference::count(start, question.dims(), question.steps, options)
            }
        },
    },
    Puzzle {
        name: "lights",
        slot: slots::LIGHTS,
        parts: &[1, 2],
        advent: Some(Advent { year: 2015, day: 18, size: (100, 100) }),
        steps: Some(lights::STEPS),
        has_dims: false,
        published: &[],
        solve: |start, question, solver, options| {
            let count =
                if solver == Solver::Fast { lights::count } else { lights::reference::count };
            count(start, question.corners(), question.steps, options).map(BigUint::from)
        },
    },
];

pub struct Puzzle {
    pub name: &'static str,
    pub slot: Slot,
    pub parts: &'static [u8],
    pub advent: Option<Advent>,
    /// The steps that the puzzle asks for, if it has steps.
    pub steps: Option<u64>,
    pub has_dims: bool,
    /// Grids whose answer to part 1 is public. They only ever judge a computed answer.
    pub published: &'static [(&'static str, u32)],
    pub solve: fn(&Grid, Question, Solver, &Options) -> Result<BigUint, LimitError>,
}

/// A puzzle's place in Advent of Code, and the height and width of its real inputs.
#[derive(Clone, Copy)]
pub struct Advent {
    pub year: u16,
    pub day: u8,
    pub size: (usize, usize),
}

impl Puzzle {
    pub fn named(name: &str) -> Option<&'static Self> {
        PUZZLES.iter().find(|puzzle| puzzle.name == name)
    }

    /// A part as the puzzle's site asks it.
    pub fn question(&self, part: u8) -> Question {
        Question { variant: Variant::Part(part), steps: self.steps.unwrap_or(0) }
    }

    /// Whether `grid` is the sample, wherever it was read from.
    pub fn is_sample(&self, grid: &Grid) -> bool {
        self.slot.sample.parse::<Grid>().is_ok_and(|sample| sample == *grid)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Question {
    pub variant: Variant,
    pub steps: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Variant {
    Part(u8),
    Dims(u64),
}

impl Question {
    pub fn part(self) -> Option<u8> {
        match self.variant {
            Variant::Part(part) => Some(part),
            Variant::Dims(_) => None,
        }
    }

    pub fn dims(self) -> u64 {
        match self.variant {
            Variant::Part(part) => u64::from(part) + 2,
            Variant::Dims(dims) => dims,
        }
    }

    pub fn corners(self) -> Corners {
        if self.part() == Some(2) { Corners::Stuck } else { Corners::Free }
    }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Solver {
    /// The vector kernels
    Fast,
    /// The obvious solution, for small jobs
    Reference,
}

impl Solver {
    pub const ALL: [Self; 2] = [Self::Fast, Self::Reference];

    pub fn name(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::Reference => "reference",
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;

    #[test]
    fn the_catalogue_has_a_row_for_each_slot() {
        assert!(PUZZLES.iter().map(|puzzle| &puzzle.slot).eq(slots::SLOTS));
        assert!(PUZZLES.iter().map(|puzzle| puzzle.slot.day).all_unique());
    }

    #[test]
    fn the_catalogue_lists_exactly_the_solvers_registered_with_cargo_aoc() {
        // The macros write this list whenever the crate is compiled.
        let list = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/target/aoc/completed.json"));
        let list: serde_json::Value =
            serde_json::from_slice(&list.expect("touch src/lib.rs")).unwrap();
        let registered = list["parts"].as_array().unwrap().iter().map(|solver| {
            format!(
                "{} {} {}",
                solver["day"],
                solver["part"],
                solver["name"].as_str().unwrap_or("fast")
            )
        });
        let listed = PUZZLES.iter().flat_map(|puzzle| {
            iproduct!(puzzle.parts, Solver::ALL)
                .map(|(part, solver)| format!("{} {part} {}", puzzle.slot.day, solver.name()))
        });
        assert_eq!(registered.sorted().collect_vec(), listed.sorted().collect_vec());
    }
}
