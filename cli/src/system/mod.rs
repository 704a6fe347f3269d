//! Plumbing that knows no puzzle: files, signals, keys, the clock, patterns and the token.

pub mod backup;
pub mod clock;
pub mod files;
pub mod git;
pub mod interrupt;
pub mod keyboard;
pub mod paths;
mod pattern;
pub mod pipeline;
#[cfg(unix)]
pub mod processes;
pub mod token;

pub use harness::text::sha256;

pub use self::pattern::pattern;
