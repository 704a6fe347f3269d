//! What the property tests share.

use std::{io::Write, ops::RangeInclusive, sync::Once};

use proptest::{prelude::*, test_runner::RngSeed};

use crate::{Grid, Options, SimdLevel};

/// Returns a configuration that generates the same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2015),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Returns options for each level that this CPU has. It names the other levels on standard error, in a way
/// that the test harness does not capture.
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

/// Returns a random grid with about `density` of its cells alive.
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

/// Calls a function that is generic over the vector, with each one that this CPU has. Two AVX2
/// vectors also stand in for one of AVX-512, so that its layouts and circuits are tested without it.
macro_rules! for_each_vector {
    ($function:ident($($argument:expr),*)) => {{
        fn native<S: fearless_simd::Simd>(_: S) -> std::marker::PhantomData<S::u64s> {
            std::marker::PhantomData
        }
        for options in $crate::testing::levels() {
            $crate::simd::dispatch!(options.simd.level, simd => $function(native(simd), simd, $($argument),*));
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = fearless_simd::Level::new().as_avx2() {
            $function(std::marker::PhantomData::<fearless_simd::u64x8<_>>, simd, $($argument),*);
        }
    }};
}
pub(crate) use for_each_vector;
