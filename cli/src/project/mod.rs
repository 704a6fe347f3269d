//! Where days, inputs and examples come from: our own checkout, or a player's crate.

mod cargo;
pub mod checkout;
mod days;
pub mod examples;
pub mod guesses;
mod history;
pub mod inputs;
mod player_crate;
mod puzzle_text;
mod read;
mod root;
pub mod saves;
pub mod scaffold;

pub use self::{
    cargo::{BuildOptions, Profile},
    history::History,
    player_crate::PlayerCrate,
    puzzle_text::PuzzleText,
    read::read,
    root::{Project, crate_around, year_of_crate_around},
};
