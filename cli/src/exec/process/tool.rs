//! Running a tool, such as cargo or a compiler, which may take any time.

use std::process::Command;

use anyhow::{Error, Result, anyhow};

use super::{capture::capture, launch::Stdin, stopwatch::Stopwatch};
use crate::model::{Exit, Failure, Listener};

pub struct Captured {
    pub exit: Exit,
    pub stdout: String,
    pub stderr: String,
}

/// Runs a tool to its end, and returns what it printed instead of showing that.
pub fn run_quietly(command: Command, listener: &mut dyn Listener) -> Result<Captured> {
    let mut printed: [Vec<u8>; 2] = Default::default();
    let mut take = |pipe: usize, bytes: &[u8]| {
        printed[pipe].extend(bytes);
        Ok(())
    };
    let ending = capture(command, Stdin::Empty, Stopwatch::start(None), listener, &mut take)
        .map_err(as_error)?;
    let [stdout, stderr] = printed.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let stderr = anstream::adapter::strip_str(&stderr).to_string();
    Ok(Captured { exit: ending.exit, stdout, stderr })
}

fn as_error(failure: Failure) -> Error {
    match failure {
        Failure::CannotStart { program, is_missing: true, .. } => {
            anyhow!("`{program}` was not found\nhelp: install it, or put it on the PATH")
        }
        Failure::CannotStart { program, error, .. } => anyhow!("cannot start `{program}`: {error}"),
        Failure::CannotPrepare(error) => anyhow!("cannot start the build: {error}"),
        _ => anyhow!("the build was stopped"),
    }
}
