//! Building a worker for a player's crate. All that cargo can tell us, we ask it.

mod build;
mod contents;
mod hints;
mod messages;
mod metadata;
mod package;
mod profiles;
mod solver_list;
pub mod sources;
mod target;

pub use self::{
    build::{BuildOptions, Profile, build},
    metadata::is_shut_out_of_workspace,
    target::{lock_in_target, our_folder},
};
