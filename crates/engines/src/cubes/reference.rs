//! The obvious solution: the space is the set of active cubes, in any number of dimensions.

use std::iter;

use hashbrown::{HashMap, HashSet};
use itertools::{Itertools, repeat_n};
use num_bigint::BigUint;

use crate::{Grid, LimitError, Options};

/// The work budget, in coordinates of neighbours visited.
const BUDGET: u64 = 1 << 26;

/// A cube's coordinates: its row, its column, and then the extra axes.
pub(super) type Cube = Vec<i64>;

pub fn count(
    start: &Grid,
    dims: u64,
    steps: u64,
    options: &Options,
) -> Result<BigUint, LimitError> {
    Ok(after(start, dims, steps, options)?.len().into())
}

#[expect(clippy::cast_possible_wrap, reason = "a grid's side is short")]
pub(super) fn after(
    start: &Grid,
    dims: u64,
    steps: u64,
    options: &Options,
) -> Result<HashSet<Cube>, LimitError> {
    let axes = super::extra_axes(dims)?;
    let cost_of_one = (0..dims).fold(dims, |cost, _| cost.saturating_mul(3));
    let cost = |spent: u64, cubes: u64| {
        let limit = || {
            String::from(
                "the reference solver is only for small jobs, such as 6 steps from 8×8 in 5 dimensions",
            )
        };
        let total = spent.saturating_add(cost_of_one.saturating_mul(cubes.max(1)));
        (total <= BUDGET)
            .then_some(total)
            .ok_or_else(|| super::refusal(start, axes, steps, limit()))
    };
    cost(0, start.population())?;

    let in_plane = |(y, x)| [y as i64, x as i64].into_iter().chain(repeat_n(0, axes)).collect();
    let mut active: HashSet<Cube> = start.live_cells().map(in_plane).collect();
    let mut spent = 0;
    for _ in 0..steps {
        options.report(spent, BUDGET);
        spent = cost(spent, active.len() as u64)?;
        active = step(&active);
    }
    Ok(active)
}

/// Returns the active cubes after one step. It takes one row at a time, since the neighbours of all cubes
/// at once could fill gigabytes.
fn step(active: &HashSet<Cube>) -> HashSet<Cube> {
    let mut near_row: HashMap<i64, Vec<&Cube>> = HashMap::new();
    for cube in active {
        (cube[0] - 1..=cube[0] + 1).for_each(|y| near_row.entry(y).or_default().push(cube));
    }
    near_row.into_iter().flat_map(|(y, near)| step_row(y, &near, active)).collect()
}

fn step_row(y: i64, near: &[&Cube], active: &HashSet<Cube>) -> Vec<Cube> {
    let mut active_neighbours: HashMap<Cube, u32> = HashMap::new();
    for &cube in near {
        let sides = iter::once(y..=y).chain(cube[1..].iter().map(|&at| at - 1..=at + 1));
        for neighbour in sides.multi_cartesian_product().filter(|other| other != cube) {
            *active_neighbours.entry(neighbour).or_default() += 1;
        }
    }
    active_neighbours
        .into_iter()
        .filter(|(cube, count)| *count == 3 || (*count == 2 && active.contains(cube)))
        .map(|(cube, _)| cube)
        .collect()
}
