//! From the bytes that a program prints to its answers. All of it is pure.

mod evidence;
mod numbers;
mod printout;
mod rules;
mod screen;

pub use self::{
    evidence::{Evidence, Location, Observed, may_be_superseded},
    numbers::{Number, Place, numbers_in},
    printout::Printout,
    rules::{Scope, usual_pick},
};
