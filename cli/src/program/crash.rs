//! What a program's last words say about its crash.

use super::run::Run;
use crate::model::{Failure, Hint, LastLines};

const LACKS_A_FILE: [&str; 6] =
    ["no such file", "filenotfound", "nosuchfile", "enoent", "cannot find the", "kind: notfound"];
const LACKS_AN_ARGUMENT: [&str; 3] = ["usage:", "argv[", "args["];
const IS_PYTHON_2: [&str; 7] = [
    "missing parentheses in call",
    "'xrange'",
    "'raw_input'",
    "name 'reduce'",
    "'iteritems'",
    "'has_key'",
    "'itervalues'",
];

pub fn failure_of(run: &Run, has_reads: bool) -> Failure {
    // A traceback's frames are indented, and its message is not.
    let mut lines = run.stderr.lines().filter(|line| line.starts_with(char::is_alphabetic));
    let names_an_error = |line: &&str| line.contains("rror") || line.contains("xception");
    let message = lines.clone().rfind(names_an_error).or(lines.next());
    let last_words = if run.stderr.trim().is_empty() { &run.stdout } else { &run.stderr };
    let says_more = message.is_none() || last_words.trim().contains('\n');
    Failure::Crashed {
        exit: run.exit,
        message: message.map(|line| format!("{line:.200}")),
        last_lines: if says_more { LastLines::of(&[last_words]) } else { LastLines::default() },
        hint: hint_in(last_words, has_reads),
    }
}

/// Whether it has crashed for want of a file, or of a module or class in one.
pub fn lacks_a_file(run: &Run) -> bool {
    let last_words = run.stderr.to_lowercase();
    let mut phrases = LACKS_A_FILE.iter().chain(&["not find", "no module", "no makefile"]);
    run.has_crashed() && phrases.any(|phrase| last_words.contains(phrase))
}

pub fn seems_to_be_python_2(run: &Run) -> bool {
    run.has_crashed() && hint_in(&run.stderr, false) == Some(Hint::Python2)
}

fn hint_in(last_words: &str, has_reads: bool) -> Option<Hint> {
    let last_words = last_words.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| last_words.contains(phrase));
    // Python says "can't open file" of the script itself.
    if says(&LACKS_A_FILE) && !says(&["can't open file"]) {
        Some(if has_reads { Hint::ReadsAnotherName } else { Hint::NeedsReads })
    } else if says(&IS_PYTHON_2) {
        Some(Hint::Python2)
    } else if says(&LACKS_AN_ARGUMENT) {
        Some(Hint::NeedsArgument)
    } else {
        None
    }
}
