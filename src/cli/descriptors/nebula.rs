//! Google Foobar's Expanding Nebula.

use advent_automata::{
    BigUint, Grid, Options,
    harness::{Origin, forms::SCAN, nebula_step},
    nebula,
};
use fastrand::Rng;

use super::{Descriptor, Example, PLAIN, Scene, Shrinker, foobar, grids};

pub static NEBULA: Descriptor = Descriptor {
    name: Some("nebula"),
    origin: Origin::Foobar,
    sample: Some(SCAN.sample),
    examples: &[
        example(&["O.O\n.O.\nO.O\n"], "4"),
        example(&["O.O..OOO\nO.O...O.\nOOO...O.\nO.O...O.\nO.O..OOO\n"], "254"),
        example(&["OO.O.O.OO.\nOO....OOO.\nOO.......O\n.O....OO..\n"], "11567"),
    ],
    answers_are_counts: true,
    read: Some(|text, options| grids::read(&SCAN, text, options)),
    key: Some(|rows| rows.replace(SCAN.live, "#")),
    random: Some(|random| grids::rows_of(&SCAN, &random_scan(random))),
    shrinker: Some(&Shrinker {
        form: &SCAN,
        shortest_side: Some(3),
        keeps_promises: could_be_foobars,
    }),
    adapt: Some(foobar::adapt),
    scene: Some(Scene::Nebula),
    ..PLAIN
};

const fn example(forms: &'static [&'static str], answer: &'static str) -> Example {
    Example { forms, part: 1, settings: &[], answer }
}

/// Foobar promises an answer below a billion, and solvers rely on that.
fn could_be_foobars(scan: &Grid) -> bool {
    let answers = BigUint::from(1_u8)..BigUint::from(1_000_000_000_u32);
    nebula::count(scan, &Options::new()).is_ok_and(|answer| answers.contains(&answer))
}

/// Steps a random state, so that the scan has a past. A large scan then has far too many, and gas
/// rules most of them out. So the state is changed, cell by cell, wherever that loses no gas.
fn random_scan(random: &mut Rng) -> Grid {
    let (height, width) = (random.usize(3..=9), random.usize(3..=50));
    let mut previous = grids::tabulate(height + 1, width + 1, |_, _| random.u8(..4) == 0);
    let mut scan = nebula_step(&previous);
    while !could_be_foobars(&scan) {
        let flipped = (random.usize(..=height), random.usize(..=width));
        let changed = grids::tabulate(height + 1, width + 1, |y, x| {
            previous.get(y, x) != ((y, x) == flipped)
        });
        let stepped = nebula_step(&changed);
        // Now and then a loss is accepted, so that the search cannot get stuck.
        if stepped.population() >= scan.population() || random.u8(..100) == 0 {
            (previous, scan) = (changed, stepped);
        }
    }
    scan
}
