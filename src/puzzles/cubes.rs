//! Advent of Code 2020 day 17, Conway Cubes. The engine is [`crate::cubes`].

use aoc_runner_derive::{aoc, aoc_generator};

use crate::{
    BigUint, Grid, LimitError, Options, ParseError,
    cubes::{self, reference},
    harness::{Engine, Example, Extras, Remark, Remarked, Settings, Sides},
};

pub struct Start {
    pub grid: Grid,
    /// This is 6, unless `--steps` asks for another number.
    pub steps: u64,
    /// The dimensions that `--dims` asks for, in place of the part's own.
    pub dims: Option<u64>,
    pub options: Options<'static>,
    pub remark: Remark,
}

#[aoc_generator(day17)]
pub fn parse(text: &str) -> Result<Start, ParseError> {
    let settings @ Settings { steps, dims, options, .. } = Settings::current();
    let (grid, remark) = EXTRAS.read(text, &settings)?;
    Ok(Start { grid, steps: steps.unwrap_or(cubes::STEPS), dims, options, remark })
}

const PART1: u64 = 3;
const PART2: u64 = 4;

#[aoc(day17, part1)]
fn part1(start: &Start) -> Result<Remarked<BigUint>, LimitError> {
    let dims = start.dims.unwrap_or(PART1);
    Ok(start.remark.on(cubes::count(&start.grid, dims, start.steps, &start.options)?))
}

#[aoc(day17, part2)]
fn part2(start: &Start) -> Result<Remarked<BigUint>, LimitError> {
    let dims = start.dims.unwrap_or(PART2);
    Ok(start.remark.on(cubes::count(&start.grid, dims, start.steps, &start.options)?))
}

#[aoc(day17, part1, reference)]
fn part1_reference(start: &Start) -> Result<Remarked<BigUint>, LimitError> {
    let dims = start.dims.unwrap_or(PART1);
    Ok(start.remark.on(reference::count(&start.grid, dims, start.steps, &start.options)?))
}

#[aoc(day17, part2, reference)]
fn part2_reference(start: &Start) -> Result<Remarked<BigUint>, LimitError> {
    let dims = start.dims.unwrap_or(PART2);
    Ok(start.remark.on(reference::count(&start.grid, dims, start.steps, &start.options)?))
}

const GLIDER: &str = ".#.\n..#\n###";

pub(super) static EXTRAS: Extras = Extras {
    day: 17,
    engine: Engine::Cubes { dims: [PART1, PART2] },
    sample: include_str!("../../input/2020/day17.sample.txt"),
    live: '#',
    sides: Sides::Square(8),
    steps: Some(cubes::STEPS),
    examples: &[
        Example { forms: &[GLIDER], part: 1, steps: None, answer: "112" },
        Example { forms: &[GLIDER], part: 2, steps: None, answer: "848" },
    ],
    random: |random| Grid::tabulate(8, 8, |_, _| random.bool()),
    is_fair: |_| true,
};
