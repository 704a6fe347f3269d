//! What the property tests share.

use std::{io::Write, ops::RangeInclusive, sync::Once};

use proptest::{prelude::*, test_runner::RngSeed};

use crate::{Grid, Options, SimdLevel};

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2015),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Options for each level that this CPU has. The others are named, past the harness's capture.
pub fn levels() -> impl Iterator<Item = Options<'static>> {
    static REPORT: Once = Once::new();
    REPORT.call_once(|| {
        for (name, _) in SimdLevel::all().filter(|(_, level)| level.is_none()) {
            let note = format!("note: the {name} level is not tested, since this CPU lacks it\n");
            std::io::stderr().write_all(note.as_bytes()).unwrap();
        }
    });
    SimdLevel::available().map(|level| Options::new().simd(level))
}

/// A random grid with about `density` of its cells alive.
pub fn soup(height: usize, width: usize, density: f64, seed: u64) -> Grid {
    let mut random = fastrand::Rng::with_seed(seed);
    Grid::tabulate(height, width, |_, _| random.f64() < density)
}

pub fn grids(
    heights: RangeInclusive<usize>,
    widths: RangeInclusive<usize>,
) -> impl Strategy<Value = Grid> {
    (heights, widths, 0.05..0.8, any::<u64>())
        .prop_map(|(height, width, density, seed)| soup(height, width, density, seed))
}
