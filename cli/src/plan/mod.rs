//! From the options to the questions, and who is asked each.

mod choice;
mod current;
mod questions;

pub use self::{
    choice::{
        Choice, Lineup, choose, defaults_of, ensure_names_one_puzzle, ensure_variation_applies,
        named_days, required_day,
    },
    current::{has_first_star, named_or_current, objections_to, open_part, parts_to_send},
    questions::{Inputs, Plan, examples_to_try},
};
