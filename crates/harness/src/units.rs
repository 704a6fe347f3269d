//! Times as people read them.

use std::time::Duration;

pub fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}

pub fn time(time: Duration) -> String {
    duration(nanoseconds(time))
}

/// Formats a time with three digits, in the unit that suits it, such as `1.23 ms`.
pub fn duration(nanoseconds: u64) -> String {
    match nanoseconds {
        ..1000 => format!("{nanoseconds} ns"),
        1000..999_500 => three_digits(nanoseconds, 1000) + " µs",
        999_500..999_500_000 => three_digits(nanoseconds, 1_000_000) + " ms",
        _ => three_digits(nanoseconds, 1_000_000_000) + " s",
    }
}

#[expect(clippy::cast_precision_loss, reason = "three digits are kept")]
pub fn three_digits(amount: u64, unit: u64) -> String {
    let value = amount as f64 / unit as f64;
    let decimals = usize::from(value < 9.995) + usize::from(value < 99.95);
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_have_three_digits() {
        let shown = [999, 1000, 9_996, 123_456, 999_600, 31_400_000_000].map(duration);
        assert_eq!(shown, ["999 ns", "1.00 µs", "10.0 µs", "123 µs", "1.00 ms", "31.4 s"]);
    }
}
