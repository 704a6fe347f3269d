//! From the text of `--with` to the words of a command.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::python;
use crate::{
    finder::copy::words_in,
    model::{Listener, Notice},
};

const SHELL_OPERATORS: [&str; 5] = ["|", "<", ">", "&&", ";"];

/// What the user has said about a program.
pub struct With<'a> {
    pub command: &'a str,
    pub reads: Option<&'a Path>,
}

/// The words of the command for each part, in which `{part}` is filled in but `{}` is not.
#[derive(Clone)]
pub struct Commands {
    by_part: [Vec<String>; 2],
    /// How many of the first words are an interpreter that we have chosen for a Python file.
    python_words: usize,
}

impl With<'_> {
    /// Returns the words of the command that are files or folders, and so may be needed by the program.
    pub fn named_paths(&self) -> Vec<PathBuf> {
        let mut words = split(self.command).unwrap_or_default();
        // A word may be a whole command itself, as after `sh -c`.
        let inner: Vec<String> = words.iter().filter_map(|word| split(word)).flatten().collect();
        words.extend(inner);
        words
            .extend(words_in(self.command).filter(|word| word.starts_with("..")).map(String::from));
        words.push(self.command.into());
        let for_each_part = |word: String| ["1", "2"].map(|part| word.replace("{part}", part));
        let mut paths: Vec<PathBuf> = Vec::new();
        for path in words.into_iter().flat_map(for_each_part).map(PathBuf::from) {
            if path.exists() && !paths.contains(&path) {
                paths.push(path);
            }
        }
        paths
    }
}

impl Commands {
    /// Splits the text of `--with` into words, and puts an interpreter before a source file. If the whole text
    /// is a file's name, it is one word, even with spaces in it.
    pub fn parse(command: &str, listener: &mut dyn Listener) -> Result<Self> {
        let mut words = if Path::new(command).is_file() {
            vec![command.into()]
        } else {
            split(command).context("--with has a quote that is not closed")?
        };
        ensure!(!words.is_empty(), "--with needs a command, such as 'python3 day18.py'");
        let has_operator = words.iter().any(|word| SHELL_OPERATORS.contains(&word.as_str()));
        if has_operator || words[0].contains('=') {
            listener.notice(Notice::Warning("no shell runs the command\nhelp: for pipes or variables, write --with \"sh -c '…'\"".into()));
        }

        let first = PathBuf::from(&words[0]);
        let interpreter = interpreter_for(&first);
        if !interpreter.is_empty() {
            ensure!(
                first.is_file() || words[0].contains("{part}"),
                "there is no file {}",
                words[0]
            );
        } else if first.is_file() && (words.len() == 1 || which::which(&first).is_err()) {
            words[0] = Path::new(".").join(&first).to_string_lossy().into();
        }
        let python_words = if extension(&first) == "py" { interpreter.len() } else { 0 };
        let words = [interpreter, words].concat();
        let by_part =
            ["1", "2"].map(|part| words.iter().map(|word| word.replace("{part}", part)).collect());
        Ok(Self { by_part, python_words })
    }

    pub fn of(&self, part: u8) -> &[String] {
        &self.by_part[usize::from(part) - 1]
    }

    pub fn take_the_part(&self) -> bool {
        self.by_part[0] != self.by_part[1]
    }

    /// Returns the Python that we have chosen, if the user has named none.
    pub fn chosen_python(&self) -> Option<&[String]> {
        (self.python_words > 0).then(|| &self.by_part[0][..self.python_words])
    }

    pub fn with_python(&self, python: &[String]) -> Self {
        let by_part =
            self.by_part.each_ref().map(|words| [python, &words[self.python_words..]].concat());
        Self { by_part, python_words: python.len() }
    }

    /// Returns commands that run `words` for both parts. `words` must start with the same interpreter.
    pub fn replaced_by(&self, words: Vec<String>) -> Self {
        Self { by_part: [words.clone(), words], python_words: self.python_words }
    }
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a file is source in one of the languages that we can start.
pub fn has_interpreter(file: &Path) -> bool {
    !interpreter_for(file).is_empty()
}

/// Returns the words that start a source file's interpreter, or none for a file that runs by itself.
fn interpreter_for(file: &Path) -> Vec<String> {
    let words: &[&str] = match extension(file).as_str() {
        "py" => return python::python3(),
        "java" => &["java"],
        "go" => &["go", "run"],
        _ if cfg!(unix) && which::which(Path::new(".").join(file)).is_ok() => &[],
        _ if !file.is_file() => &[],
        "js" | "mjs" | "cjs" => &["node"],
        "rb" => &["ruby"],
        "pl" => &["perl"],
        "php" => &["php"],
        _ => &[],
    };
    words.iter().map(ToString::to_string).collect()
}

/// Splits as a shell would, but on Windows a backslash is no escape.
fn split(command: &str) -> Option<Vec<String>> {
    if !cfg!(windows) {
        return shlex::split(command);
    }
    // No argument can hold a NUL character, so NUL can stand in for the backslash while we split.
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}
