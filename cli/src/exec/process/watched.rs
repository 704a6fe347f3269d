//! A running process, as one queue of all that it does. Dropping it ends it, with all that it started.

use std::{
    io::{self, PipeReader, Read},
    sync::mpsc::{self, Receiver, SyncSender},
    thread,
    time::{Duration, Instant},
};

use super::launch::{Ending, Launch, cannot_start};
#[cfg(unix)]
use super::unix::Child;
#[cfg(windows)]
use super::windows::Child;
use crate::model::Failure;

/// How long `next` waits for a silent process.
const TICK: Duration = Duration::from_millis(25);
/// The longest time for which we go on reading the pipes of a process that has ended. This matters if a
/// process that it started has survived, and holds them open.
const LONGEST_DRAIN: Duration = Duration::from_secs(1);

const BATCH: Duration = Duration::from_micros(300);

pub struct Process {
    // The queue is dropped first, so that no thread is left waiting for room in it.
    queue: Receiver<News>,
    sender: SyncSender<News>,
    _child: Child,
    pipes: usize,
    open_pipes: usize,
    /// How the process ended, and when we heard of that.
    ended: Option<(Ending, Instant)>,
}

/// How soon a pipe is read again.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Prompt,
    /// After a short sleep, since waking up for each line of heavy output would cost more than reading it.
    Batched,
}

pub enum Activity {
    /// The process has printed something. `pipe` is an index into those that `Process::start` was given.
    Printed {
        pipe: usize,
        bytes: Vec<u8>,
    },
    Silence,
    /// The process has ended. This comes after all that it printed.
    Ended(Ending),
}

/// What the threads that wait on a process tell us.
enum News {
    Printed { pipe: usize, bytes: Vec<u8> },
    PipeClosed,
    Ended(Ending),
}

impl Process {
    /// Starts a process. `pipes` are the reading ends of the pipes that it prints to.
    pub fn start(launch: Launch, pipes: Vec<PipeReader>, pace: Pace) -> Result<Self, Failure> {
        let program = launch.command.get_program().to_string_lossy().into_owned();
        Self::try_start(launch, pipes, pace).map_err(|error| cannot_start(&program, &error))
    }

    fn try_start(launch: Launch, pipes: Vec<PipeReader>, pace: Pace) -> io::Result<Self> {
        // If a process prints faster than we read, the queue fills up and makes it wait.
        let (sender, queue) = mpsc::sync_channel(16);
        let end_sender = sender.clone();
        let child = Child::start(launch, move |ending| drop(end_sender.send(News::Ended(ending))))?;
        let mut process =
            Self { queue, sender, _child: child, pipes: 0, open_pipes: 0, ended: None };
        for pipe in pipes {
            process.listen_to(pipe, pace)?;
        }
        Ok(process)
    }

    /// Starts reading one more pipe or socket that the process writes to.
    pub fn listen_to(&mut self, reader: impl Read + Send + 'static, pace: Pace) -> io::Result<()> {
        let pipe = self.pipes;
        let sender = self.sender.clone();
        thread::Builder::new().spawn(move || forward(reader, pipe, pace, &sender))?;
        self.pipes += 1;
        self.open_pipes += 1;
        Ok(())
    }

    /// Returns how the process ended, if it has, without waiting. Call this only while it has no pipes yet.
    pub fn early_ending(&mut self) -> Option<Ending> {
        match self.queue.try_recv() {
            Ok(News::Ended(ending)) => Some(ending),
            _ => None,
        }
    }

    /// Returns the next thing that the process does. If it does nothing for one `TICK`, this returns
    /// `Silence`, so that the caller can check its time limit.
    pub fn next(&mut self) -> Activity {
        loop {
            if let Some((ending, when)) = self.ended
                && (self.open_pipes == 0 || when.elapsed() > LONGEST_DRAIN)
            {
                return Activity::Ended(ending);
            }
            match self.queue.recv_timeout(TICK) {
                Ok(News::Printed { pipe, bytes }) => return Activity::Printed { pipe, bytes },
                Ok(News::PipeClosed) => self.open_pipes -= 1,
                Ok(News::Ended(ending)) => self.ended = Some((ending, Instant::now())),
                Err(_) => return Activity::Silence,
            }
        }
    }
}

fn forward(mut reader: impl Read, pipe: usize, pace: Pace, sender: &SyncSender<News>) {
    let mut buffer = vec![0; 1 << 16];
    while let Ok(length @ 1..) = reader.read(&mut buffer) {
        if sender.send(News::Printed { pipe, bytes: buffer[..length].to_vec() }).is_err() {
            return;
        }
        if pace == Pace::Batched && length < buffer.len() / 4 {
            thread::sleep(BATCH);
        }
    }
    let _ = sender.send(News::PipeClosed);
}
