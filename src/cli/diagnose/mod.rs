//! From a dispute to a finding. `docs/architecture.md` walks through the steps.

mod dispute;
mod probe;
mod rejections;
mod search;
mod shrink;

pub use self::{dispute::diagnose, probe::Budget, rejections::explain_rejections};
