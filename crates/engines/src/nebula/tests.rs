use std::marker::PhantomData;

use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use super::{reference::step, *};
use crate::{
    simd::{Vector, vectorized},
    testing::{self, for_each_vector, soup},
};

fn every_grid(height: usize, width: usize) -> impl Iterator<Item = Grid> {
    (0..1_u32 << (height * width))
        .map(move |bits| Grid::tabulate(height, width, |y, x| bits >> (y * width + x) & 1 == 1))
}

fn assert_count(scan: &Grid, expected: &BigUint) {
    for options in testing::levels() {
        assert_eq!(&count(scan, &options).unwrap(), expected, "{options:?} {scan:?}");
    }
}

fn agree(scan: &Grid) {
    assert_count(scan, &reference::count(scan, &Options::new()).unwrap());
}

#[test]
fn the_reference_agrees_with_brute_force_on_every_tiny_scan() {
    for (height, width) in [(1, 1), (1, 5), (2, 2), (2, 4), (3, 2), (3, 3)] {
        let tally = every_grid(height + 1, width + 1).map(|previous| step(&previous)).counts();
        for scan in every_grid(height, width) {
            let expected = BigUint::from(tally.get(&scan).copied().unwrap_or(0));
            assert_eq!(reference::count(&scan, &Options::new()).unwrap(), expected, "{scan:?}");
            assert_count(&scan, &expected);
        }
    }
}

#[test]
fn the_list_and_the_map_agree_with_brute_force() {
    for (height, width) in [(1, 1), (1, 4), (4, 1), (2, 3), (3, 2), (3, 3)] {
        let pasts = every_grid(height + 1, width + 1).into_group_map_by(step);
        for (scan, options) in iproduct!(every_grid(height, width), testing::levels().collect_vec())
        {
            let expected = pasts.get(&scan).cloned().unwrap_or_default();
            let mut states = previous_states(&scan, &options).unwrap();
            assert_eq!(states.by_ref().counts(), expected.iter().cloned().counts());
            assert_eq!(states.next(), None);

            let with_gas =
                |y, x| BigUint::from(expected.iter().filter(|state| state.get(y, x)).count());
            let map = gas_map(&scan, &options).unwrap();
            assert_eq!(
                map.rows(),
                (0..=height)
                    .map(|y| (0..=width).map(|x| with_gas(y, x)).collect_vec())
                    .collect_vec()
            );
            assert_eq!(*map.total(), expected.len().into());
        }
    }
}

#[test]
fn the_map_of_an_empty_scan_is_symmetric_through_many_limbs() {
    let (scan, options) = (Grid::blank(6, 60), Options::new());
    let map = gas_map(&scan, &options).unwrap();
    assert_eq!(*map.total(), reference::count(&scan, &options).unwrap());
    let counts = map.rows().concat();
    assert!(counts.iter().eq(counts.iter().rev()));
    assert!(counts.iter().all(|count| (0.5..0.8).contains(&map.share(count))));
    assert!(previous_states(&scan, &options).unwrap().take(500).all(|state| step(&state) == scan));
}

#[test]
fn threads_change_nothing() {
    let scan = step(&soup(7, 700, 0.6, 1));
    assert_eq!(Columns::new(&scan, columns::COUNTING).unwrap().useful_threads(), 2);
    agree(&scan);
}

#[test]
fn empty_squares_are_oeis_a259516() {
    let terms = ["12", "208", "10148", "1447270", "589476522", "690701197282"];
    for (side, term) in (1..).zip(terms).chain([(11, "11144067669109506484357454122890578")]) {
        assert_count(&Grid::blank(side, side), &term.parse().unwrap());
    }
}

#[test]
fn counts_grow_through_many_limbs() {
    for height in 1..=6 {
        agree(&Grid::blank(height, 150));
        agree(&Grid::tabulate(height, 300, |_, _| true));
    }
}

#[test]
fn the_puzzles_height() {
    agree(&step(&soup(10, 13, 0.3, 1)));
    agree(&include_str!("../../../../input/foobar/nebula.sample.txt").parse().unwrap());
}

/// Sides of 13 to 15 are beyond the reference.
/// A square is swept as it lies, so its mirror image across the diagonal is a different sum.
#[test]
fn a_square_counts_the_same_either_way() {
    for side in 13..=15 {
        let scan = step(&soup(side + 1, side + 1, 0.6, side as u64));
        let turned =
            count(&Grid::tabulate(side, side, |y, x| scan.get(x, y)), &Options::new().threads(1))
                .unwrap();
        assert!(turned > BigUint::ZERO);
        assert_count(&scan, &turned);
    }
}

