//! The binary, called as a user calls it.

mod answers;
mod fetch;
mod files;
mod inputs;
mod network;
mod programs;
mod run;
mod season;
mod server;
mod show;
mod signals;
mod solvers;
mod submit;
mod transcripts;
mod unruly;
mod user;
mod workers;
