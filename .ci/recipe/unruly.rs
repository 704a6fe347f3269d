//! One file for two puzzles, with solvers and attributes that are out of the ordinary.

use aoc_runner_derive::aoc;

use super::{cubes::*, lights::*};

#[aoc(day17, part2, default)]
fn prints(start: &Start) -> crate::BigUint {
    println!("a line");
    crate::cubes::count(&start.grid, 4, start.steps, &start.options).unwrap()
}

#[aoc(day17, part2, deep)]
fn overflows(start: &Start) -> u64 {
    std::hint::black_box(overflows as fn(&Start) -> u64)(start) + 1
}

#[aoc(day18, part1, population)]
fn population(yard: &Yard) -> u64 {
    yard.grid.population()
}

#[aoc(day3, part1, loop)]
fn length(text: &str) -> usize {
    text.len()
}

#[cfg_attr(all(), aoc(day3, part2))]
fn words(_: &str) -> &'static str {
    "CMZ, or -5"
}
