//! Advent of Code 2020 day 17.

use advent_automata::{
    Grid, LimitError, Options,
    cubes::{self, Formula, STEPS},
    forms::START,
};

use super::{
    descriptor::{Descriptor, Scene, Shape},
    grids, mistakes,
};
use crate::model::{Input, Slice};

pub static CUBES: Descriptor = Descriptor {
    shape: Shape { form: &START, shortest_side: None, keeps_promises: |_| true },
    steps: Some(STEPS),
    has_dimensions: true,
    random: |_, random| grids::soup(8, 8, random),
    random_of_size: grids::soup,
    solve: |start, part| {
        Some(cubes::count(start, 2 + u64::from(part), STEPS, &Options::new()).ok()?.to_string())
    },
    mistakes: Some(mistakes::cubes::catalogue),
    next_step,
    scene: Scene::Cubes { dims: [3, 4] },
    formula: Some(formula),
};

fn formula(input: &Input, options: &Options) -> Result<Formula, LimitError> {
    cubes::formula(&grids::grid_of(input.rows()), input.variation.steps.unwrap_or(STEPS), options)
}

/// After one cycle, all slices next to the input's are alike.
fn next_step(start: &Grid, part: u8) -> Vec<Slice> {
    let Ok(slices) = cubes::slices(start, 2 + u64::from(part), 1, &Options::new()) else {
        return Vec::new();
    };
    let names = if part == 1 { ["z=0", "z=±1"] } else { ["z=w=0", "z or w=±1"] };
    let margin = slices.margin();
    let slice = |(z, name): (i64, &'static str)| {
        let cubes = slices.get(&[z, 0][..usize::from(part)]);
        let is_active = |y: usize, x: usize| cubes.is_some_and(|cubes| cubes.get(y, x));
        let grid =
            grids::tabulate(start.height() + 2 * margin, start.width() + 2 * margin, is_active);
        Slice { name: Some(name), rows: grid.to_string(), margin }
    };
    (0..).zip(names).map(slice).collect()
}
