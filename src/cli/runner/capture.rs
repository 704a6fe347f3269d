//! Running a command to its end, and keeping or showing what it prints.

use std::{
    io::{self, ErrorKind},
    process::{Command, ExitStatus, Stdio},
    time::Duration,
};

use itertools::Itertools;

use super::{
    Failure,
    process::{Event, Process, Watch, ending},
};

const MOST_PRINTED: usize = 64 << 20;
const QUOTED_LINES: usize = 20;

pub struct Captured {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
    pub time: Duration,
}

impl Captured {
    /// For a tool, such as a compiler, which may take any time.
    pub fn from_tool(mut command: Command) -> Result<Self, Failure> {
        command.stdin(Stdio::null());
        Self::from(command, &mut Watch::new(None, &mut |_| ()))
    }

    pub(super) fn from(mut command: Command, watch: &mut Watch) -> Result<Self, Failure> {
        let name = command.get_program().to_string_lossy().into_owned();
        let start = || {
            let ((out, to_out), (err, to_err)) = (io::pipe()?, io::pipe()?);
            command.stdout(to_out).stderr(to_err);
            Process::start(command, vec![out, err])
        };
        let mut process = start().map_err(|error| cannot_start(&name, &error))?;
        let mut printed: [Vec<u8>; 2] = Default::default();
        let text = |bytes: &[u8]| {
            anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string()
        };
        let last_words = |printed: &[Vec<u8>; 2]| {
            printed
                .iter()
                .map(|all| quoted(&text(&all[all.len().saturating_sub(1 << 14)..])))
                .join("")
        };
        loop {
            match process.next(watch) {
                Ok(Event::Printed { pipe, bytes }) => printed[pipe].extend(bytes),
                Ok(Event::Ended(status)) => {
                    let time = process.start.elapsed();
                    return Ok(Self {
                        status,
                        stdout: text(&printed[0]),
                        stderr: text(&printed[1]),
                        time,
                    });
                }
                Err(Failure::TimedOut(limit, _)) => {
                    return Err(Failure::TimedOut(limit, last_words(&printed)));
                }
                Err(failure) => return Err(failure),
            }
            if printed.iter().any(|all| all.len() > MOST_PRINTED) {
                let flood =
                    format!("printed more than {} MiB, and was stopped", MOST_PRINTED >> 20);
                return Err(Failure::Failed(flood + &last_words(&printed)));
            }
        }
    }

    /// How it ended, and in its own words why.
    pub fn complaint(&self) -> String {
        let words = if self.stderr.trim().is_empty() { &self.stdout } else { &self.stderr };
        // A traceback's frames are indented, and its message is not.
        let mut lines = self.stderr.lines().filter(|line| line.starts_with(char::is_alphabetic));
        let message = lines
            .clone()
            .rfind(|line| line.contains("rror") || line.contains("xception"))
            .or(lines.next());
        let message = message.map(|line| format!(": {line:.200}")).unwrap_or_default();
        let rest = if message.is_empty() || words.trim().contains('\n') {
            quoted(words)
        } else {
            String::new()
        };
        ending(self.status) + &message + &rest
    }
}

/// Runs a tool that prints for the user to see, and returns whether it succeeded.
pub fn run_in_sight(mut command: Command) -> Result<bool, Failure> {
    let name = command.get_program().to_string_lossy().into_owned();
    command.stdin(Stdio::null()).stdout(io::stderr());
    let status = Process::start(command, Vec::new()).and_then(|mut it| it.child.wait());
    status.map(|status| status.success()).map_err(|error| cannot_start(&name, &error))
}

fn cannot_start(name: &str, error: &io::Error) -> Failure {
    Failure::Failed(match error.kind() {
        ErrorKind::NotFound => {
            format!(
                "cannot start, since `{name}` was not found\nhelp: install it, or put it on the PATH"
            )
        }
        _ => format!(
            "cannot start `{name}`: {error}\nhelp: a script needs its interpreter, as in --with 'node day18.js'"
        ),
    })
}

/// The last lines of a program's output, each on a new line and behind a margin.
pub fn quoted(output: &str) -> String {
    let lines = output.trim_end().lines().tail(QUOTED_LINES);
    lines.map(|line| format!("\n  | {:.200}", line.replace('\t', "    "))).join("")
}
