//! What is needed to start a process, and what comes back when it ends. Each operating system has its own
//! `Child` type for the running process.

use std::{
    env,
    fs::File,
    io::{self, ErrorKind, PipeReader},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::LazyLock,
    time::Duration,
};

use crate::model::{Exit, Failure};

/// A command with its streams beside it, since a `Command` does not give those back.
pub struct Launch {
    pub command: Command,
    pub stdin: Stdin,
    pub stdout: Stdio,
    pub stderr: Stdio,
}

pub enum Stdin {
    Empty,
    Ours,
    File(File),
}

impl Stdin {
    pub fn pipe(reader: PipeReader) -> Self {
        #[cfg(unix)]
        let owned = std::os::fd::OwnedFd::from(reader);
        #[cfg(windows)]
        let owned = std::os::windows::io::OwnedHandle::from(reader);
        Self::File(owned.into())
    }
}

#[derive(Clone, Copy)]
pub struct Ending {
    pub exit: Exit,
    /// The time from the start of the process to its end.
    pub time: Duration,
}

/// Returns the path of `automata`. It is looked up only once, since a new build may take the file's place,
/// and the system would then name the deleted one.
pub fn this_program() -> &'static Path {
    static PATH: LazyLock<PathBuf> =
        LazyLock::new(|| env::current_exe().unwrap_or_else(|_| "automata".into()));
    &PATH
}

pub(super) fn cannot_start(program: &str, error: &io::Error) -> Failure {
    Failure::CannotStart {
        program: program.into(),
        error: error.to_string(),
        is_missing: error.kind() == ErrorKind::NotFound,
    }
}

#[expect(clippy::needless_pass_by_value, reason = "it is given to `map_err`")]
pub fn cannot_prepare(error: io::Error) -> Failure {
    Failure::CannotPrepare(error.to_string())
}
