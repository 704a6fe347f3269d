//! `cargo bench -- lights/part1` picks by name.
#![allow(missing_docs, reason = "criterion's macros")]

use std::{hint::black_box, time::Duration};

use advent_automata::{
    Grid, Options,
    runner::{PUZZLES, Solver},
};
use criterion::{Criterion, criterion_group, criterion_main};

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

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(2));
    targets = samples
}
criterion_main!(benches);
