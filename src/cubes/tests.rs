use hashbrown::HashSet;
use itertools::{Itertools, iproduct, repeat_n};
use proptest::prelude::*;

use super::*;
use crate::testing::{self, soup};

/// Every active cube, with all symmetries unfolded.
fn unfolded(start: &Grid, dims: u64, steps: u64, options: &Options) -> HashSet<reference::Cube> {
    let (axes, reach) = (extra_axes(dims).unwrap(), steps.cast_signed());
    let (classes, grids) = Job::new(start, axes, steps).unwrap().grids(options);
    let cells = grids.iter().map(|grid| grid.live_cells().collect_vec()).collect_vec();
    let mut cubes = HashSet::new();
    for extra in repeat_n(-reach..=reach, axes).multi_cartesian_product() {
        for &cell in &cells[classes.rank(&extra).unwrap()] {
            let in_plane = <[usize; 2]>::from(cell).map(|at| i64::try_from(at).unwrap() - reach);
            cubes.insert([&in_plane[..], &extra].concat());
        }
    }
    cubes
}

fn agree(start: &Grid, dims: u64, steps: u64) {
    let expected = reference::after(start, dims, steps, &Options::new()).unwrap();
    for options in testing::levels() {
        assert_eq!(
            unfolded(start, dims, steps, &options),
            expected,
            "{options:?} {dims} {steps} {start:?}"
        );
        assert_eq!(
            count(start, dims, steps, &options).unwrap(),
            expected.len().into(),
            "{options:?} {start:?}"
        );
    }
}

/// With two steps the frame is four wider: 3, 2 and 1 rows a lane end at 21, 32 and 64.
#[test]
fn sizes_around_each_packing() {
    let heights = [1, 4, 5, 12, 13, 20, 21];
    let widths = [1, 12, 13, 17, 18, 28, 29, 60, 61, 62, 63, 64, 65, 124, 125];
    for (seed, (height, width)) in (0..).zip(iproduct!(heights, widths)) {
        agree(&soup(height, width, 0.4, seed), 2 + seed % 2, 2);
    }
}

#[test]
fn sizes_around_the_puzzles() {
    for (seed, (height, width)) in
        (0..).zip([(1, 3), (8, 8), (9, 9), (12, 9), (13, 9), (8, 10), (4, 20)])
    {
        agree(&soup(height, width, 0.5, seed), 3, STEPS);
        agree(&soup(height, width, 0.5, seed), 4, STEPS);
    }
}

#[test]
fn threads_change_nothing() {
    let start = soup(300, 400, 0.3, 1);
    let [one, two] =
        [1, 2].map(|n| Job::new(&start, 2, 14).unwrap().grids(&Options::new().threads(n)).1);
    assert!(one == two && one.iter().any(|grid| grid.population() > 0));
}

proptest! {
    #![proptest_config(testing::seeded(24))]

    #[test]
    fn long_runs_in_few_dimensions(start in testing::grids(1..=10, 1..=70), dims in 2..=3_u64, steps in 0..12_u64) {
        agree(&start, dims, steps);
    }

    #[test]
    fn short_runs_in_more(start in testing::grids(1..=5, 1..=5), dims in 4..=6_u64, steps in 0..=3_u64) {
        agree(&start, dims, steps);
    }
}
