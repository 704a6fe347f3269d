//! The binary, called as a user calls it.

mod answers;
mod crates;
mod fetch;
mod files;
mod foobar;
mod inputs;
mod layers;
mod mistakes;
mod network;
mod printing;
mod programs;
mod projects;
mod python;
mod run;
mod season;
mod server;
mod show;
mod signals;
mod solvers;
mod submit;
mod terminal;
mod transcripts;
mod unruly;
mod user;
mod watching;
mod workers;
