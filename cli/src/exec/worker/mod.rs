//! Workers: the processes in which Rust solvers are called and timed.

mod built_in;
mod client;
mod connection;
mod pool;
mod protocol;
mod response;
mod serve;
mod with_settings;

use harness::registered;

pub use self::{
    built_in::{Machine, serve_if_asked},
    pool::{CrateWorker, Workers},
};

/// The name and text of each file of the library that a crate's worker is made of.
pub const WORKER_SOURCES: [(&str, &str); 4] = [
    ("lib.rs", "pub mod protocol;\npub mod registered;\npub mod serve;\n"),
    ("protocol.rs", include_str!("protocol.rs")),
    ("registered.rs", harness::REGISTERED_SOURCE),
    ("serve.rs", include_str!("serve.rs")),
];

/// The text of `with_settings.rs`, which the worker for our checkout has as one more module.
pub const WITH_SETTINGS_SOURCE: &str = include_str!("with_settings.rs");
