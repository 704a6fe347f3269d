//! Numbers and words as people read them.

pub use harness::{
    text::quoted,
    units::{duration, three_digits, time},
};

/// A program is timed as a whole, and so has none.
pub fn parse_time(nanoseconds: u64) -> String {
    if nanoseconds == 0 { "-".into() } else { duration(nanoseconds) }
}

/// `1 run` or `2 runs`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
