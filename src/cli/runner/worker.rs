//! A worker from the outside: requests go in, and replies are sorted from what its solvers print.

use std::{
    io::{self, PipeReader, PipeWriter, Write},
    process::{Command, ExitStatus},
    time::Duration,
};

use super::{
    Answer, Echo, Failure, Job, Times, Timing,
    process::{Event, Process, Watch, ending},
    serve::{MARK, PANICKED},
};
use crate::terminal;

/// A line that a solver prints is passed on in pieces of about this many bytes.
const LONGEST_LINE: usize = 1 << 16;

pub(super) struct Worker {
    process: Process,
    requests: PipeWriter,
    /// What it has printed since its last whole line.
    rest: Vec<u8>,
    /// Whether it has finished its last request, and so can take another.
    pub is_idle: bool,
}

impl Worker {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let (requests, replies) = connect(&mut command)?;
        let process = Process::start(command, vec![replies])?;
        Ok(Self { process, requests, rest: Vec::new(), is_idle: true })
    }

    /// `entry` is the solver's day, part and name.
    pub fn ask(
        &mut self,
        entry: &str,
        job: &Job,
        echo: Echo,
        watch: &mut Watch,
    ) -> Result<Answer, Failure> {
        let (repeat, span) = match job.timing {
            Timing::Repeat(repeat) => (repeat, Duration::ZERO),
            Timing::For(span) => (0, span),
        };
        let text = &job.input.text;
        let request = format!("{entry} {repeat} {} {}\n", span.as_nanos(), text.len());
        // If the worker has ended, its status says why.
        let _ = [&request, text].map(|it| self.requests.write_all(it.as_bytes()));
        let mut reply = Reply { echo, repeat, ..Reply::default() };
        self.is_idle = false;
        while !reply.is_done {
            let event = self.process.next(watch);
            if let Ok(Event::Printed { bytes, .. }) = event {
                self.take_lines(&bytes, &mut reply, watch);
                continue;
            }
            reply.printed(&String::from_utf8_lossy(&self.rest));
            if let Event::Ended(status) = event? {
                return Err(reply.last_words(status));
            }
        }
        self.is_idle = true;
        reply.outcome(job)
    }

    fn take_lines(&mut self, bytes: &[u8], reply: &mut Reply, watch: &mut Watch) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.rest.extend(piece);
            let is_whole = piece.ends_with(b"\n");
            if is_whole || (self.rest.len() > LONGEST_LINE && !is_marked(&self.rest)) {
                let line = String::from_utf8_lossy(&self.rest);
                let (printed, ours) = line.split_once(MARK).unwrap_or((&line, ""));
                reply.printed(printed);
                if let Some((kind, text)) = ours.trim_end_matches('\n').split_once(' ') {
                    reply.receive(kind, text, watch);
                }
                self.rest.clear();
            }
        }
    }
}

/// One channel for both output streams keeps the order in which things were printed. A socket also
/// takes the requests the other way, so a solver that reads its standard input finds it empty.
#[cfg(unix)]
fn connect(command: &mut Command) -> io::Result<(PipeWriter, PipeReader)> {
    use std::os::{fd::OwnedFd, unix::net::UnixStream};
    let [ours, theirs] = <[UnixStream; 2]>::from(UnixStream::pair()?).map(OwnedFd::from);
    command.stdin(std::process::Stdio::null()).stdout(theirs.try_clone()?).stderr(theirs);
    Ok((ours.try_clone()?.into(), ours.into()))
}

#[cfg(not(unix))]
fn connect(command: &mut Command) -> io::Result<(PipeWriter, PipeReader)> {
    let ((input, requests), (replies, output)) = (io::pipe()?, io::pipe()?);
    command.stdin(input).stdout(output.try_clone()?).stderr(output);
    Ok((requests, replies))
}

/// Whether the start of a line has the mark, or ends in what may become it.
fn is_marked(line: &[u8]) -> bool {
    let begins_mark =
        |(at, _): (usize, &u8)| line[at..].iter().zip(MARK.bytes()).all(|(a, b)| *a == b);
    line.iter().enumerate().filter(|(_, byte)| **byte == 0).any(begins_mark)
}

/// What has come back for one request.
#[derive(Default)]
struct Reply {
    echo: Echo,
    repeat: u32,
    calls: u32,
    answer: Vec<String>,
    times: Times,
    /// The kind of error, and its lines.
    error: (String, Vec<String>),
    panic: Vec<String>,
    has_overflowed: bool,
    is_done: bool,
}

impl Reply {
    fn printed(&mut self, text: &str) {
        self.has_overflowed |= text.contains("has overflowed its stack");
        if self.echo == Echo::All && !text.is_empty() {
            terminal::pass_on(text);
        }
    }

    fn receive(&mut self, kind: &str, text: &str, watch: &mut Watch) {
        let numbers = text.split(' ').flat_map(str::parse::<u64>);
        match kind {
            "answer" => {
                self.answer.push(text.into());
                self.echo = self.echo.min(Echo::Panics);
            }
            "parses" => self.times.parses.extend(numbers),
            "solves" => self.times.solves.extend(numbers),
            "runs" => self.times.runs = numbers.sum(),
            "progress" => self.progress(text, watch),
            "panic" => {
                self.panic.push(text.into());
                self.echo = if self.echo == Echo::Nothing { Echo::Nothing } else { Echo::All };
            }
            "done" => self.is_done = true,
            _ => {
                self.error.0 = kind.into();
                self.error.1.push(text.into());
            }
        }
    }

    fn progress(&mut self, text: &str, watch: &mut Watch) {
        let (calls, share) = text.split_once(' ').unwrap_or_default();
        let calls: u32 = calls.parse().unwrap_or(u32::MAX);
        if std::mem::replace(&mut self.calls, calls) != calls {
            watch.restart();
        }
        watch.share = match self.repeat {
            2.. => f64::from(calls) / f64::from(self.repeat),
            _ => share.parse().unwrap_or(0.0),
        };
    }

    fn outcome(mut self, job: &Job) -> Result<Answer, Failure> {
        let message = self.error.1.join("\n");
        match (&*self.error.0, &*message) {
            ("", _) => {
                if self.repeat > 0 {
                    self.times.note_first();
                }
                Ok(Answer::new(&self.answer.join("\n"), self.times))
            }
            ("limit", _) => Err(Failure::PastLimit(message)),
            ("unread", _) => Err(Failure::unchangeable(&message, job.input)),
            // These are the words of aoc-runner's macros.
            (_, "runner produce no value") => Err(Failure::Failed("returned None".into())),
            (_, "generator produce no value") => {
                Err(Failure::Failed("has a generator that returned None".into()))
            }
            _ => Err(Failure::Failed(format!("failed: {message}"))),
        }
    }

    fn last_words(self, status: ExitStatus) -> Failure {
        // A panic in a solver's own thread is the cause of those that follow it.
        let mut panics = self.panic.chunk_by(|_, line| !line.starts_with("panicked at "));
        Failure::Failed(
            match panics
                .next()
                .filter(|_| !status.code().is_some_and(|code| (0..PANICKED).contains(&code)))
            {
                _ if self.has_overflowed => "overflowed its stack".into(),
                Some([place, message]) if message.ends_with(" with overflow") => format!(
                    "{place} {message}\nhelp: use a wider type, or a method such as `wrapping_add` if wrapping is meant"
                ),
                Some([place, message @ ..]) => format!("{place} {}", message.join("\n")),
                _ if status.code().is_some() => format!("{} before it answered", ending(status)),
                _ => ending(status),
            },
        )
    }
}
