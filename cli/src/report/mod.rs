//! All that the command prints: tables, JSON, the progress bar, and the words for a solver's failure.

mod animation;
mod bar;
mod changes;
mod failure;
mod json;
mod markdown;
mod prose;
mod reporter;
mod row;
mod scenes;
mod status;
mod table;
mod terminal;
pub mod units;

pub use self::{
    failure::headline,
    reporter::{Format, Reporter},
    row::Layout,
    scenes::NO_PREVIOUS_STATE,
    terminal::{can_ask, usage_error},
};
