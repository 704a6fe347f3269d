//! Advent of Code 2015 day 18, Like a GIF For Your Yard: Conway's Life in a bounded yard.
//!
//! A light is on after a step if three of its eight neighbours were, or if it was on and two were.
//! Beyond the edge all is off. In part 2 the four corners are stuck on.
//!
//! A light is one bit, so a vector steps hundreds at once: `rule` is the circuit, `step` lays the
//! bits out for it, and `yard` holds them. `bands` cuts a large yard into pieces that fit the cache and can go to
//! different threads. `cycle` skips the steps that only repeat earlier ones.

mod bands;
mod cycle;
#[cfg(any(test, feature = "cli"))]
pub(crate) mod reference;
mod rule;
mod step;
#[cfg(test)]
mod tests;
mod yard;

use fearless_simd::Simd;

use self::bands::Bands;
use crate::{Grid, LimitError, Options, simd::dispatch};

/// The number of steps that the puzzle asks for.
pub const STEPS: u64 = 100;

/// What the four corner lights do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corners {
    /// They follow the rule like any other: part 1.
    Free,
    /// They are on before the first step and after each one: part 2.
    Stuck,
}

/// The number of lights that are on after `steps`.
///
/// ```
/// use advent_automata::{Options, lights::{self, Corners}};
///
/// let blinker = "...\n###\n...".parse()?;
/// assert_eq!(lights::count(&blinker, Corners::Free, u64::MAX, &Options::new())?, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the work budget runs out before the last step, and the grid has not repeated by then.
pub fn count(
    start: &Grid,
    corners: Corners,
    steps: u64,
    options: &Options,
) -> Result<u64, LimitError> {
    dispatch!(options.simd.level, simd => {
        run(simd, start, corners, steps, options).map(|bands| bands.population())
    })
}

/// The grid after `steps`.
///
/// # Errors
/// As for [`count`].
pub fn after(
    start: &Grid,
    corners: Corners,
    steps: u64,
    options: &Options,
) -> Result<Grid, LimitError> {
    dispatch!(options.simd.level, simd => {
        run(simd, start, corners, steps, options).map(|bands| bands.to_grid())
    })
}

/// The work budget, in updates of one light.
const BUDGET: u64 = 1 << 44;

fn run<S: Simd>(
    simd: S,
    start: &Grid,
    corners: Corners,
    steps: u64,
    options: &Options,
) -> Result<Bands<S::u64s>, LimitError> {
    let (height, width) = (start.height(), start.width());
    // A step costs by whole strips, and never less than its own overhead.
    let lights = (height.max(64) * width.next_multiple_of(step::STRIP)) as u64;
    let crew = options.crew(bands::useful_threads(lights, steps));
    let mut bands = Bands::new(simd, start, corners, bands::how_many(start, crew.size()), &crew);
    let affordable = BUDGET / lights;
    let run = |bands: &mut Bands<_>, steps| bands.run(steps, &crew);
    let mut is_done = false;
    crew.lead(&mut || is_done = cycle::advance(&mut bands, steps, affordable, options, run));
    if is_done {
        return Ok(bands);
    }
    Err(LimitError::new(
        format_args!("running this {height}×{width} grid for {steps} steps"),
        format_args!("the work budget covers {affordable} steps, and it has not repeated by then"),
    ))
}
