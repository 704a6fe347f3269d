//! Running a tool, such as cargo or a compiler, which may take any time.

use std::{io, process::Command};

use anyhow::{Error, Result, anyhow};

use super::{
    capture::{Captured, capture},
    launch::{Launch, Stdin},
    stopwatch::Stopwatch,
    watched::{Activity, Process},
};
use crate::model::{Exit, Failure, Listener};

/// Keeps what the tool prints.
pub fn run_quietly(command: Command, listener: &mut dyn Listener) -> Result<Captured> {
    capture(command, Stdin::Empty, None, listener).map_err(as_error)
}

/// Lets the tool print to our standard error.
pub fn run_in_sight(command: Command) -> Result<Exit> {
    let launch = Launch {
        command,
        stdin: Stdin::Empty,
        stdout: io::stderr().into(),
        stderr: io::stderr().into(),
    };
    let mut process = Process::start(launch, Vec::new()).map_err(as_error)?;
    let mut stopwatch = Stopwatch::start(None);
    loop {
        stopwatch.check().map_err(as_error)?;
        if let Activity::Ended(ending) = process.next() {
            return Ok(ending.exit);
        }
    }
}

fn as_error(failure: Failure) -> Error {
    match failure {
        Failure::CannotStart { program, is_missing: true, .. } => {
            anyhow!("`{program}` was not found\nhelp: install it, or put it on the PATH")
        }
        Failure::CannotStart { program, error, .. } => anyhow!("cannot start `{program}`: {error}"),
        _ => anyhow!("the build was stopped"),
    }
}
