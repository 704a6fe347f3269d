//! A private copy of the user's folder. A program runs in the real folder only on the user's own input, and in
//! the copy on every other input.
//!
//! An `Inventory` lists the files that are the program's own, and a `PrivateCopy` writes them out. A
//! `WatchedCopy` makes the runs in the copy, and checks that the real files, its `Originals`, have not
//! changed.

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
