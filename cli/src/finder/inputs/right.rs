//! The right answers and the next step for an input, worked out by our engines without a worker process.

use advent_automata::{Grid, Options, cubes, lights, nebula};

use super::grids::tabulate;
use crate::model::{Automaton, Input, Puzzle, corners_in, dimensions_in};

/// The size in bytes of the largest input that we solve here. No player's program would get through more.
const LARGEST_SOLVED: usize = 1 << 20;

/// A picture of a grid of lights, or of one two-dimensional slice of the cubes.
#[derive(Debug)]
pub struct Slice {
    pub name: Option<&'static str>,
    pub rows: String,
    /// How many cells the picture reaches beyond the input on each side.
    pub margin: usize,
}

impl Automaton {
    /// Returns the right answer to a part, unless finding it could take long.
    pub fn solve(self, grid: &Grid, part: u8) -> Option<String> {
        let options = &Options::new();
        let count = match self {
            Self::Nebula => {
                let (height, width) = (grid.height(), grid.width());
                let is_quick = height.min(width) <= 12 && height.max(width) <= 500;
                (part == 1 && is_quick).then(|| nebula::count(grid, options))?
            }
            Self::Cubes => cubes::count(grid, dimensions_in(part), cubes::STEPS, options),
            Self::Lights => {
                lights::count(grid, corners_in(part), lights::STEPS, options).map(Into::into)
            }
        };
        Some(count.ok()?.to_string())
    }

    /// Returns what the first step of a part makes of a grid.
    pub fn next_step(self, grid: &Grid, part: u8) -> Vec<Slice> {
        match self {
            Self::Nebula => Vec::new(),
            Self::Cubes => slices_after_one_cycle(grid, part),
            Self::Lights => {
                let next = lights::after(grid, corners_in(part), 1, &Options::new());
                next.iter()
                    .map(|next| Slice { name: None, rows: next.to_string(), margin: 0 })
                    .collect()
            }
        }
    }
}

/// Returns the answer to each part, as far as we can find it at once.
pub fn right_answers(puzzle: &Puzzle, input: &Input) -> [Option<String>; 2] {
    answers_to(puzzle, input.rows())
}

pub(super) fn answers_to(puzzle: &Puzzle, rows: &str) -> [Option<String>; 2] {
    let Some(automaton) = puzzle.automaton().filter(|_| rows.len() <= LARGEST_SOLVED) else {
        return [None, None];
    };
    let grid: Option<Grid> = rows.parse().ok();
    [1, 2].map(|part| automaton.solve(grid.as_ref()?, part))
}

pub fn live_cells(puzzle: &Puzzle, input: &Input) -> Option<u64> {
    Some(input.rows().matches(puzzle.spec()?.live).count() as u64)
}

/// Returns the input's own slice, and one beside it. After one cycle, all those beside it are alike.
fn slices_after_one_cycle(start: &Grid, part: u8) -> Vec<Slice> {
    let Ok(slices) = cubes::slices(start, dimensions_in(part), 1, &Options::new()) else {
        return Vec::new();
    };
    let names = if part == 1 { ["z=0", "z=±1"] } else { ["z=w=0", "z or w=±1"] };
    let margin = slices.margin();
    let slice = |(z, name): (i64, &'static str)| {
        let cubes = slices.get(&[z, 0][..usize::from(part)]);
        let is_active = |y: usize, x: usize| cubes.is_some_and(|cubes| cubes.get(y, x));
        let grid = tabulate(start.height() + 2 * margin, start.width() + 2 * margin, is_active);
        Slice { name: Some(name), rows: grid.to_string(), margin }
    };
    (0..).zip(names).map(slice).collect()
}
