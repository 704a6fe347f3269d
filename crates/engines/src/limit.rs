//! The refusal of a job that is too large.

use std::fmt;

/// The most that a job may allocate, in bytes.
pub(crate) const MEMORY: u64 = 2 << 30;

/// The error for a job that is outside the solver's limits. The message names the limit and what was asked
/// for.
#[derive(Clone, PartialEq, Eq)]
pub struct LimitError(String);

impl LimitError {
    #[cold]
    pub(crate) fn new(job: impl fmt::Display, limit: impl fmt::Display) -> Self {
        Self(format!("{job} is past the limit: {limit}"))
    }
}

/// Makes the error for a job that is past one of the command's own limits.
pub fn past_the_limit(job: impl fmt::Display, limit: impl fmt::Display) -> LimitError {
    LimitError::new(job, limit)
}

impl fmt::Display for LimitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for LimitError {}

/// Writes the plain message, since `cargo aoc` prints errors with `{:#?}`.
impl fmt::Debug for LimitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
