//! Google Foobar's Expanding Nebula, as day 5. The engine is [`crate::nebula`].

use aoc_runner_derive::{aoc, aoc_generator};
use fastrand::Rng;

use crate::{
    BigUint, Grid, LimitError, Options, ParseError,
    harness::{Engine, Example, Extras, Remark, Remarked, Settings, Sides},
    nebula::{self, reference},
};

pub struct Scan {
    pub grid: Grid,
    pub options: Options<'static>,
    pub remark: Remark,
}

#[aoc_generator(day5)]
pub fn parse(text: &str) -> Result<Scan, ParseError> {
    let settings = Settings::current();
    let (grid, remark) = EXTRAS.read(text, &settings)?;
    Ok(Scan { grid, options: settings.options, remark })
}

#[aoc(day5, part1)]
fn part1(scan: &Scan) -> Result<Remarked<BigUint>, LimitError> {
    Ok(scan.remark.on(nebula::count(&scan.grid, &scan.options)?))
}

#[aoc(day5, part1, reference)]
fn part1_reference(scan: &Scan) -> Result<Remarked<BigUint>, LimitError> {
    Ok(scan.remark.on(reference::count(&scan.grid, &scan.options)?))
}

const fn example(forms: &'static [&'static str], answer: &'static str) -> Example {
    Example { forms, part: 1, steps: None, answer }
}

pub(super) static EXTRAS: Extras = Extras {
    day: 5,
    engine: Engine::Nebula,
    sample: include_str!("../../input/foobar/nebula.sample.txt"),
    live: 'O',
    sides: Sides::AtLeast(3),
    steps: None,
    examples: &[
        example(&["O.O\n.O.\nO.O"], "4"),
        example(&["O.O..OOO\nO.O...O.\nOOO...O.\nO.O...O.\nO.O..OOO"], "254"),
        example(&["OO.O.O.OO.\nOO....OOO.\nOO.......O\n.O....OO.."], "11567"),
    ],
    random,
    is_fair,
};

/// Foobar promises an answer below a billion, and solvers rely on that.
fn is_fair(scan: &Grid) -> bool {
    let answers = BigUint::from(1_u8)..BigUint::from(1_000_000_000_u32);
    nebula::count(scan, &Options::new()).is_ok_and(|answer| answers.contains(&answer))
}

/// Steps a random state, so that the scan has a past. A large scan then has far too many, and gas
/// rules most of them out. So the state is changed, cell by cell, wherever that loses no gas.
fn random(random: &mut Rng) -> Grid {
    let (height, width) = (random.usize(3..=9), random.usize(3..=50));
    let mut previous = Grid::tabulate(height + 1, width + 1, |_, _| random.u8(..4) == 0);
    let mut scan = reference::step(&previous);
    while !is_fair(&scan) {
        let flipped = (random.usize(..=height), random.usize(..=width));
        let changed =
            Grid::tabulate(height + 1, width + 1, |y, x| previous.get(y, x) != ((y, x) == flipped));
        let stepped = reference::step(&changed);
        // Now and then a loss is accepted, so that the search cannot get stuck.
        if stepped.population() >= scan.population() || random.u8(..100) == 0 {
            (previous, scan) = (changed, stepped);
        }
    }
    scan
}
