//! Text goes in, a registered solver runs, and its answer comes out as text. The `automata` command
//! and the benchmarks share this module.

mod call;
mod input;
mod registry;
mod timing;

pub use call::{Failure, guarded};
pub use input::{Input, default_input_dir, path_text, shown};
pub use registry::{Puzzle, Solver};
pub use timing::{Samples, Timed, measure};

pub use crate::grid::decode::decode;
