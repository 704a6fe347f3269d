//! A child on Unix, which runs under a watchdog.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Write},
    net::Shutdown,
    os::{
        fd::{AsFd, OwnedFd},
        unix::{net::UnixStream, process::ExitStatusExt},
    },
    process::{self, Command, ExitStatus},
    thread,
    time::Duration,
};

use rustix::process::{Pid, Signal};

use super::{
    descendants,
    launch::{Ending, Launch, Stdin, this_program},
    watchdog::{self, WatchdogReport},
};
use crate::{
    model::Exit,
    system::interrupt::{self, Hook, Moment},
};

pub struct Child {
    watchdog: process::Child,
    socket: UnixStream,
    /// The hook that passes Ctrl-Z on to the child. It is added only once the watchdog has had its first order.
    pausing: Option<Hook>,
}

impl Child {
    /// Starts the command under a watchdog. When it ends, `on_end` is called from another thread.
    pub fn start(launch: Launch, on_end: impl FnOnce(Ending) + Send + 'static) -> io::Result<Self> {
        let (socket, watchdogs_end) = UnixStream::pair()?;
        let mut reports = BufReader::new(socket.try_clone()?);
        let stdin = match launch.stdin {
            Stdin::Empty => File::open("/dev/null")?,
            Stdin::Ours => io::stdin().as_fd().try_clone_to_owned()?.into(),
            Stdin::File(file) => file,
        };
        let watchdog = under_watchdog(&launch.command)
            .stdin(OwnedFd::from(watchdogs_end))
            .stdout(launch.stdout)
            .stderr(launch.stderr)
            .spawn()?;
        let mut child = Self { watchdog, socket, pausing: None };

        watchdog::send_stdin(&child.socket, stdin.as_fd())?;
        child.pausing = Some(pause_with_us(child.socket.try_clone()?));
        let pid = match next_report(&mut reports) {
            Some(WatchdogReport::Started { pid }) => pid,
            Some(WatchdogReport::CannotStart { errno }) => {
                return Err(io::Error::from_raw_os_error(errno));
            }
            _ => return Err(io::Error::other("its watchdog has ended")),
        };
        thread::Builder::new().spawn(move || on_end(ending(next_report(&mut reports), pid)))?;
        Ok(child)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Write);
        let _ = self.watchdog.wait();
    }
}

/// Returns the command for a watchdog that runs `command`. The watchdog gets the folder and the environment
/// variables of `command`, and the child inherits them.
fn under_watchdog(command: &Command) -> Command {
    let mut watchdog = Command::new(this_program());
    watchdog.arg(watchdog::FLAG).arg(command.get_program()).args(command.get_args());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => watchdog.env(name, value),
            None => watchdog.env_remove(name),
        };
    }
    if let Some(folder) = command.get_current_dir() {
        watchdog.current_dir(folder);
    }
    watchdog
}

fn pause_with_us(socket: UnixStream) -> Hook {
    interrupt::hold().add(move |moment| {
        let order = match moment {
            Moment::Pause => watchdog::PAUSE,
            Moment::Resume => watchdog::RESUME,
            Moment::Exit => return,
        };
        let _ = (&socket).write_all(&[order]);
    })
}

fn next_report(reports: &mut impl BufRead) -> Option<WatchdogReport> {
    WatchdogReport::parse(&reports.lines().next()?.ok()?)
}

fn ending(report: Option<WatchdogReport>, pid: i32) -> Ending {
    let Some(WatchdogReport::Ended { wait_status, nanoseconds }) = report else {
        // Somebody has killed the watchdog, so its work falls to us.
        if let Some(child) = Pid::from_raw(pid) {
            descendants::signal_child(child, Signal::KILL);
        }
        return Ending { exit: Exit::Signal("SIGKILL"), time: Duration::ZERO };
    };
    let status = ExitStatus::from_raw(wait_status);
    let signal_name = status.signal().and_then(signal_hook::low_level::signal_name);
    let exit = match status.code() {
        Some(code) => Exit::Code(code),
        None => Exit::Signal(signal_name.unwrap_or("a signal")),
    };
    Ending { exit, time: Duration::from_nanos(nanoseconds) }
}
