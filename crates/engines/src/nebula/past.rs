//! Where the gas was, and the previous states themselves.
//!
//! Both start by counting from the far end and keeping the tally at every column. The states that
//! pass through a column number its ways from the left times its ways from the right, and a
//! search that enters only columns with some way to the right never meets a dead end.

use std::iter::FusedIterator;

use num_bigint::BigUint;

use super::{columns::Columns, tally::Tally};
use crate::{Grid, Options};

/// Returns, for each column of a previous state, the ways to finish from it, or `None` if there is no
/// state.
fn ways_to_finish(scan: &Columns, report: impl Fn(usize), options: &Options) -> Option<Vec<Tally>> {
    let mut tallies = vec![Tally::at_the_edge(scan)];
    let backwards: Vec<u32> = scan.gas.iter().rev().copied().collect();
    Tally::at_the_edge(scan).cross(&backwards, options, &mut |tally| {
        tallies.push(tally.clone());
        report(tallies.len());
    });
    tallies.reverse();
    let is_possible = tallies[0].possible().next().is_some();
    is_possible.then_some(tallies)
}

/// For each cell of a previous state, the number of such states in which it held gas.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GasMap {
    total: BigUint,
    rows: Vec<Vec<BigUint>>,
}

impl GasMap {
    pub(super) fn new(scan: &Columns, options: &Options) -> Self {
        let (height, length) = (scan.height + 1, scan.gas.len() + 1);
        let mut columns = vec![vec![BigUint::ZERO; height]; length];
        let mut total = BigUint::ZERO;
        if let Some(from_the_right) = ways_to_finish(scan, |_| (), options) {
            let mut x = 0;
            let mut visit = |left: &Tally| {
                total = count_gas(left, &from_the_right[x], &mut columns[x]);
                x += 1;
                options.report(x as u64, length as u64);
            };
            let mut left = Tally::at_the_edge(scan);
            visit(&left);
            left.cross(&scan.gas, options, &mut visit);
        }
        let row = |y: usize| columns.iter().map(|column| column[y].clone()).collect();
        let rows = if scan.is_turned { columns } else { (0..height).map(row).collect() };
        Self { total, rows }
    }

    /// Returns the number of previous states.
    #[must_use]
    pub fn total(&self) -> &BigUint {
        &self.total
    }

    /// Returns the counts, with one row and one column more than the scan, and the same way round.
    #[must_use]
    pub fn rows(&self) -> &[Vec<BigUint>] {
        &self.rows
    }

    /// Returns a count as a share of the total, to nine digits. It is 0 or 1 only if it is exactly so.
    #[must_use]
    pub fn share(&self, count: &BigUint) -> f64 {
        const ONE: u32 = 1 << 30;
        if *count == BigUint::ZERO || *count >= self.total {
            return f64::from(*count != BigUint::ZERO);
        }
        f64::from(u32::try_from(count * ONE / &self.total).unwrap_or(ONE).max(1)) / f64::from(ONE)
    }
}

/// Fills `gas` with the number of states that have gas in each row of one column, and returns the number of
/// all states.
fn count_gas(left: &Tally, right: &Tally, gas: &mut [BigUint]) -> BigUint {
    let mut through = vec![BigUint::ZERO; 1 << gas.len()];
    for column in left.possible() {
        through[column] = left.ways(column) * right.ways(column);
    }
    // The upper half has gas in the next row. Folding it onto the lower half then forgets that row.
    for gas in gas {
        let upper = through.split_off(through.len() / 2);
        for (lower, upper) in through.iter_mut().zip(upper) {
            *gas += &upper;
            *lower += upper;
        }
    }
    through.swap_remove(0)
}

/// An iterator that gives each previous state once, from [`previous_states`](super::previous_states).
#[derive(Debug)]
pub struct PreviousStates {
    scan: Columns,
    /// For each column of a state, the values from which one can be finished.
    candidates: Vec<Vec<usize>>,
    /// The latest state, as an index into each column's candidates.
    chosen: Vec<usize>,
}

impl PreviousStates {
    pub(super) fn new(scan: Columns, options: &Options) -> Self {
        let report = |done: usize| options.report(done as u64, scan.gas.len() as u64);
        let tallies = ways_to_finish(&scan, report, options).unwrap_or_default();
        let candidates = tallies.iter().map(|tally| tally.possible().collect()).collect();
        Self { scan, candidates, chosen: Vec::new() }
    }

    /// Returns the first candidate from `first` on that can follow the columns chosen so far.
    fn choose(&self, first: usize) -> Option<usize> {
        let x = self.chosen.len();
        let follows = |right: usize| x == 0 || self.scan.steps_to(self.column(x - 1), right, x - 1);
        (first..self.candidates.get(x)?.len()).find(|&i| follows(self.candidates[x][i]))
    }

    fn column(&self, x: usize) -> usize {
        self.candidates[x][self.chosen[x]]
    }
}

impl Iterator for PreviousStates {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        // Like an odometer: move on the last column that can, and start afresh after it.
        let mut first = self.chosen.pop().map_or(0, |last| last + 1);
        while self.chosen.len() <= self.scan.gas.len() {
            if let Some(choice) = self.choose(first) {
                self.chosen.push(choice);
                first = 0;
            } else if let Some(last) = self.chosen.pop() {
                first = last + 1;
            } else {
                self.candidates.clear();
                return None;
            }
        }
        let (height, length) = (self.scan.height + 1, self.chosen.len());
        let has_gas = |y: usize, x: usize| self.column(x) >> (height - 1 - y) & 1 == 1;
        Some(if self.scan.is_turned {
            Grid::tabulate(length, height, |x, y| has_gas(y, x))
        } else {
            Grid::tabulate(height, length, has_gas)
        })
    }
}

impl FusedIterator for PreviousStates {}
