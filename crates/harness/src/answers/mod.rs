//! `answers.toml`: what is known of the right answers. Only the `automata` command changes it.

mod format;
mod known;
mod verdict;

pub use self::{
    format::{FILE, Stored, parse},
    known::{AccountInput, Answers, Key},
    verdict::{Accepted, Bound, Record, Rejection, Source, Verdict, normalised},
};
