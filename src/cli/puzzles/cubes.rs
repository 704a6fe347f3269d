//! Advent of Code 2020 day 17.

use advent_automata::{
    LimitError, Options,
    cubes::{self, Formula, STEPS},
    harness::forms::START,
};

use super::{
    descriptor::{Descriptor, Scene, Shape, WorkedExample},
    grids, mistakes,
};
use crate::model::{Input, Settings};

const GLIDER: &str = ".#.\n..#\n###\n";

pub static CUBES: Descriptor = Descriptor {
    shape: Shape { form: &START, shortest_side: None, keeps_promises: |_| true },
    examples: &[
        WorkedExample { forms: &[GLIDER], part: 1, settings: Settings::NONE, answer: "112" },
        WorkedExample { forms: &[GLIDER], part: 2, settings: Settings::NONE, answer: "848" },
    ],
    steps: Some(STEPS),
    has_dimensions: true,
    random: |random| grids::soup(8, 8, random),
    random_of_size: grids::soup,
    solve: |start, part| {
        Some(cubes::count(start, 2 + u64::from(part), STEPS, &Options::new()).ok()?.to_string())
    },
    mistakes: Some(&mistakes::CUBES),
    scene: Scene::Cubes { dims: [3, 4] },
    formula: Some(formula),
};

fn formula(input: &Input, options: &Options) -> Result<Formula, LimitError> {
    cubes::formula(&grids::grid_of(input.rows()), input.settings.steps.unwrap_or(STEPS), options)
}
