//! Conway Cubes, done wrong.

mod list;
mod solver;

pub use list::catalogue;
