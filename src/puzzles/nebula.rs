//! Google Foobar's Expanding Nebula, as day 5. The engine is [`crate::nebula`].

use aoc_runner_derive::{aoc, aoc_generator};

use crate::{
    BigUint, Grid, LimitError, Options, ParseError,
    nebula::{self, reference},
    settings::Settings,
    specs,
};

pub struct Scan {
    pub grid: Grid,
    pub options: Options<'static>,
}

#[aoc_generator(day5)]
pub fn parse_scan(text: &str) -> Result<Scan, ParseError> {
    let Settings { options, .. } = Settings::current();
    Ok(Scan { grid: specs::SCAN.read(text, &options)?, options })
}

#[aoc(day5, part1)]
fn part1(scan: &Scan) -> Result<BigUint, LimitError> {
    nebula::count(&scan.grid, &scan.options)
}

#[aoc(day5, part1, reference)]
fn part1_reference(scan: &Scan) -> Result<BigUint, LimitError> {
    reference::count(&scan.grid, &scan.options)
}
