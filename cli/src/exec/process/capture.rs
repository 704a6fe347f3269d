//! Running a command whose output we read.

use std::{io, process::Command};

use super::{
    launch::{Ending, Launch, Stdin, cannot_prepare},
    stopwatch::Stopwatch,
    watched::{Activity, Pace, Process},
};
use crate::model::{Event, Failure, Listener};

/// A callback for what a command prints. Pipe 0 is standard output, and pipe 1 is standard error. Returning
/// an error stops the run.
type Take<'a> = &'a mut dyn FnMut(usize, &[u8]) -> Result<(), Failure>;

pub fn start_with_pipes(command: Command, stdin: Stdin) -> Result<Process, Failure> {
    let pipe = || io::pipe().map_err(cannot_prepare);
    let (from_stdout, stdout) = pipe()?;
    let (from_stderr, stderr) = pipe()?;
    let launch = Launch { command, stdin, stdout: stdout.into(), stderr: stderr.into() };
    Process::start(launch, vec![from_stdout, from_stderr], Pace::Batched)
}

/// Runs a command to its end.
pub fn capture(
    command: Command,
    stdin: Stdin,
    mut stopwatch: Stopwatch,
    listener: &mut dyn Listener,
    take: Take,
) -> Result<Ending, Failure> {
    let mut process = start_with_pipes(command, stdin)?;
    loop {
        listener.hear(Event::Progress(0.0));
        stopwatch.check()?;
        match process.next() {
            Activity::Printed { pipe, bytes } => take(pipe, &bytes)?,
            Activity::Silence => {}
            Activity::Ended(ending) => return Ok(ending),
        }
    }
}
