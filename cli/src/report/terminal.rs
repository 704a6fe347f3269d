//! Results go to standard output, and all else to standard error.

use std::{
    io::{self, BufWriter, ErrorKind, IsTerminal, Write},
    process,
    sync::LazyLock,
};

use anyhow::{Context, Result};
use clap::builder::styling::{AnsiColor, Style};
use console::Term;
use harness::printable;
use itertools::Itertools;
use regex_lite::Regex;
use unicode_width::UnicodeWidthChar;

use super::prose;
use crate::system::{pattern, token};

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default();
pub const FAINT: Style = Style::new().dimmed();

/// Writes to standard output, in colour only on a terminal. A closed pipe, as with `| head`, is no error.
pub fn output(write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Sends cursor movements, which are not colour and so must pass whatever `NO_COLOR` says.
pub fn control(sequence: &str) -> Result<()> {
    let mut out = anstream::AutoStream::always(io::stdout()).lock();
    out.write_all(sequence.as_bytes())
        .and_then(|()| out.flush())
        .context("cannot write to the terminal")
}

/// Switches to the terminal's alternate screen and hides the cursor, for an animation. `false` undoes both.
pub fn take_screen(is_taken: bool) -> Result<()> {
    control(if is_taken { "\x1b[?1049h\x1b[?25l" } else { "\x1b[?25h\x1b[?1049l" })
}

pub fn note(message: &str) {
    say(FAINT, "note", message);
}

pub fn warning(message: &str) {
    say(CAUTION, "warning", message);
}

pub fn error(message: &str) {
    say(BAD, "error", message);
}

fn say(style: Style, label: &str, message: &str) {
    let text = format!("{style}{label}:{style:#} {}", printable_lines(message));
    aside(&fitted(&text, &Term::stderr()));
}

/// Breaks prose between words, if `stream` is a terminal.
pub fn fitted(text: &str, stream: &Term) -> String {
    columns_of(stream).map_or_else(|| text.into(), |columns| prose::wrapped(text, columns))
}

pub fn columns_of(stream: &Term) -> Option<usize> {
    stream.size_checked().map(|(_, columns)| columns.into())
}

/// Passes on a line that a solver has printed. It keeps its tabs and colours, and nothing else that
/// a terminal would obey.
pub fn pass_on(line: &str) {
    static ALLOWED: LazyLock<Regex> = LazyLock::new(|| pattern(r"\t|\x1b\[[\d;]*m|$"));
    let line = &token::redact(line.trim_end_matches(['\r', '\n']));
    let mut shown = String::new();
    let mut done = 0;
    for allowed in ALLOWED.find_iter(line) {
        shown += &printable(&line[done..allowed.start()]);
        shown += allowed.as_str();
        done = allowed.end();
    }
    aside(&shown);
}

pub fn can_ask() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// Asks a question on the terminal, and returns whether the reply is `y` or `yes`. Anything else is a no.
pub fn ask(question: &str) -> bool {
    let _ = anstream::stderr().write_all(format!("{question} [y/N] ").as_bytes());
    let mut reply = String::new();
    io::stdin().read_line(&mut reply).is_ok()
        && ["y", "yes"].contains(&reply.trim().to_lowercase().as_str())
}

pub fn aside(line: &str) {
    // With standard error gone there is nowhere left to complain.
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Prints clap's help or error, and exits. clap quotes arguments as they are, so its message is escaped
/// unless all are plain: free of control characters and of the session token.
pub fn usage_error(error: &clap::Error, arguments_are_plain: bool) -> ! {
    if arguments_are_plain || !error.use_stderr() {
        error.exit();
    }
    aside(printable_lines(&error.to_string()).trim_end());
    process::exit(error.exit_code())
}

/// Returns as much of the start of a line as fits into `columns`.
pub fn cut_to_width(line: &str, columns: usize) -> String {
    let mut width = 0;
    let fits = |character: &char| {
        width += character.width().unwrap_or(0);
        width <= columns
    };
    line.chars().take_while(fits).collect()
}

/// Returns `text` with the session token hidden and control characters escaped, except for line breaks. All
/// our messages pass through here.
pub fn printable_lines(text: &str) -> String {
    token::redact(text).split('\n').map(printable).join("\n")
}
