//! Building a worker for a player's crate. All that cargo can tell us, we ask it.

mod build;
mod hints;
mod messages;
mod metadata;
mod package;
mod solver_list;

pub use self::{
    build::{BuildOptions, Profile, build},
    metadata::{helper_folders, is_shut_out_of_workspace},
};
