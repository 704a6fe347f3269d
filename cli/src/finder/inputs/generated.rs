//! Inputs such as the puzzle's site would set. The same number always gives the same one.

use std::cmp::Ordering;

use advent_automata::Grid;
use fastrand::Rng;

use super::{
    grids::{grid_of, rows_of, soup, still_lifes, tabulate},
    right::answers_to,
    scans,
};
use crate::model::{Automaton, Puzzle};

/// The number of scans at the start of a hunt that grow from the smallest size to the largest.
const GROWING_INPUTS: u32 = 20;

impl Automaton {
    /// Returns the side down to which a grid may be cropped. People's solvers for the lights and the cubes
    /// assume the size of the real inputs, so those are never cropped.
    pub fn shortest_side(self) -> Option<usize> {
        (self == Self::Nebula).then_some(3)
    }

    /// Whether a grid keeps the promises that the puzzle makes of its inputs.
    pub fn keeps_promises(self, grid: &Grid) -> bool {
        self != Self::Nebula || scans::could_be_foobars(grid)
    }

    /// Makes the input with this number, in a hunt of `count` inputs.
    pub fn random_rows(self, number: u32, count: u32) -> String {
        let random = &mut Rng::with_seed(number.into());
        let growing = count.min(GROWING_INPUTS);
        let grid = match (self.spec().side, number.cmp(&growing)) {
            (Some(side), _) => soup(side, side, random),
            (None, Ordering::Less) => {
                scans::random_scan(Some(f64::from(number - 1) / f64::from(growing - 1)), random)
            }
            (None, Ordering::Equal) => scans::random_scan(Some(1.0), random),
            (None, Ordering::Greater) => scans::random_scan(None, random),
        };
        rows_of(self.spec(), &grid)
    }

    /// Makes random rows of the same size as `rows`, as far as the puzzle allows that size.
    pub fn rows_like(self, rows: &str, number: u32) -> String {
        let random = &mut Rng::with_seed(number.into());
        let grid = grid_of(rows);
        let (height, width) = (grid.height(), grid.width());
        let like = match self {
            Self::Nebula => {
                scans::random_scan_of_size(height.clamp(3, 9), width.clamp(3, 50), random)
            }
            Self::Cubes => soup(height, width, random),
            Self::Lights => soup_with_dark_corners(height, width, random),
        };
        rows_of(self.spec(), &like)
    }

    /// Returns the least that `rows` could be shrunk to.
    pub fn empty_rows(self, rows: &str) -> String {
        let grid = grid_of(rows);
        let cropped = |side: usize| side.min(self.shortest_side().unwrap_or(side));
        rows_of(self.spec(), &tabulate(cropped(grid.height()), cropped(grid.width()), |_, _| false))
    }
}

/// Makes inputs whose answers should differ from those for `rows`, to test whether a program reads its input.
/// For a puzzle other than our three, the only such input that we know is the empty one.
pub fn unlike_rows(puzzle: &Puzzle, rows: &str) -> Vec<String> {
    let Some(automaton) = puzzle.automaton() else {
        return if rows.is_empty() { Vec::new() } else { vec![String::new()] };
    };
    let answers = answers_to(puzzle, rows);
    let has_other_answers = |other: &String| {
        let mut pairs = answers.iter().zip(answers_to(puzzle, other));
        pairs.all(|(answer, other)| answer.is_none() || *answer != other)
    };
    let grid = grid_of(rows);
    let random = (1..=20).map(|number| automaton.rows_like(rows, number)).find(has_other_answers);
    let still = rows_of(automaton.spec(), &still_lifes(grid.height(), grid.width()));
    let has_still_lifes = automaton != Automaton::Nebula && still != rows;
    random.into_iter().chain(has_still_lifes.then_some(still)).collect()
}

/// Makes a random grid of lights that shows the commonest mistakes, which are in the corners. Each corner
/// starts dark and has a lit neighbour along both edges, so that it makes a difference at once.
fn soup_with_dark_corners(height: usize, width: usize, random: &mut Rng) -> Grid {
    tabulate(height, width, |y, x| {
        let from_corner = y.min(height - 1 - y) + x.min(width - 1 - x);
        if from_corner <= 1 && height.min(width) > 4 { from_corner == 1 } else { random.bool() }
    })
}
