//! The benchmarks. To run only some, give a part of their name, as in `cargo bench -- lights/part1`.
#![allow(missing_docs, reason = "criterion's macros")]

mod baseline;
mod registered;

use std::{hint::black_box, time::Duration};

use advent_automata::{
    Grid, Options, cubes,
    lights::{self, Corners},
    nebula,
    specs::{SCAN, START, YARD},
};
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

fn soup(height: usize, width: usize) -> Grid {
    let mut random = fastrand::Rng::with_seed(1);
    Grid::from_fn(height, width, |_, _| random.bool()).unwrap()
}

fn filled(height: usize, width: usize, alive: bool) -> Grid {
    Grid::from_fn(height, width, |_, _| alive).unwrap()
}

/// Returns a scan with one cell of gas. That cell keeps the scan from being its own mirror image, which
/// would halve the work.
fn nearly_empty(height: usize, width: usize) -> Grid {
    Grid::from_fn(height, width, |y, x| (y, x) == (1, 0)).unwrap()
}

/// Gosper's gun, which fills a diagonal with gliders.
const GUN: &str = "!
........................O
......................O.O
............OO......OO............OO
...........O...O....OO............OO
OO........O.....O...OO
OO........O...O.OO....O.O
..........O.....O.......O
...........O...O
............OO";
/// Seven lights that take over five thousand steps to settle.
const ACORN: &str = ".O.....\n...O...\nOO..OOO";

/// Returns a dark yard of 4096×4096, with a pattern at this row and column.
fn dark_but_for(pattern: &str, at: usize) -> Grid {
    let pattern: Grid = pattern.parse().unwrap();
    Grid::from_fn(4096, 4096, |y, x| y.min(x) >= at && pattern.get(y - at, x - at)).unwrap()
}

fn beside_the_baseline(criterion: &mut Criterion) {
    let (mut group, options) = (criterion.benchmark_group("baseline"), Options::new());
    let sample: Grid = SCAN.sample.parse().unwrap();
    for (name, scan) in [
        ("sample", sample),
        ("full", filled(9, 50, true)),
        ("empty", filled(9, 50, false)),
        ("nearly-empty", nearly_empty(9, 50)),
    ] {
        let ours = || nebula::count(black_box(&scan), &options).unwrap();
        assert_eq!(ours().iter_u32_digits().next(), Some(baseline::count(&scan)));
        group.bench_function(format!("nebula/{name}/ours"), |b| b.iter(ours));
        group.bench_function(format!("nebula/{name}/textbook"), |b| {
            b.iter(|| baseline::count(black_box(&scan)));
        });
    }
}

/// Times jobs that are larger than the puzzles, and jobs that are just too large for a fast path.
fn large(criterion: &mut Criterion) {
    let options = Options::new();
    let mut group = criterion.benchmark_group("large");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    let size = |grid: &Grid| format!("{}x{}", grid.height(), grid.width());

    let yards = [
        (soup(101, 100), 100),
        (soup(100, 129), 100),
        (soup(4096, 4096), 1000),
        (soup(4096, 4096), 100_000),
        (YARD.sample.parse().unwrap(), 1_000_000_000_000),
    ];
    for (grid, steps) in yards {
        group.bench_function(format!("lights/{}/{steps}-steps", size(&grid)), |b| {
            b.iter(|| lights::count(black_box(&grid), Corners::Free, steps, &options).unwrap());
        });
    }

    for (name, grid, steps) in
        [("gun", dark_but_for(GUN, 10), 15_000), ("acorn", dark_but_for(ACORN, 2048), 6000)]
    {
        group.bench_function(format!("lights/{name}/{steps}-steps"), |b| {
            b.iter(|| lights::count(black_box(&grid), Corners::Free, steps, &options).unwrap());
        });
    }

    let puzzle_sized =
        [(6, 6), (8, 6), (30, 6), (1000, 6), (100_000, 6), (2, 1000), (3, 200), (4, 50), (6, 10)];
    let spaces = puzzle_sized.map(|(dims, steps)| (START.sample.parse().unwrap(), dims, steps));
    for (grid, dims, steps) in
        spaces.into_iter().chain([(soup(10, 10), 4, 6), (soup(1000, 1000), 4, 6)])
    {
        group.bench_function(format!("cubes/{}/{dims}-dims/{steps}-steps", size(&grid)), |b| {
            b.iter(|| cubes::count(black_box(&grid), dims, steps, &options).unwrap());
        });
    }

    for (height, width) in [(9, 5000), (20, 20)] {
        let scan = nearly_empty(height, width);
        group.bench_function(format!("nebula/{}/nearly-empty", size(&scan)), |b| {
            b.iter(|| nebula::count(black_box(&scan), &options).unwrap());
        });
    }
}

/// Times how fast the reader refuses ten million lines, and how fast it reads a grid of as many bytes.
fn too_many_lines(criterion: &mut Criterion) {
    let (mut group, options) = (criterion.benchmark_group("reader"), Options::new());
    for (name, text) in [
        ("10MB/clean", soup(3162, 3162).to_string()),
        ("10MB/blank-lines", "\n".repeat(10_000_000)),
        ("30MB/clean", soup(5477, 5477).to_string()),
        ("30MB/short-lines", "#.\n".repeat(10_000_000)),
    ] {
        group.bench_function(name, |b| b.iter(|| Grid::read(black_box(text.as_bytes()), &options)));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(2));
    targets = registered::all, beside_the_baseline, large, too_many_lines
}
criterion_main!(benches);
