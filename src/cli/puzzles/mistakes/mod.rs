//! The mistakes that players usually make, and the answers that those would give.
//!
//! Each puzzle has one plain solver with a switch for every mistake. They need no speed, since they
//! are tried only at the puzzles' sizes.

mod cubes;
mod lights;
mod list;

pub use self::{
    cubes::CUBES,
    lights::LIGHTS,
    list::{Mistake, Mistakes, named},
};
