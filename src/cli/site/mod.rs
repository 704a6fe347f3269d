//! Talking to adventofcode.com.

mod account;
mod agent;
mod client;
mod reply;
mod token;
mod turn;

pub use account::{Account, Submission};
pub use client::Date;
