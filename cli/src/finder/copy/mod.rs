//! Only the user's own input runs in the user's folder. Every other runs in a private copy of it.
//!
//! An `Inventory` lists the files that are the program's own, and a `PrivateCopy` writes them out.
//! A `WatchedCopy` makes the runs in it, and sees that they leave the `Originals` alone.

mod folders;
mod inventory;
mod mentions;
mod originals;
mod private_copy;
mod redirect;
mod watched_copy;
mod work_folder;

pub use self::{
    folders::{absolute, current_folder},
    mentions::{is_script, words_in},
    private_copy::PrivateCopy,
    watched_copy::WatchedCopy,
    work_folder::WorkFolder,
};
