//! From a dispute to a finding.
//!
//! `dispute` asks both solvers about inputs of its own making, through a `probe`. A mistake that `search` has
//! proven then stands in for the suspect, while `shrink` makes the grid smaller.

mod dispute;
mod probe;
mod rejections;
mod search;
mod shrink;

pub use self::{dispute::diagnose, probe::Budget, rejections::explain_rejections};
