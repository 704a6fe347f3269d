//! Advent of Code 2015 day 18, Like a GIF For Your Yard. The engine is [`crate::lights`].

use aoc_runner_derive::{aoc, aoc_generator};

use crate::{
    Grid, LimitError, Options, ParseError,
    lights::{self, Corners, reference},
    settings::Settings,
    specs,
};

pub struct Yard {
    pub grid: Grid,
    /// The number of steps, which is 100 unless `--steps` or a worked example asks for another.
    pub steps: u64,
    pub options: Options<'static>,
}

#[aoc_generator(day18)]
pub fn parse_yard(text: &str) -> Result<Yard, ParseError> {
    let Settings { steps, options, .. } = Settings::current();
    let grid = specs::YARD.read(text, &options)?;
    Ok(Yard { grid, steps: steps.unwrap_or(lights::STEPS), options })
}

#[aoc(day18, part1)]
fn part1(yard: &Yard) -> Result<u64, LimitError> {
    lights::count(&yard.grid, Corners::Free, yard.steps, &yard.options)
}

#[aoc(day18, part2)]
fn part2(yard: &Yard) -> Result<u64, LimitError> {
    lights::count(&yard.grid, Corners::Stuck, yard.steps, &yard.options)
}

#[aoc(day18, part1, reference)]
fn part1_reference(yard: &Yard) -> Result<u64, LimitError> {
    reference::count(&yard.grid, Corners::Free, yard.steps, &yard.options)
}

#[aoc(day18, part2, reference)]
fn part2_reference(yard: &Yard) -> Result<u64, LimitError> {
    reference::count(&yard.grid, Corners::Stuck, yard.steps, &yard.options)
}
