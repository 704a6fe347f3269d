//! What the pages in `puzzles/` are written with, beyond aoc-runner's macros.

mod extras;
mod remark;
mod settings;

pub use extras::{Automaton, Example, Extras, Size};
pub use remark::{Remark, Remarked};
pub use settings::Settings;
