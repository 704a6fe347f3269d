//! One module for each command.

pub mod bench;
pub mod check;
pub mod completions;
pub mod fetch;
pub mod new;
pub mod record;
pub mod run;
pub mod show;
pub mod submit;
