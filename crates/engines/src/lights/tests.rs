use std::marker::PhantomData;

use itertools::iproduct;
use proptest::prelude::*;

use super::{
    bands::Bands,
    cycle::Searched,
    tiles::Tiles,
    yard::{Method, choose},
    *,
};
use crate::{
    pool::Pool,
    simd::Vector,
    testing::{self, for_each_vector, soup},
};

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

fn assert_bands<V: Vector>(
    _: PhantomData<V>,
    simd: V::Simd,
    job: (&Grid, Corners, u64),
    count: usize,
    expected: &Grid,
) {
    let ((start, corners, steps), pool) = (job, Pool::new(count.min(2)));
    let mut bands = Bands::<V>::new(simd, start, corners, count, &pool);
    bands.run(steps, &pool);
    assert_eq!((&bands.to_grid(), bands.population()), (expected, expected.population()));
}

/// Each stage is some more steps, and the whole grid that they must give.
fn assert_tiles<V: Vector>(
    _: PhantomData<V>,
    simd: V::Simd,
    start: &Grid,
    corners: Corners,
    stages: &[(u64, Grid)],
) {
    let (mut tiles, pool) = (Tiles::<V>::new(simd, start, corners), Pool::new(2));
    for (steps, expected) in stages {
        tiles.run(*steps, &pool);
        assert!(
            tiles.to_grid() == *expected && tiles.population() == expected.population(),
            "{steps} more steps"
        );
    }
}

fn tiles_agree(start: &Grid, corners: Corners, stages: &[u64]) {
    let mut grid = start.clone();
    let mut stage = |steps| {
        grid = reference::after(&grid, corners, steps, &Options::new()).unwrap();
        (steps, grid.clone())
    };
    let stages: Vec<_> = stages.iter().map(|&steps| stage(steps)).collect();
    for_each_vector!(assert_tiles(start, corners, &stages));
}

/// The yard in one band, which the other tests hold against the reference, without any search.
fn in_one_band(start: &Grid, corners: Corners, steps: u64) -> Grid {
    fn with<S: Simd>(simd: S, start: &Grid, corners: Corners, steps: u64) -> Grid {
        let mut band = Bands::<S::u64s>::new(simd, start, corners, 1, &Pool::ALONE);
        band.run(steps, &Pool::ALONE);
        band.to_grid()
    }
    dispatch!(Options::new().simd.level, simd => with(simd, start, corners, steps))
}

const BLOCK: &str = "##\n##";
const BLINKER: &str = "###";
const GLIDERS: [&str; 4] = [".#.\n..#\n###", ".#.\n#..\n###", "###\n..#\n.#.", "###\n#..\n.#."];
const R_PENTOMINO: &str = ".##\n##.\n.#.";
/// These become oscillators of periods 3, 15 and 8.
const PULSAR: &str = ".###...###.\n.#.#...#.#.\n.###...###.";
const PENTADECATHLON: &str = "##########";
const FIGURE_EIGHT: &str = "###...\n###...\n###...\n...###\n...###\n...###";

/// A dark yard with some patterns, each at a row and a column.
fn scene(height: usize, width: usize, patterns: &[(&str, usize, usize)]) -> Grid {
    let mut grid = Grid::blank(height, width);
    for &(pattern, top, left) in patterns {
        for (y, x) in
            pattern.parse::<Grid>().unwrap().live_cells().map(|(y, x)| (top + y, left + x))
        {
            if y < height && x < width {
                grid.row_mut(y)[x / 64] |= 1 << (x % 64);
            }
        }
    }
    grid
}

/// Two panels meet at column 156, and the bits for changes start a new word at row 116.
#[test]
fn gliders_cross_borders_into_settled_ground() {
    for (shift, (i, glider)) in iproduct!([0, 1, 5, 11, 20], GLIDERS.into_iter().enumerate()) {
        let (from, to) = (
            [[75, 99], [75, 143], [119, 99], [119, 143]][i],
            [[110, 135], [110, 109], [84, 135], [84, 109]][i],
        );
        let patterns = [
            (glider, from[0] + 18, from[1] + 20 + shift),
            (BLOCK, to[0] + 18, to[1] + 20 + shift),
            (BLINKER, to[0] + 22, to[1] + 20 + shift),
        ];
        tiles_agree(&scene(200, 240, &patterns), Corners::Free, &[96, 90, 61]);
    }
}

