//! The obvious solution: try every column of a previous state beside every other.

use hashbrown::HashMap;
use num_bigint::BigUint;

use crate::{Grid, LimitError, Options};

/// The most pairs of columns to try.
const BUDGET: u64 = 1 << 29;

/// A column of a previous state, in which bit `y` is row `y`.
type Column = u32;

pub fn count(scan: &Grid, options: &Options) -> Result<BigUint, LimitError> {
    let (height, width) = (scan.height(), scan.width());
    if height > width {
        return count(&Grid::tabulate(width, height, |y, x| scan.get(x, y)), options);
    }
    // Long scans have long counts, which are slow to add.
    if height > 12 || (width * width.div_ceil(1000)) as u64 > BUDGET >> (2 * height + 2) {
        return Err(LimitError::new(
            format_args!("a nebula of {height} by {width}"),
            format_args!("the reference solver is only for small scans, such as 9 by 512"),
        ));
    }
    let columns = 0..2 << height;
    let mut ending_in: HashMap<Column, BigUint> =
        columns.clone().map(|column| (column, 1_u8.into())).collect();
    for x in 0..width {
        options.report(x as u64, width as u64);
        let mut next: HashMap<Column, BigUint> = HashMap::new();
        for (&left, ways) in &ending_in {
            for right in columns.clone() {
                if (0..height).all(|y| has_gas(left, right, y) == scan.get(y, x)) {
                    *next.entry(right).or_default() += ways;
                }
            }
        }
        ending_in = next;
    }
    Ok(ending_in.values().sum())
}

fn has_gas(left: Column, right: Column, y: usize) -> bool {
    let block = [left >> y, left >> (y + 1), right >> y, right >> (y + 1)];
    block.iter().map(|cell| cell & 1).sum::<u32>() == 1
}

/// Returns the scan that follows from a previous state.
pub fn step(previous: &Grid) -> Grid {
    Grid::tabulate(previous.height() - 1, previous.width() - 1, |y, x| {
        let block = [(y, x), (y, x + 1), (y + 1, x), (y + 1, x + 1)];
        block.into_iter().filter(|&(y, x)| previous.get(y, x)).count() == 1
    })
}
