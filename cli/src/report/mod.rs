//! All that the command prints, and its words for the model's data.

mod animation;
mod bar;
mod changes;
mod failure;
mod findings;
mod json;
mod keyboard;
mod markdown;
mod notices;
mod prose;
mod reporter;
mod row;
mod scenes;
mod sketch;
mod status;
mod table;
mod terminal;
mod units;

pub use self::{
    findings::Basis,
    keyboard::Keyboard,
    reporter::{Format, Reporter},
    row::Layout,
    terminal::{can_ask, usage_error},
};
