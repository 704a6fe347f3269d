//! Advent of Code 2015 day 18.

use advent_automata::{
    Grid, Options,
    forms::YARD,
    lights::{self, Corners, STEPS},
};
use fastrand::Rng;

use super::{
    descriptor::{Descriptor, Scene, Shape},
    grids, mistakes,
};
use crate::model::Slice;

const CORNERS: [Corners; 2] = [Corners::Free, Corners::Stuck];

pub static LIGHTS: Descriptor = Descriptor {
    shape: Shape { form: &YARD, shortest_side: None, keeps_promises: |_| true },
    steps: Some(STEPS),
    has_dimensions: false,
    random: |_, random| grids::soup(100, 100, random),
    random_of_size: soup_with_dark_corners,
    solve,
    mistakes: Some(mistakes::lights::catalogue),
    next_step,
    scene: Scene::Lights { corners: CORNERS },
    formula: None,
};

fn solve(yard: &Grid, part: u8) -> Option<String> {
    let count = lights::count(yard, CORNERS[usize::from(part) - 1], STEPS, &Options::new());
    Some(count.ok()?.to_string())
}

fn next_step(yard: &Grid, part: u8) -> Vec<Slice> {
    let next = lights::after(yard, CORNERS[usize::from(part) - 1], 1, &Options::new());
    next.into_iter().map(|next| Slice { name: None, rows: next.to_string(), margin: 0 }).collect()
}

/// The commonest mistakes are in the corners, and show only where a corner starts dark. Each has a lit
/// neighbour along both edges, so that it makes a difference at once.
fn soup_with_dark_corners(height: usize, width: usize, random: &mut Rng) -> Grid {
    grids::tabulate(height, width, |y, x| {
        let from_corner = y.min(height - 1 - y) + x.min(width - 1 - x);
        if from_corner <= 1 && height.min(width) > 4 { from_corner == 1 } else { random.bool() }
    })
}
