//! Where a day's input is, and what it holds.

mod contents;
mod find;
mod saved;

pub use self::{
    contents::{Contents, digest},
    find::{Found, Location, exists, find, here_and_above, project_folder},
    saved::SavedInput,
};
