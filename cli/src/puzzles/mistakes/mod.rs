//! The mistakes that players make, each as a solver that has it.
//!
//! Each puzzle has one plain solver, whose parameters span the mistakes, and a list. An entry of the list
//! is a name, two sentences, and a change to the parameters of the right solver.

mod catalogue;
pub mod cubes;
mod life;
pub mod lights;

pub use self::catalogue::{Catalogue, Mistake};
