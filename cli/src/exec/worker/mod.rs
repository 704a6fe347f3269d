//! Workers: the processes in which Rust solvers are called and timed.

mod built_in;
mod client;
mod connection;
mod pool;
mod protocol;
mod response;
mod serve;

pub use self::{
    built_in::{Machine, serve_if_asked},
    pool::{CrateWorker, Workers},
};

/// The name and text of each file of the library that a crate's worker is made of.
pub const WORKER_SOURCES: [(&str, &str); 3] = [
    ("lib.rs", "pub mod protocol;\npub mod serve;\n"),
    ("protocol.rs", include_str!("protocol.rs")),
    ("serve.rs", include_str!("serve.rs")),
];
