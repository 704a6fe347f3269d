//! Advent of Code 2015 day 18, Like a GIF For Your Yard: Conway's Life in a bounded yard.
//!
//! A light is on after a step if three of its eight neighbours were, or if it was on and two were.
//! Beyond the edge all is off. In part 2 the four corners are stuck on.
//!
//! A light is one bit, so a vector steps hundreds at once, and `rule` is the circuit. `yard` chooses
//! between two methods. `bands` step every light, as a `patch` in the layout of `step`. `tiles` step
//! only the lights near a change. `cycle` skips the steps that only repeat earlier ones. A `small`
//! job needs none of these, and is one patch.

mod bands;
mod cycle;
mod patch;
#[doc(hidden)]
pub mod reference;
mod rule;
mod small;
mod step;
#[cfg(test)]
mod tests;
mod tiles;
mod yard;

use fearless_simd::Simd;

use self::yard::Yard;
use crate::{Grid, LimitError, Options, simd::dispatch};

/// The number of steps that the puzzle asks for.
pub const STEPS: u64 = 100;

/// What the four corner lights do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corners {
    /// The corners follow the rule like any other light, as in part 1.
    Free,
    /// The corners are on before the first step and after each one, as in part 2.
    Stuck,
}

/// Returns the number of lights that are on after `steps`.
///
/// ```
/// # extern crate advent_automata_engines as advent_automata;
/// use advent_automata::{Options, lights::{self, Corners}};
///
/// let blinker = "...\n###\n...".parse()?;
/// assert_eq!(lights::count(&blinker, Corners::Free, u64::MAX, &Options::new())?, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the yard does not repeat within the work budget, and `steps` is far past it.
pub fn count(
    start: &Grid,
    corners: Corners,
    steps: u64,
    options: &Options,
) -> Result<u64, LimitError> {
    dispatch!(options.simd.level, simd => {
        if small::suits(simd, start, steps) {
            Ok(small::count(simd, start, corners, steps))
        } else {
            run(simd, start, corners, steps, options).map(|yard| yard.population())
        }
    })
}

/// Returns the grid after `steps`.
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
        run(simd, start, corners, steps, options).map(|yard| yard.to_grid())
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
) -> Result<Yard<S::u64s>, LimitError> {
    let pool = options.pool(bands::useful_threads(yard::lights_stepped(start), steps));
    let method = yard::choose(start, pool.size());
    let (mut yard, mut outcome) = (Yard::new(simd, start, corners, method, &pool), Ok(()));
    let run = |yard: &mut Yard<_>, steps| yard.run(steps, &pool);
    pool.lead(&mut || outcome = cycle::advance(&mut yard, steps, BUDGET, options, run));
    outcome.map(|()| yard).map_err(|last| {
        LimitError::new(
            format_args!("running this {}×{} grid for {steps} steps", start.height(), start.width()),
            format_args!("the work budget covers {last} steps, and in those it never repeats after a multiple of six steps"),
        )
    })
}
