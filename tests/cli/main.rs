//! The binary, called as a user calls it.

mod answers;
mod fetch;
mod files;
mod inputs;
mod network;
mod run;
mod server;
mod show;
mod signals;
mod solvers;
mod submit;
mod user;
