//! `cargo bench -- lights/part1` picks by name.
#![allow(missing_docs, reason = "criterion's macros")]

use std::{hint::black_box, time::Duration};

use advent_automata::{
    Grid, Options, cubes,
    lights::{self, Corners},
    nebula,
    runner::{PUZZLES, Puzzle, Solver},
};
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

/// Each puzzle's parsing and solvers, on its sample.
fn samples(criterion: &mut Criterion) {
    let options = Options::new();
    for puzzle in PUZZLES {
        let mut group = criterion.benchmark_group(puzzle.name);
        let (text, grid) = (puzzle.slot.sample, puzzle.slot.sample.parse().unwrap());
        group.bench_function("parse", |b| b.iter(|| black_box(text).parse::<Grid>().unwrap()));
        for (&part, solver) in itertools::iproduct!(puzzle.parts, Solver::ALL) {
            group.bench_function(format!("part{part}/{}", solver.name()), |b| {
                b.iter(|| {
                    (puzzle.solve)(black_box(&grid), puzzle.question(part), solver, &options)
                        .unwrap()
                });
            });
        }
    }
}

fn soup(height: usize, width: usize) -> Grid {
    let mut random = fastrand::Rng::with_seed(1);
    Grid::from_fn(height, width, |_, _| random.bool()).unwrap()
}

fn filled(height: usize, width: usize, alive: bool) -> Grid {
    Grid::from_fn(height, width, |_, _| alive).unwrap()
}

fn sample(puzzle: &str) -> Grid {
    Puzzle::named(puzzle).unwrap().slot.sample.parse().unwrap()
}

/// Jobs past the puzzles' sizes, and those just past a fast path.
fn large(criterion: &mut Criterion) {
    let options = Options::new();
    let mut group = criterion.benchmark_group("large");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    let size = |grid: &Grid| format!("{}x{}", grid.height(), grid.width());

    let yards = [
        (soup(101, 100), 100),
        (soup(100, 129), 100),
        (soup(4096, 4096), 1000),
        (sample("lights"), 1_000_000_000_000),
    ];
    for (grid, steps) in yards {
        group.bench_function(format!("lights/{}/{steps}-steps", size(&grid)), |b| {
            b.iter(|| lights::count(black_box(&grid), Corners::Free, steps, &options).unwrap());
        });
    }

    let puzzle_sized =
        [(6, 6), (8, 6), (30, 6), (1000, 6), (100_000, 6), (2, 1000), (3, 200), (4, 50), (6, 10)];
    let spaces = puzzle_sized.map(|(dims, steps)| (sample("cubes"), dims, steps));
    for (grid, dims, steps) in
        spaces.into_iter().chain([(soup(10, 10), 4, 6), (soup(1000, 1000), 4, 6)])
    {
        group.bench_function(format!("cubes/{}/{dims}-dims/{steps}-steps", size(&grid)), |b| {
            b.iter(|| cubes::count(black_box(&grid), dims, steps, &options).unwrap());
        });
    }

    for (height, width, gas) in [(9, 50, true), (9, 50, false), (9, 5000, false), (20, 20, false)] {
        let scan = filled(height, width, gas);
        group.bench_function(
            format!("nebula/{}/{}", size(&scan), if gas { "full" } else { "empty" }),
            |b| {
                b.iter(|| nebula::count(black_box(&scan), &options).unwrap());
            },
        );
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(2));
    targets = samples, large
}
criterion_main!(benches);
