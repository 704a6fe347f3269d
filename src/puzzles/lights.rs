//! Advent of Code 2015 day 18, Like a GIF For Your Yard. The engine is [`crate::lights`].

use aoc_runner_derive::{aoc, aoc_generator};

use crate::{
    Grid, LimitError, Options, ParseError,
    harness::{Engine, Example, Extras, Remark, Remarked, Settings, Sides},
    lights::{self, Corners, reference},
};

pub struct Yard {
    pub grid: Grid,
    /// This is 100, unless `--steps` or a worked example asks for another number.
    pub steps: u64,
    pub options: Options<'static>,
    pub remark: Remark,
}

#[aoc_generator(day18)]
pub fn parse(text: &str) -> Result<Yard, ParseError> {
    let settings = Settings::current();
    let (grid, remark) = EXTRAS.read(text, &settings)?;
    Ok(Yard {
        grid,
        steps: settings.steps.unwrap_or(lights::STEPS),
        options: settings.options,
        remark,
    })
}

const PART1: Corners = Corners::Free;
const PART2: Corners = Corners::Stuck;

#[aoc(day18, part1)]
fn part1(yard: &Yard) -> Result<Remarked<u64>, LimitError> {
    Ok(yard.remark.on(lights::count(&yard.grid, PART1, yard.steps, &yard.options)?))
}

#[aoc(day18, part2)]
fn part2(yard: &Yard) -> Result<Remarked<u64>, LimitError> {
    Ok(yard.remark.on(lights::count(&yard.grid, PART2, yard.steps, &yard.options)?))
}

#[aoc(day18, part1, reference)]
fn part1_reference(yard: &Yard) -> Result<Remarked<u64>, LimitError> {
    Ok(yard.remark.on(reference::count(&yard.grid, PART1, yard.steps, &yard.options)?))
}

#[aoc(day18, part2, reference)]
fn part2_reference(yard: &Yard) -> Result<Remarked<u64>, LimitError> {
    Ok(yard.remark.on(reference::count(&yard.grid, PART2, yard.steps, &yard.options)?))
}

const EXAMPLE: &str = ".#.#.#\n...##.\n#....#\n..#...\n#.#..#\n####..";
const WITH_CORNERS_ON: &str = "##.#.#\n...##.\n#....#\n..#...\n#.#..#\n####.#";

pub(super) static EXTRAS: Extras = Extras {
    day: 18,
    engine: Engine::Lights { corners: [PART1, PART2] },
    sample: include_str!("../../input/2015/day18.sample.txt"),
    live: '#',
    sides: Sides::Square(100),
    steps: Some(lights::STEPS),
    examples: &[
        Example { forms: &[EXAMPLE], part: 1, steps: Some(4), answer: "4" },
        Example { forms: &[EXAMPLE, WITH_CORNERS_ON], part: 2, steps: Some(5), answer: "17" },
    ],
    random: |random| Grid::tabulate(100, 100, |_, _| random.bool()),
    is_fair: |_| true,
};
