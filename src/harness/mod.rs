//! What the days in `puzzles/` are written with, beyond aoc-runner's macros.

mod extras;
mod remark;
mod settings;

pub use extras::{Engine, Example, Extras, Sides};
pub use remark::{Remark, Remarked};
pub use settings::Settings;
