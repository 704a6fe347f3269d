//! Changing `answers.toml`. The harness reads it.

mod entries;
mod store;

pub use harness::answers::{AccountInput, Answers};

pub use self::store::Store;
