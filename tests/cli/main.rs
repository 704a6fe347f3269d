//! The binary, called as a user calls it.

mod run;
mod user;
