//! From the options to the questions, and who is asked each.

mod choice;
mod questions;

pub use self::{
    choice::{Choice, Lineup, choose, ensure_settings_apply, named_days, required_day},
    questions::{Inputs, Plan, examples_if_any},
};
