//! The time of day.

use std::{env, time::SystemTime};

/// In seconds since 1970.
pub fn now() -> u64 {
    let real = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
    real.saturating_add_signed(shift_for_tests().unwrap_or(0))
}

/// A test may move the clock, but only while it keeps us from the real site.
fn shift_for_tests() -> Option<i64> {
    env::var_os("AUTOMATA_SITE_URL")?;
    env::var("AUTOMATA_CLOCK_SHIFT").ok()?.parse().ok()
}
