//! Results go to standard output, and all else to standard error.

use std::{
    fmt::{Display, Write as _},
    io::{self, BufWriter, ErrorKind, Write},
    sync::LazyLock,
};

use advent_automata::harness::printable;
use anyhow::{Context, Result};
use clap::builder::styling::{AnsiColor, Style};
use itertools::Itertools;
use regex_lite::Regex;

use crate::{pattern::pattern, progress};

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default();
pub const FAINT: Style = Style::new().dimmed();

/// Writes to standard output, in colour only on a terminal. A reader that has gone is no error.
/// The caller must pass any text of the user's through `printable`.
pub fn output(mut write: impl FnMut(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    output_dyn(&mut write)
}

fn output_dyn(write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    match progress::hidden_for(|| write(&mut out).and_then(|()| out.flush())) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

pub fn line(text: impl Display) -> Result<()> {
    output(|out| writeln!(out, "{}", printable_lines(&text.to_string())))
}

/// JSON may hold any character above the ASCII controls, but those that a terminal would obey are
/// written as escapes too.
pub fn json(value: &impl serde::Serialize) -> Result<String> {
    let mut text = String::new();
    for c in serde_json::to_string(value)?.chars() {
        if matches!(c, ' '..='~') || printable(&c.to_string()).starts_with(c) {
            text.push(c);
        } else {
            write!(text, "\\u{:04x}", u32::from(c))?;
        }
    }
    Ok(text)
}

/// Sends cursor movements, which are not colour and so must pass whatever `NO_COLOR` says.
pub fn control(sequence: &str) -> Result<()> {
    let mut out = anstream::AutoStream::always(io::stdout()).lock();
    out.write_all(sequence.as_bytes())
        .and_then(|()| out.flush())
        .context("cannot write to the terminal")
}

/// Gives the screen to an animation: the alternate one, without a cursor and without echo.
pub fn take_screen(is_taken: bool) -> Result<()> {
    #[cfg(unix)]
    {
        use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};
        if let Ok(mut keyboard) = tcgetattr(io::stdin()) {
            keyboard.local_modes.set(LocalModes::ECHO | LocalModes::ICANON, !is_taken);
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, &keyboard);
        }
    }
    control(if is_taken { "\x1b[?1049h\x1b[?25l" } else { "\x1b[?25h\x1b[?1049l" })
}

pub fn note(message: impl Display) {
    say(FAINT, "note", &message);
}

pub fn warning(message: impl Display) {
    say(CAUTION, "warning", &message);
}

pub fn error(error: &anyhow::Error) {
    say(BAD, "error", &format_args!("{error:#}"));
}

fn say(style: Style, label: &str, message: &dyn Display) {
    aside(format_args!("{style}{label}:{style:#} {}", printable_lines(&message.to_string())));
}

/// Passes on a line that a solver has printed. It keeps its tabs and colours, and nothing else that
/// a terminal would obey.
pub fn pass_on(line: &str) {
    static ALLOWED: LazyLock<Regex> = LazyLock::new(|| pattern(r"\t|\x1b\[[\d;]*m|$"));
    let (line, mut shown, mut done) = (line.trim_end_matches(['\r', '\n']), String::new(), 0);
    for allowed in ALLOWED.find_iter(line) {
        shown.extend([&printable(&line[done..allowed.start()]), allowed.as_str()]);
        done = allowed.end();
    }
    aside(shown);
}

fn aside(text: impl Display) {
    // With standard error gone there is nowhere left to complain.
    let _ = progress::hidden_for(|| anstream::stderr().write_all(format!("{text}\n").as_bytes()));
}

pub fn printable_lines(text: &str) -> String {
    text.split('\n').map(printable).join("\n")
}
