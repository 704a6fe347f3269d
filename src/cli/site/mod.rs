//! Talking to adventofcode.com.

mod account;
mod agent;
mod client;
mod manners;
mod reply;
mod token;

pub use account::{Account, Submission};
