//! What the runner, the benchmarks and the `automata` command share.
//!
//! This crate names no day itself: the root crate passes it the days in a [`Registry`]. It is no API, and
//! may change in any release.
#![allow(missing_docs, clippy::missing_errors_doc, reason = "it is no part of the API")]

pub mod answers;
pub mod input;
mod input_spec;
pub mod letters;
pub mod registered;
mod registry;
pub mod settings;
pub mod solving;
pub mod text;
pub mod toml_file;
pub mod units;

pub use days::{Origin, Row, date_name, day_number, name_in_words};
pub use engines::internal::{check_size, decode, past_the_limit, printable};

pub use self::{
    input_spec::{InputSpec, WorkedExample},
    registered::Registered,
    registry::{Registry, name_of_unnamed},
    settings::Settings,
};

/// The source of `registered.rs`, which the command writes into the worker that it builds for a crate.
pub const REGISTERED_SOURCE: &str = include_str!("registered.rs");