/// From 19 up, threads share each column. Gas keeps the counts sparse, and a lack of it does not.
#[test]
fn tall_squares_count_the_same_either_way() {
    count_the_same_either_way(&[(16, 0.7), (17, 0.25)]);
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn the_tallest_squares_count_the_same_either_way() {
    count_the_same_either_way(&[(18, 0.3), (19, 0.6), (20, 0.25), (21, 0.25), (22, 0.22)]);
}

fn count_the_same_either_way(sides_and_densities: &[(usize, f64)]) {
    for &(side, density) in sides_and_densities {
        let scan = step(&soup(side + 1, side + 1, density, side as u64));
        let turned = Grid::tabulate(side, side, |y, x| scan.get(x, y));
        let expected = count(&turned, &Options::new().threads(1)).unwrap();
        assert!(expected > BigUint::ZERO);
        assert_eq!(count(&scan, &Options::new().threads(2)).unwrap(), expected, "{side}");
    }
}

#[test]
fn the_sieve_keeps_exactly_the_columns_of_the_previous_states() {
    fn check<V: Vector>(_: PhantomData<V>, simd: V::Simd, scan: &Columns, expected: &[Vec<usize>]) {
        let sets = vectorized!(simd, sieve::sift_with::<V>(simd, &scan.gas, scan.height));
        for (set, expected) in sets.iter().zip_eq(expected) {
            let mut members = Vec::new();
            set.list(&mut members);
            assert_eq!(members.into_iter().map(usize::from).collect_vec(), *expected);
        }
    }
    for (seed, height) in iproduct!(0..6, 7..=9) {
        let grid = if seed < 4 {
            step(&soup(height + 1, 11, 0.25, seed))
        } else {
            soup(height, 10, 0.6, seed)
        };
        let scan = Columns::new(&grid, columns::COUNTING).unwrap();
        let mut expected = vec![(0..2 << height).collect_vec(); 11];
        for (x, from, to) in
            (0..10).map(|x| (x, x, x + 1)).chain((0..10).rev().map(|x| (x, x + 1, x)))
        {
            let beside = expected[from].clone();
            expected[to]
                .retain(|&column| beside.iter().any(|&other| scan.steps_to(column, other, x)));
        }
        for_each_vector!(check(&scan, &expected));
    }
}

#[test]
fn the_method_for_the_sample_and_for_each_benchmark() {
    let columns = |scan: &Grid| Columns::new(scan, columns::COUNTING).unwrap();
    let sample = include_str!("../../../../input/foobar/nebula.sample.txt").parse().unwrap();
    for scan in [sample, Grid::tabulate(9, 50, |_, _| true)].iter().map(columns) {
        assert_eq!(choose(&scan), Method::Sieve);
        let useful = sieve::useful_columns(&scan, &Options::new());
        assert!(pairs::count(&scan, &useful, &Options::new()).is_some(), "a tally took over");
    }
    for (height, width) in [(9, 50), (9, 5000), (20, 20)] {
        assert_eq!(choose(&columns(&Grid::blank(height, width))), Method::Tally);
    }
}

/// Without gas, the few columns of a full scan can stand beside each other in many more ways.
#[test]
fn pairs_decline_a_count_that_overflows() {
    let options = Options::new();
    let sifted = Columns::new(&Grid::tabulate(9, 128, |_, _| true), columns::COUNTING).unwrap();
    let few = sieve::useful_columns(&sifted, &options);
    let count = |length| {
        let empty = Columns::new(&Grid::blank(9, length), columns::COUNTING).unwrap();
        pairs::count(&empty, &few[..=length], &options)
    };
    assert!(count(9).is_some() && count(128).is_none());
}

/// The tallest are split in halves, and the shortest have only cells that share a vector.
#[test]
fn a_sweep_adds_up_the_old_columns_that_fit_each_new_one() {
    fn check<V: Vector>(
        _: PhantomData<V>,
        simd: V::Simd,
        ways: &[u64],
        gas: u32,
        expected: &[u64],
    ) {
        let vectors = |counts: &[u64]| {
            counts.chunks(V::LEN).map(|lanes| V::from_slice(simd, lanes)).collect_vec()
        };
        let mut sums = vectors(&vec![0; ways.len()]);
        sweep::cross(&mut vectors(&ways.repeat(2)), &mut sums, gas, &Options::new().pool(2));
        assert_eq!(sums.iter().flat_map(|sum| sum.as_slice().to_vec()).collect_vec(), expected);
    }
    let mut random = fastrand::Rng::with_seed(1);
    for (height, seed) in iproduct!([3, 4, 5, 9, 10, 11], 0..4) {
        let grid = soup(height, height, 0.3, seed);
        let scan = Columns::new(&grid, columns::COUNTING).unwrap();
        let ways = (0..2 << height).map(|_| random.u64(..1 << 40)).collect_vec();
        let fitting =
            |new| (0..2 << height).filter(|&old| scan.steps_to(old, new, 0)).collect_vec();
        let expected = (0..2 << height).map(|new| fitting(new).iter().map(|&old| ways[old]).sum());
        let expected = expected.collect_vec();
        for_each_vector!(check(&ways, scan.gas[0], &expected));
    }
}

#[test]
fn halves_that_are_mirror_images_wholly_or_in_part() {
    for (width, odd_column) in iproduct!([1, 2, 12, 13], [0, 3, 6, 99]) {
        let half = soup(4, 7, 0.2, 1);
        let mirrored = |y, x: usize| half.get(y, x.min(width - 1 - x));
        agree(&Grid::tabulate(4, width, |y, x| mirrored(y, x) != (x == odd_column && y == 1)));
    }
}

#[test]
fn a_size_past_the_limit_is_refused_either_way_round() {
    for (height, width) in [(23, 23), (9, 30_000), (30_000, 9)] {
        let refusal = count(&Grid::blank(height, width), &Options::new()).unwrap_err().to_string();
        assert!(
            refusal.contains(&format!("{height}×{width}")) && refusal.contains("at most"),
            "{refusal}"
        );
    }
}

proptest! {
    #![proptest_config(testing::seeded(48))]

    #[test]
    fn scans_that_have_a_past(previous in testing::grids(2..=8, 2..=70)) {
        agree(&step(&previous));
    }

    #[test]
    fn scans_that_are_sifted(height in 8..=10_usize, width in 10..=16_usize, seed: u64, is_spoilt: bool) {
        let scan = step(&soup(height, width, 0.28, seed));
        agree(&Grid::tabulate(height - 1, width - 1, |y, x| scan.get(y, x) || (is_spoilt && (x + 2 * y) % 7 == 0)));
    }

    #[test]
    fn tall_scans(previous in testing::grids(2..=70, 2..=6)) {
        agree(&step(&previous));
    }

    #[test]
    fn any_scan(scan in testing::grids(1..=7, 1..=12)) {
        agree(&scan);
    }
}
