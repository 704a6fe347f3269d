use std::marker::PhantomData;

use hashbrown::HashSet;
use itertools::{Itertools, iproduct, repeat_n};
use proptest::prelude::*;

use super::*;
use crate::{
    simd::{Vector, vectorized},
    testing::{self, for_each_vector, soup},
};

/// Every active cube, with all symmetries unfolded.
fn unfolded(start: &Grid, dims: u64, steps: u64, options: &Options) -> HashSet<reference::Cube> {
    let (axes, reach) = (extra_axes(dims).unwrap(), steps.cast_signed());
    let slices = slices(start, dims, steps, options).unwrap();

    let mut cubes = HashSet::new();
    for extra in repeat_n(-reach..=reach, axes).multi_cartesian_product() {
        for cell in slices.get(&extra).unwrap().live_cells() {
            let in_plane = <[usize; 2]>::from(cell).map(|at| i64::try_from(at).unwrap() - reach);
            cubes.insert([&in_plane[..], &extra].concat());
        }
    }
    cubes
}

fn agree(start: &Grid, dims: u64, steps: u64) {
    let expected = reference::after(start, dims, steps, &Options::new()).unwrap();
    if steps <= 3 {
        assert_eq!(
            formula(start, steps, &Options::new()).unwrap().at(dims).unwrap(),
            expected.len().into()
        );
    }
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

/// With two steps the plane is four wider: 3, 2 and 1 rows a lane end at 21, 32 and 64.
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
fn the_kernel_of_fixed_size_agrees_wherever_a_plane_fits_512_bits() {
    fn check<V: Vector>(_: PhantomData<V>, simd: V::Simd, start: &Grid) {
        let by_planes = |axes| Job::new(start, axes, STEPS).unwrap().count(&Options::new());
        if V::LEN >= 4 {
            let found = [
                vectorized!(simd, fixed::count_in::<V, 1>(simd, start)),
                vectorized!(simd, fixed::count_in::<V, 2>(simd, start)),
            ];
            assert_eq!(found.map(u128::from), [1, 2].map(by_planes));
        }
    }
    for (seed, (height, width)) in (0..).zip([(1, 3), (8, 8), (8, 8), (12, 9)]) {
        for_each_vector!(check(&soup(height, width, 0.5, seed)));
    }
}

#[test]
fn the_method_for_the_sample_and_for_each_benchmark() {
    let sample: Grid = include_str!("../../../../input/2020/day17.sample.txt").parse().unwrap();
    for simd in SimdLevel::available() {
        let method = |start, dims: usize, steps| match choose(start, dims - 2, steps, simd).unwrap()
        {
            Method::Fixed => "fixed",
            Method::Planes(_) => "planes",
            Method::Automaton { .. } => "automaton",
        };
        let puzzle = if simd.name().starts_with("avx") { "fixed" } else { "planes" };
        assert_eq!([3, 4].map(|dims| method(&sample, dims, 6)), [puzzle; 2]);
        for (dims, steps) in [(6, 6), (8, 6), (2, 1000), (3, 200), (4, 50), (6, 10)] {
            assert_eq!(method(&sample, dims, steps), "planes");
        }
        assert_eq!([30, 1000, 100_000].map(|dims| method(&sample, dims, 6)), ["automaton"; 3]);
        assert_eq!(method(&Grid::blank(10, 10), 4, 6), "planes");
    }
}

#[test]
fn threads_change_nothing() {
    let start = soup(300, 400, 0.3, 1);
    let [one, two] =
        [1, 2].map(|n| slices(&start, 4, 14, &Options::new().threads(n)).unwrap().grids);
    assert!(one == two && one.iter().any(|grid| grid.population() > 0));
}

fn glider() -> Grid {
    ".#.\n..#\n###".parse().unwrap()
}

#[test]
fn counts_published_by_justin_le() {
    let formula = formula(&glider(), STEPS, &Options::new()).unwrap();
    for (dims, expected) in
        [(3, 112_u64), (4, 848), (5, 5760), (6, 35_936), (10, 20_251_648), (15, 39_814_275_072)]
    {
        assert_eq!(formula.at(dims).unwrap(), expected.into());
        assert_eq!(count(&glider(), dims, STEPS, &Options::new()).unwrap(), expected.into());
    }
    assert!(
        formula
            .to_string()
            .starts_with("96*C(k,2)*4^(k-2) + 30*C(k,1)*4^(k-1) + 2560*C(k,5)*2^(k-5)")
    );
    assert!(formula.to_string().ends_with(" - 4*C(k,2)*0^(k-2) + 28*C(k,1)*0^(k-1) + 5*0^k"));
}

#[test]
fn a_start_that_dies_has_the_formula_0() {
    assert_eq!(formula(&"#".parse().unwrap(), 1, &Options::new()).unwrap().to_string(), "0");
}

#[test]
fn extreme_questions_are_answered_or_refused() {
    let dims = [0, 1, 2, 3, 50, 1000, MAX_DIMS + 1, u64::MAX];
    for (dims, steps) in iproduct!(dims, [0, 1, 65_535, 65_536, 1 << 32, u64::MAX]) {
        let is_within_limits = (2..=MAX_DIMS).contains(&dims) && steps <= 1;
        assert_eq!(
            count(&glider(), dims, steps, &Options::new()).is_ok(),
            is_within_limits,
            "{dims} {steps}"
        );
    }
    assert_eq!(count(&glider(), MAX_DIMS, 0, &Options::new()).unwrap(), 5_u8.into());
    assert!(reference::count(&glider(), MAX_DIMS, u64::MAX, &Options::new()).is_err());
    assert!(slices(&glider(), MAX_DIMS, 0, &Options::new()).is_err());
}

proptest! {
    #![proptest_config(testing::seeded(24))]

    #[test]
    fn long_runs_in_few_dimensions(start in testing::grids(1..=10, 1..=70), dims in 2..=3_u64, steps in 0..12_u64) {
        agree(&start, dims, steps);
    }

    #[test]
    fn the_formula_agrees_with_the_planes(start in testing::grids(1..=6, 1..=6), steps in 0..=6_u64) {
        let formula = formula(&start, steps, &Options::new()).unwrap();
        for axes in 0..=10 {
            let planes = Job::new(&start, axes, steps).unwrap().count(&Options::new());
            prop_assert_eq!(formula.at(axes as u64 + 2).unwrap(), planes.into());
        }
    }

    #[test]
    fn short_runs_in_more(start in testing::grids(1..=5, 1..=5), dims in 4..=6_u64, steps in 0..=3_u64) {
        agree(&start, dims, steps);
    }
}
