//! Advent of Code 2020 day 17, Conway Cubes: Life in three or more dimensions.
//!
//! The input is one plane of an unbounded space. A cube is active after a step if three of its
//! neighbours were, or if it was active and two were.
//!
//! The start looks the same when an extra axis is mirrored or two are swapped, and so does all that
//! follows. `classes` numbers the planes that really differ, `packing` fits a plane into vectors,
//! and `planes` steps them. `space` runs that kernel at any size, and `fixed` at the puzzle's.
//!
//! In many dimensions even the classes are too many. Then `automaton` describes all dimensions at
//! once, and `formula` counts what it accepts. `choose` picks the method.

mod automaton;
mod classes;
mod count;
mod dfa;
mod fixed;
mod formula;
mod packing;
mod planes;
#[doc(hidden)]
pub mod reference;
mod slices;
mod space;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;

use self::space::Job;
pub use self::{
    formula::{Formula, Term},
    slices::Slices,
};
use crate::{Grid, LimitError, Options, SimdLevel};

/// The number of steps that the puzzle asks for.
pub const STEPS: u64 = 6;

/// Returns the number of active cubes after `steps` in `dims` dimensions: 3 for part 1, 4 for part 2.
///
/// ```
/// # extern crate advent_automata_engines as advent_automata;
/// use advent_automata::{Options, cubes};
///
/// let glider = ".#.\n..#\n###".parse()?;
/// assert_eq!(cubes::count(&glider, 4, cubes::STEPS, &Options::new())?, 848_u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `dims` is below 2, or the job is past the budget for work or memory.
pub fn count(
    start: &Grid,
    dims: u64,
    steps: u64,
    options: &Options,
) -> Result<BigUint, LimitError> {
    let axes = extra_axes(dims)?;
    match choose(start, axes, steps, options.simd)? {
        Method::Fixed => Ok(fixed::count(start, axes, options.simd).into()),
        Method::Planes(job) => Ok(job.count(options).into()),
        // The automaton's size cannot be foreseen. If it grows too large, the planes take over.
        Method::Automaton { or_else } => {
            let count = formula(start, steps, options).and_then(|formula| formula.at(dims));
            count.or_else(|refusal| Ok(or_else.ok_or(refusal)?.count(options).into()))
        }
    }
}

enum Method<'a> {
    Fixed,
    Planes(Job<'a>),
    Automaton { or_else: Option<Job<'a>> },
}

fn choose(
    start: &Grid,
    axes: usize,
    steps: u64,
    simd: SimdLevel,
) -> Result<Method<'_>, LimitError> {
    if fixed::suits(start, axes, steps, simd) {
        return Ok(Method::Fixed);
    }
    match Job::new(start, axes, steps) {
        // The planes' work grows with the dimension, and the automaton's does not.
        Ok(job) if job.work > automaton::typical_work(start, steps) => {
            Ok(Method::Automaton { or_else: Some(job) })
        }
        Ok(job) => Ok(Method::Planes(job)),
        // If the automaton allows more steps than the planes, a refusal should name the automaton's limit.
        Err(_) if axes > 2 && Job::new(start, axes, steps.min(automaton::MAX_STEPS)).is_err() => {
            Ok(Method::Automaton { or_else: None })
        }
        Err(refusal) => Err(refusal),
    }
}

/// Returns the count after `steps` as a closed form in the dimension.
///
/// ```
/// # extern crate advent_automata_engines as advent_automata;
/// use advent_automata::{Options, cubes};
///
/// let formula = cubes::formula(&".#.\n..#\n###".parse()?, cubes::STEPS, &Options::new())?;
/// assert_eq!(formula.at(10)?, 20_251_648_u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the automaton behind it outgrows the work budget. It grows steeply with the steps.
pub fn formula(start: &Grid, steps: u64, options: &Options) -> Result<Formula, LimitError> {
    let (dfa, cells) = automaton::build(start, steps, options)?;
    Ok(Formula::new(&dfa, &cells))
}

/// Returns the whole space after `steps`.
///
/// # Errors
/// If `dims` is below 2, or the job is past the budget for work or memory.
pub fn slices(
    start: &Grid,
    dims: u64,
    steps: u64,
    options: &Options,
) -> Result<Slices, LimitError> {
    Ok(Job::new(start, extra_axes(dims)?, steps)?.slices(options))
}

const MAX_DIMS: u64 = 1_000_000;

/// Returns the number of axes beyond the input's two.
fn extra_axes(dims: u64) -> Result<usize, LimitError> {
    match usize::try_from(dims) {
        Ok(axes) if (2..=MAX_DIMS).contains(&dims) => Ok(axes - 2),
        _ => Err(LimitError::new(
            format_args!("a space of dimension {dims}"),
            format_args!("a space has 2 to {MAX_DIMS} dimensions"),
        )),
    }
}

#[cold]
fn refusal(start: &Grid, axes: usize, steps: u64, limit: String) -> LimitError {
    let (height, width, dims) = (start.height(), start.width(), axes + 2);
    LimitError::new(
        format_args!("running a {height}×{width} start for {steps} steps in {dims} dimensions"),
        limit,
    )
}