#[test]
fn only_oscillators_whose_period_divides_the_burst_sleep() {
    fn assert_sleep<V: Vector>(_: PhantomData<V>, simd: V::Simd, start: &Grid, sleeps: bool) {
        let mut tiles = Tiles::<V>::new(simd, start, Corners::Free);
        tiles.run(120, &Pool::ALONE);
        assert_eq!(tiles.lights_run() == 0, sleeps);
    }
    for (pattern, sleeps) in [
        (BLOCK, true),
        (BLINKER, true),
        (PULSAR, true),
        (PENTADECATHLON, false),
        (FIGURE_EIGHT, false),
    ] {
        let start = scene(200, 240, &[(pattern, 114, 101)]);
        tiles_agree(&start, Corners::Free, &[120, 1, 6, 17]);
        for_each_vector!(assert_sleep(&start, sleeps));
    }
}

#[test]
fn tiles_end_at_any_wall_and_keep_stuck_corners() {
    let sizes =
        [(1, 250), (105, 1), (104, 52), (115, 53), (116, 57), (117, 58), (197, 59), (13, 361)];
    for (seed, (height, width)) in (0..).zip(sizes) {
        tiles_agree(&soup(height, width, 0.3, seed), Corners::Stuck, &[0, 13]);
        let (bottom, right) = (height.saturating_sub(12), width.saturating_sub(12));
        let gliders = [
            (GLIDERS[3], 9, 9),
            (GLIDERS[2], 9, right),
            (GLIDERS[1], bottom, 9),
            (GLIDERS[0], bottom, right),
        ];
        for corners in [Corners::Free, Corners::Stuck] {
            tiles_agree(&scene(height, width, &gliders), corners, &[80]);
            tiles_agree(&Grid::blank(height, width), corners, &[7]);
        }
    }
}

#[test]
fn two_threads_share_the_tiles_of_a_busy_yard() {
    let start = soup(1000, 1000, 0.3, 1);
    let stages = [(61, in_one_band(&start, Corners::Stuck, 61))];
    for_each_vector!(assert_tiles(&start, Corners::Stuck, &stages));
}

#[test]
fn a_random_yard_goes_over_to_tiles_once_it_has_calmed_down() {
    fn check<S: Simd>(simd: S, start: &Grid) {
        let mut yard =
            Yard::<S::u64s>::new(simd, start, Corners::Stuck, choose(start, 1), &Pool::ALONE);
        for (steps, is_in_tiles) in [(100, false), (7000, true)] {
            yard.run(steps, &Pool::ALONE);
            yard.reconsider(u64::MAX);
            assert_eq!(yard.stops_often(), is_in_tiles);
        }
    }
    let start = soup(400, 400, 0.4, 1);
    dispatch!(Options::new().simd.level, simd => check(simd, &start));
    assert!(
        after(&start, Corners::Stuck, 20_003, &Options::new()).unwrap()
            == in_one_band(&start, Corners::Stuck, 20_003)
    );
}

#[test]
fn a_sparse_yard_skips_laps_and_is_charged_only_for_its_awake_tiles() {
    let patterns = [(GLIDERS[0], 90, 90), (PENTADECATHLON, 20, 300), (FIGURE_EIGHT, 300, 20)];
    let start = scene(500, 500, &patterns);
    let lap = 120 * 1_000_000_000;
    assert!(
        after(&start, Corners::Free, lap + 2407, &Options::new()).unwrap()
            == in_one_band(&start, Corners::Free, 2407)
    );
    // At the wall, the glider becomes a block.
    assert_eq!(
        count(&scene(16_384, 16_384, &patterns[..1]), Corners::Free, 140_000, &Options::new()),
        Ok(4)
    );
}

