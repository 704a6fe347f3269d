//! The obvious solution: the yard is the set of lights that are on.

use hashbrown::{HashMap, HashSet};
use itertools::iproduct;

use super::Corners;
use crate::{Grid, LimitError, Options};

/// The most lights times steps.
const BUDGET: u64 = 1 << 27;
const MAX_LIGHTS: u64 = 1 << 22;

type Light = (usize, usize);

pub(crate) fn count(
    start: &Grid,
    corners: Corners,
    steps: u64,
    options: &Options,
) -> Result<u64, LimitError> {
    Ok(after(start, corners, steps, options)?.population())
}

pub(super) fn after(
    start: &Grid,
    corners: Corners,
    steps: u64,
    options: &Options,
) -> Result<Grid, LimitError> {
    let (height, width) = (start.height(), start.width());
    let lights = (height * width) as u64;
    if lights > MAX_LIGHTS || lights.saturating_mul(steps) > BUDGET {
        return Err(LimitError::new(
            format_args!("running a {height}×{width} grid for {steps} steps"),
            format_args!(
                "the reference solver takes at most {MAX_LIGHTS} lights, and lights times steps may be at most {BUDGET}"
            ),
        ));
    }
    let stuck: Vec<Light> = match corners {
        Corners::Free => Vec::new(),
        Corners::Stuck => iproduct!([0, height - 1], [0, width - 1]).collect(),
    };
    let mut on: HashSet<Light> = start.live_cells().chain(stuck.iter().copied()).collect();
    for done in 0..steps {
        options.report(done, steps);
        on = step(&on, height, width);
        on.extend(&stuck);
    }
    Ok(Grid::tabulate(height, width, |y, x| on.contains(&(y, x))))
}

fn step(on: &HashSet<Light>, height: usize, width: usize) -> HashSet<Light> {
    let around = |at: usize, side: usize| at.saturating_sub(1)..side.min(at + 2);
    let mut neighbours_on: HashMap<Light, u8> = HashMap::new();
    for &(y, x) in on {
        for neighbour in
            iproduct!(around(y, height), around(x, width)).filter(|&light| light != (y, x))
        {
            *neighbours_on.entry(neighbour).or_default() += 1;
        }
    }
    neighbours_on
        .into_iter()
        .filter(|(light, count)| *count == 3 || (*count == 2 && on.contains(light)))
        .map(|(light, _)| light)
        .collect()
}
