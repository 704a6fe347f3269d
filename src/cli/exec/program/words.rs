//! From the text of `--with` to the words of a command.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::model::{Listener, Notice};

const SHELL_OPERATORS: [&str; 5] = ["|", "<", ">", "&&", ";"];

/// A file's name is one word, whatever is in it, and a source file gets its interpreter.
pub fn words_of(command: &str, listener: &mut dyn Listener) -> Result<Vec<String>> {
    let mut words = if Path::new(command).is_file() {
        vec![command.into()]
    } else {
        shlex::split(command).context("--with has a quote that is not closed")?
    };
    ensure!(!words.is_empty(), "--with needs a command, such as 'python3 day18.py'");
    if words[0].contains('=') || words.iter().any(|word| SHELL_OPERATORS.contains(&word.as_str())) {
        listener.notice(Notice::NoShell);
    }
    let first = PathBuf::from(&words[0]);
    let interpreter = match first.extension().and_then(|extension| extension.to_str()) {
        Some("py") => Some("python3"),
        Some("java") => Some("java"),
        _ => None,
    };
    if let Some(interpreter) = interpreter {
        ensure!(first.is_file() || words[0].contains("{part}"), "there is no file {}", words[0]);
        words.insert(0, interpreter.into());
    } else if words.len() == 1 && first.is_file() {
        words[0] = Path::new(".").join(first).to_string_lossy().into();
    }
    Ok(words)
}
