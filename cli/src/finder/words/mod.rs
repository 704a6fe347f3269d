//! The words for what `check` has found. Each function returns one paragraph, which may be empty.

mod findings;
mod mistakes;
mod sketch;
mod summary;

pub use self::{
    findings::{finding, neither_part},
    mistakes::{rejected_answer, would_give},
    summary::{confirmed, slowest_scan, summary, took},
};
