//! From a dispute to a finding.
//!
//! `dispute` asks both solvers about inputs of its own making, through a `Retester`. A mistake that `search` has
//! proven then stands in for the suspect, while `shrink` makes the grid smaller.

mod dispute;
mod rejections;
mod retester;
mod search;
mod shrink;

pub use self::{dispute::diagnose, rejections::explain_rejections, retester::Budget};
