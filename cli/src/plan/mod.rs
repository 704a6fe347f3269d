//! From the options to the questions, and who is asked each.

mod choice;
mod current;
mod questions;

pub use self::{
    choice::{Choice, Lineup, choose, ensure_settings_apply, named_days, required_day},
    current::{has_first_star, named_or_current, open_part, parts_to_send, qualms_about},
    questions::{Inputs, Plan, examples_to_try},
};
