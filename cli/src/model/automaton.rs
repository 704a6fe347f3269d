//! Our three puzzles.

use advent_automata::{
    cubes,
    lights::{self, Corners},
    specs::{SCAN, START, YARD},
};
use harness::{InputSpec, Row};

/// One of our three puzzles. A day of a player's crate can be one of them too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Automaton {
    Nebula,
    Cubes,
    Lights,
}

impl Automaton {
    pub fn of(row: &Row) -> Option<Self> {
        [Self::Nebula, Self::Cubes, Self::Lights].into_iter().find(|ours| ours.spec().is_of(row))
    }

    /// Returns what the puzzle's real inputs look like.
    pub fn spec(self) -> &'static InputSpec {
        match self {
            Self::Nebula => &SCAN,
            Self::Cubes => &START,
            Self::Lights => &YARD,
        }
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }

    /// Returns the steps that the puzzle takes. The nebula takes none.
    pub fn steps(self) -> Option<u64> {
        match self {
            Self::Nebula => None,
            Self::Cubes => Some(cubes::STEPS),
            Self::Lights => Some(lights::STEPS),
        }
    }
}

/// Returns what the corners of the lights do in a part.
pub fn corners_in(part: u8) -> Corners {
    if part == 1 { Corners::Free } else { Corners::Stuck }
}

/// Returns the dimensions that the cubes have in a part.
pub fn dimensions_in(part: u8) -> u64 {
    2 + u64::from(part)
}
