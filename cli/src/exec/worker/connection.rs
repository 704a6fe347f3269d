//! How a worker is started, and how messages get to it and back.

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, PipeReader, PipeWriter, Read, Write},
    net::{Ipv4Addr, TcpListener, TcpStream},
    process::Command,
    thread,
    time::Duration,
};

use super::protocol::CHANNEL;
use crate::{
    exec::process::{Launch, Pace, Process, Stdin, Stopwatch, cannot_prepare},
    model::Failure,
};

/// A running worker, and the stream that takes requests to it. Its messages come back as output of `process`.
pub struct Connection {
    pub process: Process,
    pub requests: Box<dyn Write>,
}

impl Connection {
    /// Starts a worker whose output we capture. What solvers print comes in one channel with the messages,
    /// which keeps their order.
    pub fn capturing(mut command: Command) -> Result<Self, Failure> {
        command.env(CHANNEL, "");
        let (launch, requests, replies) = pipes_for(command).map_err(cannot_prepare)?;
        let process = Process::start(launch, vec![replies], Pace::Prompt)?;
        Ok(Self { process, requests: Box::new(requests) })
    }

    /// Starts a worker whose solvers read our standard input, and print straight to our standard error. No
    /// stream is then left for messages, so the worker connects to us on a local TCP socket.
    pub fn direct(mut command: Command) -> Result<Self, Failure> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).map_err(cannot_prepare)?;
        listener.set_nonblocking(true).map_err(cannot_prepare)?;
        let password = format!("{:016x}", RandomState::new().hash_one(()));
        command
            .env(CHANNEL, format!("{} {password}", listener.local_addr().map_err(cannot_prepare)?));
        let launch = Launch {
            command,
            stdin: Stdin::Ours,
            stdout: io::stderr().into(),
            stderr: io::stderr().into(),
        };
        let mut process = Process::start(launch, Vec::new(), Pace::Prompt)?;

        let mut stopwatch = Stopwatch::start(None);
        loop {
            if let Ok(channel) = accept(&listener, &password) {
                let replies = channel.try_clone().map_err(cannot_prepare)?;
                process.listen_to(replies, Pace::Prompt).map_err(cannot_prepare)?;
                return Ok(Self { process, requests: Box::new(channel) });
            }
            if let Some(ending) = process.early_ending() {
                return Err(Failure::Vanished(ending.exit));
            }
            stopwatch.check()?;
            thread::sleep(Duration::from_micros(200));
        }
    }
}

/// Accepts a connection, and fails unless it sends the password. Any user of this machine may connect, but
/// only the worker knows the password.
fn accept(listener: &TcpListener, password: &str) -> io::Result<TcpStream> {
    let (mut channel, _) = listener.accept()?;
    channel.set_nonblocking(false)?;
    channel.set_nodelay(true)?;
    channel.set_read_timeout(Some(Duration::from_secs(5)))?;
    let mut given = vec![0; password.len()];
    channel.read_exact(&mut given)?;
    channel.set_read_timeout(None)?;
    if given == password.as_bytes() {
        Ok(channel)
    } else {
        Err(io::ErrorKind::PermissionDenied.into())
    }
}

/// Returns how to launch a worker, with our ends for its requests and its replies. One socket carries both,
/// so a solver finds its standard input empty.
#[cfg(unix)]
fn pipes_for(command: Command) -> io::Result<(Launch, PipeWriter, PipeReader)> {
    use std::os::{fd::OwnedFd, unix::net::UnixStream};
    let (ours, theirs) = UnixStream::pair()?;
    let ours = OwnedFd::from(ours);
    let theirs = OwnedFd::from(theirs);
    let stdout = theirs.try_clone()?.into();
    let launch = Launch { command, stdin: Stdin::Empty, stdout, stderr: theirs.into() };
    Ok((launch, ours.try_clone()?.into(), ours.into()))
}

#[cfg(windows)]
fn pipes_for(command: Command) -> io::Result<(Launch, PipeWriter, PipeReader)> {
    let (stdin, requests) = io::pipe()?;
    let (replies, output) = io::pipe()?;
    let stdout = output.try_clone()?.into();
    Ok((
        Launch { command, stdin: Stdin::pipe(stdin), stdout, stderr: output.into() },
        requests,
        replies,
    ))
}
