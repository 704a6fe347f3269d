//! Advent of Code 2015 day 18.

use advent_automata::{
    harness::{Origin, forms::YARD},
    lights::{Corners, STEPS},
};

use super::{Descriptor, Example, PLAIN, Scene, Shrinker, grids, mistakes};

const EXAMPLE: &str = ".#.#.#\n...##.\n#....#\n..#...\n#.#..#\n####..\n";
const WITH_CORNERS_ON: &str = "##.#.#\n...##.\n#....#\n..#...\n#.#..#\n####.#\n";

pub static LIGHTS: Descriptor = Descriptor {
    name: Some("lights"),
    origin: Origin::Advent { year: 2015, day: 18 },
    sample: Some(YARD.sample),
    examples: &[
        Example { forms: &[EXAMPLE], part: 1, settings: &[("steps", 4)], answer: "4" },
        Example {
            forms: &[EXAMPLE, WITH_CORNERS_ON],
            part: 2,
            settings: &[("steps", 5)],
            answer: "17",
        },
    ],
    settings: &[("steps", Some(STEPS))],
    answers_are_counts: true,
    read: Some(|text, options| grids::read(&YARD, text, options)),
    random: Some(|random| grids::soup(&YARD, random)),
    shrinker: Some(&Shrinker { form: &YARD, shortest_side: None, keeps_promises: |_| true }),
    mistakes: Some(&mistakes::LIGHTS),
    scene: Some(Scene::Lights { corners: [Corners::Free, Corners::Stuck] }),
    ..PLAIN
};
