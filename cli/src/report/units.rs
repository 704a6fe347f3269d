//! Numbers and words as people read them.

pub use harness::{
    text::quoted,
    units::{duration, three_digits, time},
};

/// Formats the time taken to parse, or `-` for 0. A program is timed as a whole, and so has no such time.
pub fn parse_time(nanoseconds: u64) -> String {
    if nanoseconds == 0 { "-".into() } else { duration(nanoseconds) }
}

/// Returns a count with its noun, such as `1 run` or `2 runs`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
