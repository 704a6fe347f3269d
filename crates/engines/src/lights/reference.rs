//! The obvious solution: at each step, every light counts its neighbours.

use itertools::iproduct;

use super::Corners;
use crate::{Grid, LimitError, Options};

/// The most lights times steps.
const BUDGET: u64 = 1 << 27;
const MAX_LIGHTS: u64 = 1 << 22;

pub fn count(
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
    let stuck: Vec<(usize, usize)> = match corners {
        Corners::Free => Vec::new(),
        Corners::Stuck => iproduct!([0, height - 1], [0, width - 1]).collect(),
    };
    let light_the_stuck = |mut yard: Vec<Vec<bool>>| {
        for &(y, x) in &stuck {
            yard[y][x] = true;
        }
        yard
    };
    let mut yard = light_the_stuck(tabulate(height, width, |y, x| start.get(y, x)));
    for done in 0..steps {
        options.report(done, steps);
        yard = light_the_stuck(tabulate(height, width, |y, x| is_on_next(&yard, y, x)));
    }
    Ok(Grid::tabulate(height, width, |y, x| yard[y][x]))
}

fn is_on_next(yard: &[Vec<bool>], y: usize, x: usize) -> bool {
    let around = |at: usize, side: usize| at.saturating_sub(1)..side.min(at + 2);
    let mut on_in_block = 0;
    for row in &yard[around(y, yard.len())] {
        on_in_block += row[around(x, row.len())].iter().filter(|&&is_on| is_on).count();
    }
    let is_on = yard[y][x];
    let neighbours_on = on_in_block - usize::from(is_on);
    neighbours_on == 3 || (neighbours_on == 2 && is_on)
}

fn tabulate(height: usize, width: usize, is_on: impl Fn(usize, usize) -> bool) -> Vec<Vec<bool>> {
    (0..height).map(|y| (0..width).map(|x| is_on(y, x)).collect()).collect()
}
