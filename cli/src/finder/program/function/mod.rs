//! Foobar calls a function, so its solutions read and print nothing. A small caller does that for them.

mod caller;
mod java;
mod session;

pub use self::{
    caller::{RENAME, caller},
    session::{Session, answer_in},
};
