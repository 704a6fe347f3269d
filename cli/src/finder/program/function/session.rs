//! A running caller. It takes one scan on each line, and prints what the function returns for it.

use std::{
    io::{self, PipeWriter, Write},
    process::Command,
    time::Instant,
};

use crate::{
    exec::process::{Activity, Process, Stdin, Stopwatch, cannot_prepare, start_with_pipes},
    finder::program::{
        output::numbers_in,
        run::{Run, Streams},
    },
    model::{Answer, Event, Exit, Failure, Listener, Outcome, Times},
};

/// The text that the caller prints before each result, on a line of its own.
pub const RESULT: &str = "The function returned ";

pub struct Session {
    process: Process,
    scans: PipeWriter,
    /// When the process was started, until the first call takes this. That call's time includes the start.
    started: Option<Instant>,
}

impl Session {
    pub fn start(command: Command) -> Result<Self, Failure> {
        let started = Some(Instant::now());
        let (stdin, scans) = io::pipe().map_err(cannot_prepare)?;
        Ok(Self { process: start_with_pipes(command, Stdin::pipe(stdin))?, scans, started })
    }

    /// Calls the function on one scan. If the run's `returned` is `None`, the process has ended.
    pub fn call(
        &mut self,
        rows: &str,
        mut stopwatch: Stopwatch,
        listener: &mut dyn Listener,
    ) -> Result<Run, Failure> {
        let start = self.started.take().unwrap_or_else(Instant::now);
        // If the caller has ended, the way in which it did says why.
        let _ = self.scans.write_all(format!("{}\n", rows.replace('\n', " ")).as_bytes());
        let mut streams = Streams::default();
        loop {
            listener.hear(Event::Progress(0.0));
            if let Err(failure) = stopwatch.check() {
                return Err(streams.quoted_in(failure));
            }
            match self.process.next() {
                Activity::Printed { pipe, bytes } => streams.take(pipe, &bytes)?,
                Activity::Silence => continue,
                Activity::Ended(ending) => {
                    return Ok(streams.into_run(ending.exit, start.elapsed()));
                }
            }
            let stdout = streams.0[0].tail();
            if let Some((printed, rest)) = stdout.rsplit_once(RESULT) {
                let returned = rest.lines().next().unwrap_or_default().to_owned();
                return Ok(Run {
                    numbers: numbers_in(std::slice::from_ref(&returned), false),
                    stdout: printed.into(),
                    returned: Some(returned),
                    ..streams.into_run(Exit::SUCCESS, start.elapsed())
                });
            }
        }
    }
}

pub fn answer_in(run: &Run) -> Outcome {
    let Some(returned) = &run.returned else {
        return Err(Failure::Faulty(format!(
            "ended before its function returned{}",
            run.last_lines()
        )));
    };
    let number = returned.strip_suffix(".0").unwrap_or(returned);
    let digits = number.strip_prefix('-').unwrap_or(number);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Failure::Faulty(format!("returned {returned:.200}, which is no whole number")));
    }
    Ok(Answer::new(number, Times::default()))
}
