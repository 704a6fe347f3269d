//! Putting questions to solvers: once each, on many random inputs, or over and over for their times.

mod ask;
mod hunt;
mod timing;

pub use self::{ask::ask_all, hunt::hunt, timing::time_all};
