//! Only the user's own input runs in the user's folder. Every other runs in a private copy of it.
//!
//! An `Inventory` lists the files that are the program's own, and a `PrivateCopy` writes them out.

mod folders;
mod inventory;
mod mentions;
mod private_copy;
mod redirect;
mod work_folder;

pub use self::{
    folders::{absolute, current_folder},
    mentions::{is_script, words_in},
    private_copy::PrivateCopy,
    work_folder::WorkFolder,
};
