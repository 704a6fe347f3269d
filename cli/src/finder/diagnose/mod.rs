//! From a dispute to a finding.
//!
//! `dispute` asks both solvers about inputs of its own making, through a `Retester`. `search` looks for a
//! known mistake that predicts the suspect's answers, and `shrink` makes the grid smaller. If a mistake was
//! found, `shrink` runs that mistake's solver in place of the suspect.

mod dispute;
mod rejections;
mod retester;
mod search;
mod shrink;

pub use self::{dispute::diagnose, rejections::explain_rejections, retester::Budget};
