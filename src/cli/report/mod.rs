//! All that the command prints, and its words for the model's data.

mod animation;
mod bar;
mod failure;
mod findings;
mod json;
mod keys;
mod markdown;
mod notices;
mod reporter;
mod row;
mod scenes;
mod sketch;
mod table;
mod terminal;
mod units;

pub use self::{
    findings::Basis,
    reporter::{Format, Reporter},
    row::Layout,
    terminal::usage_error,
};
