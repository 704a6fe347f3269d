//! Google Foobar's Expanding Nebula: count the grids that step to a given scan.
//!
//! A cell of the scan has gas if exactly one cell of the 2×2 block at its place had gas a step
//! earlier. So a previous state is one row and one column larger than the scan.
//!
//! Previous states are built a column at a time along the scan's long side. All that the future
//! needs to know of a partial state is its last column, so it is enough to keep a count for each
//! possible column. For a scan such as Foobar sets, `sieve` finds the few columns that belong to any
//! previous state, and `pairs` counts through those. For any other, `sparse` follows the possible
//! columns while they are few, `sweep` then takes all the counts across, and `tally` keeps them
//! exact however large they grow. `past` uses the same counts to say where the gas was.

mod columns;
mod pairs;
mod past;
#[doc(hidden)]
pub mod reference;
mod sieve;
mod sparse;
mod sweep;
mod tally;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use num_bigint::BigUint;

pub use self::past::{GasMap, PreviousStates};
use self::{columns::Columns, tally::Tally};
use crate::{Grid, LimitError, Options};

/// Returns the number of previous states of `scan`, which may be 0.
///
/// ```
/// # extern crate advent_automata_engines as advent_automata;
/// use advent_automata::{Options, nebula};
///
/// let one_cell = "O".parse()?;
/// assert_eq!(nebula::count(&one_cell, &Options::new())?, 4_u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the scan is too large. That depends on its size alone, and is known before any work.
pub fn count(scan: &Grid, options: &Options) -> Result<BigUint, LimitError> {
    let scan = Columns::new(scan, columns::COUNTING)?;
    Ok(match choose(&scan) {
        // How many columns the sieve leaves cannot be foreseen. If too many, a tally takes over.
        Method::Sieve => pairs::count(&scan, &sieve::useful_columns(&scan, options), options)
            .map_or_else(|| by_tally(&scan, options), BigUint::from),
        Method::Tally => by_tally(&scan, options),
    })
}

#[derive(Debug, PartialEq)]
enum Method {
    Sieve,
    /// A count for every column. It changes between `sparse` and `sweep` by itself, column by column.
    Tally,
}

/// Chooses the method for a scan. The sieve pays where most columns are dead ends, as they are in a scan
/// that Foobar sets.
fn choose(scan: &Columns) -> Method {
    if sieve::suits(scan) { Method::Sieve } else { Method::Tally }
}

fn by_tally(scan: &Columns, options: &Options) -> BigUint {
    // Counts gain digits with each column, so two halves that meet in the middle cost half as much as one
    // whole.
    let (near, far) = scan.gas.split_at(scan.gas.len() / 2);
    let far: Vec<u32> = far.iter().rev().copied().collect();
    // As far as the two are mirror images, one tally does for both.
    let alike = near.iter().zip(&far).take_while(|(near, far)| near == far).count();

    let done = AtomicU64::new(0);
    let total = (scan.gas.len() - alike) as u64;
    let cross = |(tally, gas): (&mut Tally, &[u32])| {
        tally.cross(gas, options, &mut |_| options.report(done.fetch_add(1, Relaxed) + 1, total));
    };
    let mut common = Tally::at_the_edge(scan);
    cross((&mut common, &near[..alike]));
    let mut halves = [common.clone(), common];
    let rests = [&near[alike..], &far[alike..]];
    options.pool(scan.useful_threads()).share(halves.iter_mut().zip(rests), &cross);
    halves[0].meet(&halves[1])
}

/// Counts, for each cell, the previous states in which it held gas. It does so without listing the states.
///
/// # Errors
/// If the scan is too large. The limit is lower than that of [`count`].
pub fn gas_map(scan: &Grid, options: &Options) -> Result<GasMap, LimitError> {
    Ok(GasMap::new(&Columns::new(scan, columns::SHOWING)?, options))
}

/// Returns the previous states of `scan`, each made only when it is asked for.
///
/// # Errors
/// As for [`gas_map`].
pub fn previous_states(scan: &Grid, options: &Options) -> Result<PreviousStates, LimitError> {
    Ok(PreviousStates::new(Columns::new(scan, columns::SHOWING)?, options))
}
