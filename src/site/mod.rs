//! Talking to adventofcode.com. No part of the library's promise.
#![allow(clippy::missing_errors_doc, clippy::must_use_candidate, reason = "not documented API")]

mod account;
mod client;
pub mod reply;
mod token;

pub use account::{Account, Submission, advent};
