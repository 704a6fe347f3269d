//! Advent of Code 2020 day 17.

use advent_automata::{
    cubes::{self, STEPS},
    harness::{Origin, forms::START},
};

use super::{Descriptor, Example, PLAIN, Scene, Shrinker, grids, mistakes};

const GLIDER: &str = ".#.\n..#\n###\n";

pub static CUBES: Descriptor = Descriptor {
    name: Some("cubes"),
    origin: Origin::Advent { year: 2020, day: 17 },
    sample: Some(START.sample),
    examples: &[
        Example { forms: &[GLIDER], part: 1, settings: &[], answer: "112" },
        Example { forms: &[GLIDER], part: 2, settings: &[], answer: "848" },
    ],
    settings: &[("steps", Some(STEPS)), ("dims", None)],
    answers_are_counts: true,
    read: Some(|text, options| grids::read(&START, text, options)),
    random: Some(|random| grids::soup(&START, random)),
    shrinker: Some(&Shrinker { form: &START, shortest_side: None, keeps_promises: |_| true }),
    mistakes: Some(&mistakes::CUBES),
    scene: Some(Scene::Cubes { dims: [3, 4] }),
    formula: Some(|input, options| {
        let steps = input.setting("steps").unwrap_or(STEPS);
        cubes::formula(&grids::grid_of(input.rows()), steps, options)
    }),
    ..PLAIN
};
