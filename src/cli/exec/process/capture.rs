//! Running a command to its end, and keeping what it prints.

use std::{io, process::Command, time::Duration};

use super::{
    launch::{Launch, Stdin, cannot_start},
    stopwatch::Stopwatch,
    watched::{Activity, Process},
};
use crate::model::{Event, Exit, Failure, LastLines, Listener};

const MOST_PRINTED: usize = 64 << 20;

pub struct Captured {
    pub exit: Exit,
    pub stdout: String,
    pub stderr: String,
    pub time: Duration,
}

pub fn capture(
    command: Command,
    stdin: Stdin,
    limit: Option<Duration>,
    listener: &mut dyn Listener,
) -> Result<Captured, Failure> {
    let program = command.get_program().to_string_lossy().into_owned();
    let pipe = || io::pipe().map_err(|error| cannot_start(&program, &error));
    let (from_stdout, stdout) = pipe()?;
    let (from_stderr, stderr) = pipe()?;
    let launch = Launch { command, stdin, stdout: stdout.into(), stderr: stderr.into() };
    let mut process = Process::start(launch, vec![from_stdout, from_stderr])?;
    let mut stopwatch = Stopwatch::start(limit);
    let mut printed: [Vec<u8>; 2] = Default::default();
    loop {
        listener.hear(Event::Progress(0.0));
        match stopwatch.check() {
            Err(Failure::TimedOut(limit, _)) => {
                return Err(Failure::TimedOut(limit, last_lines(&printed)));
            }
            other => other?,
        }
        match process.next() {
            Activity::Printed { pipe, bytes } => printed[pipe].extend(bytes),
            Activity::Silence => {}
            Activity::Ended(ending) => {
                let [stdout, stderr] = printed.map(|bytes| text(&bytes));
                return Ok(Captured { exit: ending.exit, stdout, stderr, time: ending.time });
            }
        }
        if printed.iter().any(|bytes| bytes.len() > MOST_PRINTED) {
            return Err(Failure::Flooded(MOST_PRINTED, last_lines(&printed)));
        }
    }
}

fn text(bytes: &[u8]) -> String {
    anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string()
}

fn last_lines(printed: &[Vec<u8>; 2]) -> LastLines {
    let [stdout, stderr] =
        printed.each_ref().map(|bytes| text(&bytes[bytes.len().saturating_sub(1 << 14)..]));
    LastLines::of(&[&stdout, &stderr])
}
