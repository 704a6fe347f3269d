//! `answers.toml`: what is known of the right answers.

mod format;
mod known;
mod store;

pub use self::{
    known::{AccountInput, Answers, Key},
    store::Store,
};
