//! Results to standard output, all else to standard error.

use std::{
    fmt::Display,
    io::{self, BufWriter, ErrorKind, Write},
};

use anyhow::{Context, Result};
use clap::builder::styling::{AnsiColor, Style};

use super::Status;

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default();
pub const FAINT: Style = Style::new().dimmed();

/// Writes to standard output, in colour only on a terminal. A reader that has gone is no error.
pub fn output(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

pub fn line(text: impl Display) -> Result<()> {
    output(|out| writeln!(out, "{text}"))
}

/// Sends cursor movements, which are not colour and so must pass whatever `NO_COLOR` says.
pub fn control(sequence: &str) -> Result<()> {
    let mut out = anstream::AutoStream::always(io::stdout()).lock();
    out.write_all(sequence.as_bytes())
        .and_then(|()| out.flush())
        .context("cannot write to the terminal")
}

/// On Ctrl-C, cleans up with standard output to itself, and exits as shells expect.
pub fn on_interrupt(clean_up: impl Fn(&mut dyn Write) + Send + 'static) -> Result<()> {
    let handler = move || {
        let mut out = io::stdout().lock();
        clean_up(&mut out);
        let _ = out.flush();
        std::process::exit(130);
    };
    ctrlc::set_handler(handler).context("cannot catch Ctrl-C")
}

pub fn note(message: impl Display) {
    say(FAINT, "note", message);
}

pub fn warning(message: impl Display) {
    say(CAUTION, "warning", message);
}

pub fn error(error: &anyhow::Error) -> Status {
    say(BAD, "error", format_args!("{error:#}"));
    Status::NotDone
}

fn say(style: Style, label: &str, message: impl Display) {
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}
