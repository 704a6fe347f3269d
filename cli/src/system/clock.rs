//! The time of day.

use std::{env, time::SystemTime};

/// Returns the present time, in seconds since 1970.
pub fn now() -> u64 {
    let real = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
    real.saturating_add_signed(shift_for_tests().unwrap_or(0))
}

/// Returns the seconds by which a test has moved the clock. `AUTOMATA_CLOCK_SHIFT` counts only while
/// `AUTOMATA_SITE_URL` replaces the real site.
fn shift_for_tests() -> Option<i64> {
    env::var_os("AUTOMATA_SITE_URL")?;
    env::var("AUTOMATA_CLOCK_SHIFT").ok()?.parse().ok()
}
