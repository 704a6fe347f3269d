//! Numbers and words as people read them.

pub use advent_automata::harness::units::{duration, three_digits, time};

/// A program is timed as a whole, and so has none.
pub fn parse_time(nanoseconds: u64) -> String {
    if nanoseconds == 0 { "-".into() } else { duration(nanoseconds) }
}

/// `1 run` or `2 runs`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A word that can be pasted into a shell.
pub fn quoted(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.into(), String::from)
}
