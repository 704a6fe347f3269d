//! `cargo bench -- lights/part1` picks by name.
#![allow(missing_docs, reason = "criterion's macros")]

use std::{hint::black_box, time::Duration};

use advent_automata::{
    Grid, Options, cubes,
    harness::Settings,
    lights::{self, Corners},
    nebula, printable,
    runner::{self, Input, Puzzle},
};
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

/// Every registered solver, and each puzzle's generator, on the user's input or else the sample.
fn registered(criterion: &mut Criterion) {
    let settings = Settings::default();
    for puzzle in Puzzle::all() {
        let name = puzzle.name();
        let found = Input::find(puzzle, &runner::default_input_dir(), &settings.options);
        let input = match found.unwrap_or_else(|error| Err(format!("{error:#}"))) {
            Ok(input) => input,
            Err(reason) => {
                eprintln!("note: {name} is left out: {reason}");
                continue;
            }
        };
        eprintln!("note: {name} runs on {}", input.title());
        let (mut group, mut has_parse) = (criterion.benchmark_group(name), false);
        for solver in &puzzle.solvers {
            let id = format!("part{}/{}", solver.part, solver.name);
            let generate = || solver.generate(black_box(&input.text), settings);
            let ready = match solver.answer(&input.text, settings).and_then(|_| generate()) {
                Ok(ready) => ready,
                Err(failure) => {
                    eprintln!(
                        "note: {name}/{id} is left out, since it {}",
                        printable(&failure.to_string())
                    );
                    continue;
                }
            };
            if !std::mem::replace(&mut has_parse, true) {
                group.bench_function("parse", |b| b.iter(generate));
            }
            group.bench_function(id, |b| b.iter(|| ready.bench(|answer| _ = black_box(answer))));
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

/// A dark yard of 4096×4096, with a pattern at this row and column.
fn dark_but_for(pattern: &str, at: usize) -> Grid {
    let pattern: Grid = pattern.parse().unwrap();
    Grid::from_fn(4096, 4096, |y, x| y.min(x) >= at && pattern.get(y - at, x - at)).unwrap()
}

fn sample(puzzle: &str) -> Grid {
    Puzzle::named(puzzle).unwrap().extras.unwrap().sample.parse().unwrap()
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
        (soup(4096, 4096), 100_000),
        (sample("lights"), 1_000_000_000_000),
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
    targets = registered, large
}
criterion_main!(benches);
