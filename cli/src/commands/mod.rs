//! One module for each command: options go in, and a status comes out.

pub mod bench;
pub mod check;
pub mod completions;
mod day_files;
mod examples;
mod executor;
pub mod fetch;
mod globals;
pub mod new;
mod options;
pub mod play;
pub mod read;
pub mod record;
pub mod run;
pub mod show;
pub mod submit;

pub use self::{
    globals::Globals,
    options::{PuzzleName, as_a_players_day},
};
