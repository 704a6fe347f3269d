//! Advent of Code 2015 day 18.

use advent_automata::{
    harness::forms::YARD,
    lights::{Corners, STEPS},
};

use super::{
    descriptor::{Descriptor, Scene, Shape, WorkedExample},
    grids, mistakes,
};
use crate::model::Settings;

const EXAMPLE: &str = ".#.#.#\n...##.\n#....#\n..#...\n#.#..#\n####..\n";
const WITH_CORNERS_ON: &str = "##.#.#\n...##.\n#....#\n..#...\n#.#..#\n####.#\n";

pub static LIGHTS: Descriptor = Descriptor {
    shape: Shape { form: &YARD, shortest_side: None, keeps_promises: |_| true },
    examples: &[
        WorkedExample { forms: &[EXAMPLE], part: 1, settings: steps(4), answer: "4" },
        WorkedExample {
            forms: &[EXAMPLE, WITH_CORNERS_ON],
            part: 2,
            settings: steps(5),
            answer: "17",
        },
    ],
    steps: Some(STEPS),
    has_dimensions: false,
    random: |random| grids::soup(&YARD, random),
    mistakes: Some(&mistakes::LIGHTS),
    scene: Scene::Lights { corners: [Corners::Free, Corners::Stuck] },
    formula: None,
};

const fn steps(steps: u64) -> Settings {
    Settings { steps: Some(steps), dims: None }
}
