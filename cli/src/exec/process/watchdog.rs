//! The watchdog: `automata` started again, as the parent of one child.
//!
//! ```text
//! automata ══ socket ══ watchdog ── child ── whatever that starts
//! ```
//!
//! - However the command ends, even by `kill -9`, the socket closes, and the watchdog kills the child.
//! - It has a session of its own, with no controlling terminal. So the system never stops the child
//!   for touching the terminal, and Ctrl-C and Ctrl-Z reach it only through us.
//! - The child has a process group of its own, so that its `kill 0` spares the watchdog.
//! - On Linux, orphans become the watchdog's children, so that none can slip away.

use std::{
    env,
    ffi::OsString,
    fmt,
    io::{self, IoSlice, IoSliceMut, Read, Write},
    mem::MaybeUninit,
    os::{
        fd::{AsFd, BorrowedFd, OwnedFd},
        unix::{net::UnixStream, process::CommandExt},
    },
    process::{self, Command},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use harness::units::nanoseconds;
use rustix::{
    io::Errno,
    net::{
        RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
        SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
    },
    process::{Pid, Signal, WaitOptions, setsid, test_kill_process_group, wait},
};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::descendants;

/// The argument that makes `automata` a watchdog. The child's command follows it. The socket is the
/// watchdog's standard input.
pub const FLAG: &str = "--as-watchdog";

/// The order to pause the child. Each order to the watchdog is a single byte on the socket.
pub const PAUSE: u8 = b'p';
pub const RESUME: u8 = b'r';
/// The first order, which carries the child's standard input.
const START: u8 = b's';

/// Time for what the child leaves running, such as a `tee`, to pass on the last of its output.
const GRACE: Duration = Duration::from_millis(100);

/// Whether the child has ended and been waited for. From then on, its id may be another process's.
static HAS_CHILD_ENDED: AtomicBool = AtomicBool::new(false);

/// A line that the watchdog sends to the command over the socket.
#[derive(Clone, Copy)]
pub enum WatchdogReport {
    Started {
        pid: i32,
    },
    CannotStart {
        errno: i32,
    },
    /// The child has ended, and all that it started has gone too.
    Ended {
        wait_status: i32,
        nanoseconds: u64,
    },
}

pub fn watch_if_asked() {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_some_and(|first| first == FLAG) {
        let command: Vec<OsString> = arguments.collect();
        process::exit(i32::from(watch(&command).is_err()));
    }
}

fn watch(command: &[OsString]) -> io::Result<()> {
    let (program, arguments) = command.split_first().ok_or(Errno::INVAL)?;
    let mut socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    start_own_session()?;
    let stdin = receive_stdin(&socket)?;

    let start = Instant::now();
    let spawned = Command::new(program).args(arguments).stdin(stdin).process_group(0).spawn();
    let child = match spawned {
        Ok(child) => Pid::from_child(&child),
        Err(error) => {
            let errno = error.raw_os_error().unwrap_or(Errno::INVAL.raw_os_error());
            return writeln!(socket, "{}", WatchdogReport::CannotStart { errno });
        }
    };
    let _ = writeln!(socket, "{}", WatchdogReport::Started { pid: child.as_raw_pid() });
    let orders = socket.try_clone()?;
    let obeying = thread::Builder::new().spawn(move || obey(orders, child))?;

    let wait_status = wait_for(child)?;
    let nanoseconds = nanoseconds(start.elapsed());
    HAS_CHILD_ENDED.store(true, Relaxed);

    // Where orphans do not come to us, the child's group is all that we can see.
    let is_anything_left = || has_children() || test_kill_process_group(child).is_ok();
    let end = Instant::now();
    while is_anything_left() {
        let is_overdue = obeying.is_finished() || end.elapsed() > GRACE;
        // What we cannot list or may not kill, such as a `sudo`, is not waited for.
        if is_overdue && descendants::signal(child, Signal::KILL) == 0 {
            break;
        }
        thread::sleep(Duration::from_millis(1));
    }
    writeln!(socket, "{}", WatchdogReport::Ended { wait_status, nanoseconds })
}

fn start_own_session() -> io::Result<()> {
    setsid()?;
    // A `killall automata` must leave the watchdog to clean up. Unlike ignored signals, caught ones
    // are not inherited by the child.
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    #[cfg(target_os = "linux")]
    {
        let _ = std::fs::write("/proc/self/comm", "watchdog");
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    }
    Ok(())
}

/// Follows orders until the socket closes, and then kills the child.
fn obey(mut socket: UnixStream, child: Pid) {
    let mut order = [0];
    while socket.read_exact(&mut order).is_ok() {
        descendants::signal(child, if order == [PAUSE] { Signal::STOP } else { Signal::CONT });
    }
    if !HAS_CHILD_ENDED.load(Relaxed) {
        descendants::signal_child(child, Signal::KILL);
    }
}

/// Waits for the child to end, and returns its status. Orphans that end meanwhile are reaped.
fn wait_for(child: Pid) -> io::Result<i32> {
    loop {
        match wait(WaitOptions::empty()) {
            Ok(Some((pid, status))) if pid == child => return Ok(status.as_raw()),
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
    }
}

/// Reaps the children that have ended, and says whether any is left.
fn has_children() -> bool {
    loop {
        match wait(WaitOptions::NOHANG) {
            Ok(Some(_)) => {}
            Ok(None) => return true,
            Err(_) => return false,
        }
    }
}

/// Sends the child's standard input to the watchdog over the socket. The child cannot simply inherit it,
/// since the watchdog's own standard input is that socket.
pub fn send_stdin(socket: &UnixStream, stdin: BorrowedFd) -> io::Result<()> {
    let descriptors = [stdin];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut attachments = SendAncillaryBuffer::new(&mut space);
    attachments.push(SendAncillaryMessage::ScmRights(&descriptors));
    sendmsg(socket, &[IoSlice::new(&[START])], &mut attachments, SendFlags::empty())?;
    Ok(())
}

fn receive_stdin(socket: &UnixStream) -> io::Result<OwnedFd> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut attachments = RecvAncillaryBuffer::new(&mut space);
    recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut attachments, RecvFlags::empty())?;
    let Some(RecvAncillaryMessage::ScmRights(mut descriptors)) = attachments.drain().next() else {
        return Err(Errno::BADF.into());
    };
    // The received descriptor would stay open in the child, beside its standard input. A clone does not.
    descriptors.next().ok_or(Errno::BADF)?.try_clone()
}

impl WatchdogReport {
    pub fn parse(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        Some(match words[..] {
            ["started", pid] => Self::Started { pid: pid.parse().ok()? },
            ["cannot-start", errno] => Self::CannotStart { errno: errno.parse().ok()? },
            ["ended", wait_status, nanoseconds] => Self::Ended {
                wait_status: wait_status.parse().ok()?,
                nanoseconds: nanoseconds.parse().ok()?,
            },
            _ => return None,
        })
    }
}

impl fmt::Display for WatchdogReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Started { pid } => write!(f, "started {pid}"),
            Self::CannotStart { errno } => write!(f, "cannot-start {errno}"),
            Self::Ended { wait_status, nanoseconds } => {
                write!(f, "ended {wait_status} {nanoseconds}")
            }
        }
    }
}
