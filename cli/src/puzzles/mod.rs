//! What the command knows about our three puzzles, beyond their solvers.

mod cubes;
mod descriptor;
pub mod grids;
mod lights;
mod lookup;
mod mistakes;
pub mod nebula;

pub use self::{
    descriptor::{Descriptor, FindFormula, Scene, Shape},
    lookup::{
        catalogue, describe, digest, live_cells, mistakes_giving, right_answers, unlike_rows,
    },
    mistakes::{Catalogue, Mistake},
};
