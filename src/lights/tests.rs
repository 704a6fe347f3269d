use proptest::prelude::*;

use super::*;
use crate::testing::{self, soup};

fn corners() -> impl Strategy<Value = Corners> {
    prop::sample::select(&[Corners::Free, Corners::Stuck][..])
}

fn agree(start: &Grid, corners: Corners, steps: u64) {
    let expected = reference::after(start, corners, steps, &Options::new()).unwrap();
    for options in testing::levels() {
        assert_eq!(after(start, corners, steps, &options).unwrap(), expected, "{options:?}");
        assert_eq!(count(start, corners, steps, &options).unwrap(), expected.population());
    }
}

fn in_bands<S: Simd>(
    simd: S,
    start: &Grid,
    corners: Corners,
    steps: u64,
    count: usize,
) -> (Grid, u64) {
    let crew = Options::new().crew(2);
    let mut bands = Bands::<S::u64s>::new(simd, start, corners, count, &crew);
    bands.run(steps, &crew);
    (bands.to_grid(), bands.population())
}

#[test]
fn sizes_around_each_word_strip_lane_and_fast_path() {
    let heights = [1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 24, 25, 99, 100, 101, 104, 105];
    let widths = [1, 2, 3, 63, 64, 65, 99, 100, 101, 127, 128, 129, 192, 193, 256, 257];
    for (seed, (height, width)) in (0..).zip(itertools::iproduct!(heights, widths)) {
        for corners in [Corners::Free, Corners::Stuck] {
            agree(&soup(height, width, 0.4, seed), corners, 3);
        }
    }
}

#[test]
fn a_grid_large_enough_for_threads_agrees_with_one_band() {
    let start = soup(1500, 3000, 0.4, 1);
    let one_band = dispatch!(Options::new().simd.level, simd => in_bands(simd, &start, Corners::Stuck, 300, 1));
    assert_eq!(after(&start, Corners::Stuck, 300, &Options::new()).unwrap(), one_band.0);
}

#[test]
fn a_blinker_keeps_its_phase_for_any_number_of_steps() {
    let (flat, upright): (Grid, Grid) =
        ("...\n###\n...".parse().unwrap(), ".#.\n.#.\n.#.".parse().unwrap());
    assert_eq!(after(&flat, Corners::Free, u64::MAX, &Options::new()).unwrap(), upright);
    assert_eq!(after(&flat, Corners::Free, u64::MAX - 1, &Options::new()).unwrap(), flat);
}

proptest! {
    #![proptest_config(testing::seeded(24))]

    #[test]
    fn any_grid(start in testing::grids(1..=40, 1..=300), corners in corners(), steps in 0..20_u64) {
        agree(&start, corners, steps);
    }

    #[test]
    fn the_puzzles_size(start in testing::grids(100..=100, 100..=100), corners in corners(), steps in 0..30_u64) {
        agree(&start, corners, steps);
    }

    #[test]
    fn runs_long_enough_to_cycle(start in testing::grids(1..=14, 1..=14), corners in corners(), steps in 200..2000_u64) {
        agree(&start, corners, steps);
    }

    #[test]
    fn any_cut_into_bands(
        start in testing::grids(4 * bands::HALO..=90, 1..=140),
        corners in corners(),
        steps in 0..40_u64,
        count in 2..=4_usize,
    ) {
        let expected = reference::after(&start, corners, steps, &Options::new()).unwrap();
        for options in testing::levels() {
            let found = dispatch!(options.simd.level, simd => in_bands(simd, &start, corners, steps, count));
            prop_assert_eq!(found, (expected.clone(), expected.population()));
        }
    }
}
