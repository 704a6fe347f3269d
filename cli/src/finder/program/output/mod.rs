//! From the bytes that a program prints to the places of its answers. Nothing here runs it or touches a file.

mod choice;
mod numbers;
mod printout;
mod screen;

pub use self::{
    choice::{
        Chosen, Evidence, Unreadable, choose, is_superseded, may_have_a_short_trace, results_in,
    },
    numbers::{Number, Place, numbers_in, part_in_name},
    printout::Printout,
};
