//! A day that is no grid, with a negative answer and a drawn one.

use std::num::ParseIntError;

use aoc_runner_derive::{aoc, aoc_generator};

#[aoc_generator(day1)]
fn parse(text: &str) -> Result<Vec<i64>, ParseIntError> {
    text.split_whitespace().map(str::parse).collect()
}

#[aoc(day1, part1)]
fn part1(changes: &[i64]) -> i64 {
    changes.iter().sum()
}

#[aoc(day1, part2)]
fn part2(changes: &[i64]) -> String {
    format!("{}\n#..", "#".repeat(changes.len()))
}
