//! The inputs that we make for our three puzzles, and the right answers to them.

mod generated;
pub mod grids;
mod right;
pub mod scans;

pub use self::{
    generated::unlike_rows,
    right::{Slice, live_cells, right_answers},
};
