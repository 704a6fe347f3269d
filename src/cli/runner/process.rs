//! A child process that is watched, and that does not outlive us.
//!
//! On Unix, a child runs in the process group of a *warden*: a shell that only reads a pipe from
//! us. However we end, even by `kill -9`, the pipe closes, and the warden kills its whole group. It
//! also kills the groups that the child or its descendants have made, as `timeout` does.

use std::{
    io::{self, PipeReader, Read, Write},
    process::{Child, ChildStdin, Command, ExitStatus, Stdio},
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use super::Failure;
use crate::interrupt;

/// How often a silent process is looked at.
const TICK: Duration = Duration::from_millis(25);

pub struct Process {
    pub child: Child,
    pub start: Instant,
    warden: Option<(Child, Arc<ChildStdin>)>,
    /// Each piece that it prints, with the index of its pipe.
    printed: Receiver<(usize, Vec<u8>)>,
}

pub enum Event {
    Printed { pipe: usize, bytes: Vec<u8> },
    Ended(ExitStatus),
}

impl Process {
    /// `pipes` are our ends of those that `command` prints to.
    pub fn start(mut command: Command, pipes: Vec<PipeReader>) -> io::Result<Self> {
        let warden = warden_for(&mut command);
        // A full channel makes a process wait that prints faster than we read.
        let (sender, printed) = mpsc::sync_channel(16);
        let process = Self { start: Instant::now(), child: command.spawn()?, warden, printed };
        if let Some((_, pipe)) = &process.warden {
            writeln!(&**pipe, "{}", process.child.id())?;
            let wardens = &mut interrupt::unfinished().wardens;
            wardens.retain(|pipe| pipe.strong_count() > 0);
            wardens.push(Arc::downgrade(pipe));
        }
        for (index, mut pipe) in pipes.into_iter().enumerate() {
            let sender = sender.clone();
            thread::Builder::new().spawn(move || {
                let mut buffer = vec![0; 1 << 16];
                while let Ok(length @ 1..) = pipe.read(&mut buffer)
                    && sender.send((index, buffer[..length].to_vec())).is_ok()
                {}
            })?;
        }
        Ok(process)
    }

    pub fn next(&mut self, watch: &mut Watch) -> Result<Event, Failure> {
        let mut pause = Duration::from_micros(50);
        loop {
            watch.look()?;
            // What it started may hold its pipes open, so its end is looked for separately.
            let status = self.child.try_wait().ok().flatten();
            match (self.printed.recv_timeout(TICK), status) {
                (Ok((pipe, bytes)), _) => return Ok(Event::Printed { pipe, bytes }),
                (Err(_), Some(status)) => return Ok(Event::Ended(status)),
                (Err(RecvTimeoutError::Timeout), None) => {}
                (Err(RecvTimeoutError::Disconnected), None) => {
                    thread::sleep(pause);
                    pause = TICK.min(2 * pause);
                }
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The warden goes first, since it finds the descendants through the child.
        if let Some((mut warden, pipe)) = self.warden.take() {
            drop(pipe);
            let _ = warden.wait();
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The warden reads the child's id, and then signals to pass on, so that Ctrl-Z stops the child too.
#[cfg(unix)]
fn warden_for(command: &mut Command) -> Option<(Child, Arc<ChildStdin>)> {
    use std::os::unix::process::CommandExt;
    const WARDEN: &str = "trap '' TSTP HUP; read child
        descend() {
            for list in /proc/$2/task/*/children; do
                ids=; read ids <$list
                for id in $ids; do descend $1 $id; done
            done
            kill -s $1 -- -$2
        }
        send() { descend $1 $child; kill -s $1 0; }
        while read signal; do send $signal; done; send KILL";
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", WARDEN]).env_clear().process_group(0);
    let mut warden =
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?;
    let pipe = Arc::new(warden.stdin.take()?);
    command.process_group(warden.id().try_into().ok()?);
    Some((warden, pipe))
}

/// Elsewhere Ctrl-C reaches the child by itself, and a worker ends when its pipes close.
#[cfg(not(unix))]
fn warden_for(_: &mut Command) -> Option<(Child, Arc<ChildStdin>)> {
    None
}

/// How a process ended, as the end of a sentence about it.
pub fn ending(status: ExitStatus) -> String {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return match signal_hook::low_level::signal_name(signal) {
            Some("SIGABRT") => "aborted".into(),
            Some("SIGKILL") => "was killed, perhaps for want of memory".into(),
            name => format!("was ended by {}", name.unwrap_or("a signal")),
        };
    }
    format!("exited with code {}", status.code().unwrap_or(-1))
}

/// The clock on one call.
pub struct Watch<'a> {
    limit: Option<Duration>,
    spent: Duration,
    last_look: Instant,
    /// How far the call has come, from 0 to 1.
    pub share: f64,
    /// It is told the share at each look.
    waiting: &'a mut dyn FnMut(f64),
}

impl<'a> Watch<'a> {
    pub fn new(limit: Option<Duration>, waiting: &'a mut dyn FnMut(f64)) -> Self {
        Self { limit, spent: Duration::ZERO, last_look: Instant::now(), share: 0.0, waiting }
    }

    /// One call has ended and another has begun.
    pub fn restart(&mut self) {
        self.spent = Duration::ZERO;
    }

    fn look(&mut self) -> Result<(), Failure> {
        // A longer gap means that the user has stopped us all with Ctrl-Z.
        self.spent += self.last_look.elapsed().min(20 * TICK);
        (self.waiting)(self.share);
        self.last_look = Instant::now();
        match self.limit {
            _ if interrupt::has_come() => Err(Failure::Interrupted),
            Some(limit) if self.spent > limit => Err(Failure::TimedOut(limit, String::new())),
            _ => Ok(()),
        }
    }
}