/// The yard's period is 120, from step 30 on. The budget ends after a stride of 240 steps, so the
/// last landmark has halos from a burst of 16 steps, and every later state from one of 6.
#[test]
fn a_real_yard_that_repeats_is_found_however_small_the_budget() {
    fn check<V: Vector>(_: PhantomData<V>, simd: V::Simd, start: &Grid, expected: &Grid) {
        for (method, budget) in
            iproduct!([Method::Bands(1), Method::Bands(3), Method::Tiles], [10_000_000, u64::MAX])
        {
            let mut yard = Yard::<V>::new(simd, start, Corners::Free, method, &Pool::ALONE);
            let run = |yard: &mut Yard<V>, steps| yard.run(steps, &Pool::ALONE);
            let found = cycle::advance(&mut yard, 1_200_000_000_247, budget, &Options::new(), run);
            assert!(found.is_ok() && yard.to_grid() == *expected, "{method:?} {budget}");
        }
    }
    // Some of these lie across the cut edge of a band's halo, whatever the bands are.
    let oscillators =
        (0..12).map(|i| ([PENTADECATHLON, FIGURE_EIGHT][i % 2], 8 + 9 * i, 8 + 24 * i));
    let start = scene(130, 300, &oscillators.collect::<Vec<_>>());
    let expected = reference::after(&start, Corners::Free, 247, &Options::new()).unwrap();
    for_each_vector!(check(&start, &expected));
}

#[test]
fn the_method_for_the_sample_and_for_each_benchmark() {
    let sample = include_str!("../../../../input/2015/day18.sample.txt").parse().unwrap();
    assert_eq!(choose(&sample, 1), Method::Bands(1));
    for options in testing::levels() {
        let is_small = dispatch!(options.simd.level, simd => small::suits(simd, &sample, STEPS));
        assert_eq!(is_small, options.simd.name().starts_with("avx"), "{options:?}");
    }
    assert_eq!(choose(&soup(4096, 4096, 0.5, 1), 1), Method::Bands(4));
    assert_eq!(choose(&scene(4096, 4096, &[(R_PENTOMINO, 2048, 2048)]), 1), Method::Tiles);
    assert_eq!(choose(&scene(200, 200, &[(R_PENTOMINO, 100, 100)]), 1), Method::Bands(1));
}

#[test]
fn sizes_around_each_word_strip_lane_and_fast_path() {
    let heights = [1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 24, 25, 52, 53, 99, 100, 101, 104, 105];
    let widths = [1, 2, 3, 63, 64, 65, 99, 100, 101, 127, 128, 129, 192, 193, 256, 257];
    for (seed, (height, width)) in (0..).zip(iproduct!(heights, widths)) {
        for corners in [Corners::Free, Corners::Stuck] {
            agree(&soup(height, width, 0.4, seed), corners, 3);
        }
    }
}

#[test]
fn a_grid_large_enough_for_threads_agrees_with_one_band() {
    let start = soup(1500, 3000, 0.4, 1);
    let expected = in_one_band(&start, Corners::Stuck, 300);
    assert!(after(&start, Corners::Stuck, 300, &Options::new().threads(2)).unwrap() == expected);
}

#[test]
fn a_blinker_keeps_its_phase_for_any_number_of_steps() {
    let (flat, upright): (Grid, Grid) =
        ("...\n###\n...".parse().unwrap(), ".#.\n.#.\n.#.".parse().unwrap());
    assert_eq!(reference::count(&flat, Corners::Free, 7, &Options::new()), Ok(3));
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
        let expected = after(&start, corners, steps, &Options::new()).unwrap();
        for_each_vector!(assert_bands((&start, corners, steps), 1, &expected));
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
        for_each_vector!(assert_bands((&start, corners, steps), count, &expected));
    }

    #[test]
    fn any_patterns_in_tiles(
        (height, width) in (90..300_usize, 110..370_usize),
        patterns in prop::collection::vec((prop::sample::select([&GLIDERS[..], &[BLOCK, BLINKER, R_PENTOMINO, PULSAR, FIGURE_EIGHT]].concat()), 70..210_usize, 90..260_usize), 1..12),
        corners in corners(),
        stages in prop::array::uniform2(0..150_u64),
    ) {
        tiles_agree(&scene(height, width, &patterns), corners, &stages);
    }
}
