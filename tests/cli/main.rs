//! The binary, called as a user calls it.

mod answers;
mod fetch;
mod inputs;
mod run;
mod server;
mod show;
mod submit;
mod user;
