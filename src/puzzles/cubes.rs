//! Advent of Code 2020 day 17, Conway Cubes. The engine is [`crate::cubes`].

use aoc_runner_derive::{aoc, aoc_generator};

use crate::{
    BigUint, Grid, LimitError, Options, ParseError,
    cubes::{self, reference},
    settings::Settings,
    specs,
};

pub struct Start {
    pub grid: Grid,
    /// The number of steps, which is 6 unless `--steps` asks for another.
    pub steps: u64,
    /// The dimensions that `--dims` asks for, in place of the part's own.
    pub dims: Option<u64>,
    pub options: Options<'static>,
}

#[aoc_generator(day17)]
pub fn parse_start(text: &str) -> Result<Start, ParseError> {
    let Settings { steps, dims, options } = Settings::current();
    let grid = specs::START.read(text, &options)?;
    Ok(Start { grid, steps: steps.unwrap_or(cubes::STEPS), dims, options })
}

#[aoc(day17, part1)]
fn part1(start: &Start) -> Result<BigUint, LimitError> {
    cubes::count(&start.grid, start.dims.unwrap_or(3), start.steps, &start.options)
}

#[aoc(day17, part2)]
fn part2(start: &Start) -> Result<BigUint, LimitError> {
    cubes::count(&start.grid, start.dims.unwrap_or(4), start.steps, &start.options)
}

#[aoc(day17, part1, reference)]
fn part1_reference(start: &Start) -> Result<BigUint, LimitError> {
    reference::count(&start.grid, start.dims.unwrap_or(3), start.steps, &start.options)
}

#[aoc(day17, part2, reference)]
fn part2_reference(start: &Start) -> Result<BigUint, LimitError> {
    reference::count(&start.grid, start.dims.unwrap_or(4), start.steps, &start.options)
}
