//! The description that each of our puzzles has.

use std::cmp::Ordering;

use advent_automata::{Grid, LimitError, Options, cubes::Formula, lights::Corners};
use fastrand::Rng;
use harness::Form;

use super::{
    grids::{grid_of, rows_of, tabulate},
    mistakes::Catalogue,
};
use crate::model::{Input, Slice, Variation};

const GROWING_INPUTS: u32 = 20;

pub type FindFormula = fn(&Input, &Options) -> Result<Formula, LimitError>;

pub struct Descriptor {
    pub shape: Shape,
    /// The steps that the puzzle takes, if `--steps` may ask for others.
    pub steps: Option<u64>,
    /// Whether `--dims` applies.
    pub has_dimensions: bool,
    /// Makes an input such as the site would set. If those come in many sizes, it may be asked for
    /// one that is a share of the way from the smallest to the largest.
    pub random: fn(Option<f64>, &mut Rng) -> Grid,
    /// Makes one like that with the given height and width, if the puzzle allows them.
    pub random_of_size: fn(usize, usize, &mut Rng) -> Grid,
    /// The right answer to a part, unless that could take long.
    pub solve: fn(&Grid, u8) -> Option<String>,
    /// The mistakes that can be made in a part, which has this many steps.
    pub mistakes: Option<fn(u8, u64) -> Catalogue>,
    /// What the first step of a part makes of a grid.
    pub next_step: fn(&Grid, u8) -> Vec<Slice>,
    pub scene: Scene,
    pub formula: Option<FindFormula>,
}

/// What the puzzle's inputs look like. Those that we make must look so too.
pub struct Shape {
    pub form: &'static Form,
    /// A grid keeps its size, since people's solvers assume it, unless the real inputs come in many
    /// sizes. It may then be cropped down to this.
    pub shortest_side: Option<usize>,
    /// Whether a grid keeps the promises that the puzzle makes of its inputs.
    pub keeps_promises: fn(&Grid) -> bool,
}

/// What `show` draws, with what each part means to the engine.
#[derive(Clone, Copy)]
pub enum Scene {
    Nebula,
    Cubes { dims: [u64; 2] },
    Lights { corners: [Corners; 2] },
}

impl Descriptor {
    /// The published answer, if this is the input and the question of a worked example.
    pub fn published(&self, input: &Input, part: u8) -> Option<&'static str> {
        let Variation { steps, dims: None } = input.variation else { return None };
        self.shape.form.published(input.rows(), part, steps)
    }

    /// The same number in a hunt of `count` inputs always gives the same rows. The first ones grow.
    pub fn random_rows(&self, number: u32, count: u32) -> String {
        let growing = count.min(GROWING_INPUTS);
        let share = match number.cmp(&growing) {
            Ordering::Less => Some(f64::from(number - 1) / f64::from(growing - 1)),
            Ordering::Equal => Some(1.0),
            Ordering::Greater => None,
        };
        rows_of(self.shape.form, &(self.random)(share, &mut Rng::with_seed(number.into())))
    }

    /// Random rows of the same size as `rows`. The same number always gives the same ones.
    pub fn rows_like(&self, rows: &str, number: u32) -> String {
        let grid = grid_of(rows);
        let mut random = Rng::with_seed(number.into());
        rows_of(self.shape.form, &(self.random_of_size)(grid.height(), grid.width(), &mut random))
    }
}

impl Shape {
    /// The least that `rows` could be shrunk to.
    pub fn empty_rows(&self, rows: &str) -> String {
        let grid = grid_of(rows);
        let cropped = |side: usize| side.min(self.shortest_side.unwrap_or(side));
        rows_of(self.form, &tabulate(cropped(grid.height()), cropped(grid.width()), |_, _| false))
    }
}
