//! The binary, called as a user calls it.

mod answers;
mod fetch;
mod files;
mod inputs;
mod layers;
mod network;
mod programs;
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
