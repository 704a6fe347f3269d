//! The command's side of a worker: it sends requests, and separates the worker's messages from what solvers
//! print.

use std::{
    io::{self, Write},
    mem,
};

use harness::units::nanoseconds;

use super::{
    connection::Connection,
    protocol::{MARK, Message, Task},
    response::Response,
};
use crate::{
    exec::{
        call::{Call, Timing},
        process::{Activity, Process, Stopwatch},
    },
    model::{Event, Failure, Function, Listener, Outcome},
};

/// The length in bytes above which we pass on a solver's line in pieces, without waiting for its end.
const LONGEST_LINE: usize = 1 << 16;

pub struct Worker {
    process: Process,
    requests: Box<dyn Write>,
    /// What the worker has printed since its last whole line.
    unfinished_line: Vec<u8>,
    /// Whether the worker can take another request. One that has crashed or timed out cannot.
    pub is_idle: bool,
}

impl Worker {
    pub fn new(Connection { process, requests }: Connection) -> Self {
        Self { process, requests, unfinished_line: Vec::new(), is_idle: true }
    }

    pub fn call(
        &mut self,
        function: &Function,
        call: &Call,
        listener: &mut dyn Listener,
    ) -> Outcome {
        // Sending fails if the worker has ended. We ignore that, since `wait` reports how it ended.
        let _ = self.send(function, call);
        let mut response = Response::new(call);
        let waited = self.wait(&mut response, Stopwatch::start(call.limit), listener);
        self.is_idle = waited.is_ok();
        if !self.is_idle {
            response.take_printed(&String::from_utf8_lossy(&self.unfinished_line), listener);
        }
        waited.and_then(|()| response.outcome(listener))
    }

    fn send(&mut self, function: &Function, call: &Call) -> io::Result<()> {
        let task = match call.timing {
            Timing::Repeat(repeat) => Task::Solve { repeat: repeat.into() },
            Timing::For(span) => Task::Time { nanoseconds: nanoseconds(span) },
        };
        let text = &call.input.text;
        let request = Message::Request {
            day: function.day,
            part: call.solver.part,
            name: function.name.clone(),
            task,
            bytes: text.len(),
        };
        self.requests.write_all(request.encode().as_bytes())?;
        self.requests.write_all(text.as_bytes())
    }

    fn wait(
        &mut self,
        response: &mut Response,
        mut stopwatch: Stopwatch,
        listener: &mut dyn Listener,
    ) -> Result<(), Failure> {
        while !response.is_done {
            listener.hear(Event::Progress(response.share));
            stopwatch.check()?;
            let runs_before = response.runs_ended;
            match self.process.next() {
                Activity::Printed { bytes, .. } => self.take_lines(&bytes, response, listener),
                Activity::Silence => {}
                Activity::Ended(ending) => return Err(response.cause_of_death(ending.exit)),
            }
            // The limit is on one run, however many were asked for.
            if response.runs_ended != runs_before {
                stopwatch.restart();
            }
        }
        Ok(())
    }

    fn take_lines(&mut self, bytes: &[u8], response: &mut Response, listener: &mut dyn Listener) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.unfinished_line.extend(piece);
            let is_too_long = self.unfinished_line.len() > LONGEST_LINE
                && !may_hold_a_message(&self.unfinished_line);
            if !piece.ends_with(b"\n") && !is_too_long {
                continue;
            }
            let line = mem::take(&mut self.unfinished_line);
            let line = String::from_utf8_lossy(&line);
            let (printed, marked) = line.split_at(line.find(MARK).unwrap_or(line.len()));
            response.take_printed(printed, listener);
            if let Some(message) = Message::decode(marked) {
                response.take(message);
            }
        }
    }
}

/// Whether an unfinished line contains [`MARK`], or ends with the first bytes of it.
fn may_hold_a_message(line: &[u8]) -> bool {
    let mark = MARK.as_bytes();
    memchr::memchr_iter(mark[0], line)
        .any(|at| line[at..].starts_with(mark) || mark.starts_with(&line[at..]))
}
