//! The words for why a program has given no answer. Each ends a sentence about the program.

use super::{output::Unreadable, part_choice::Scope, run::Run};
use crate::model::{Failure, LastLines};

/// The text that `call.py` prints before the number of the line in which the file's top level has failed.
const TOP_LEVEL_FAILED: &str = "automata: the top level has failed in line ";

const LACKS_A_FILE: [&str; 6] =
    ["no such file", "filenotfound", "nosuchfile", "enoent", "cannot find the", "kind: notfound"];
const CANNOT_IMPORT: [&str; 2] = ["importerror", "modulenotfounderror"];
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

/// Describes a crash, with any help that the program's last lines of output suggest.
pub fn crashed(run: &Run, has_reads: bool, is_on_our_input: bool) -> Failure {
    let last_words = last_words(run).to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| last_words.contains(phrase));
    if let Some((traceback, line)) = run.stderr.rsplit_once(TOP_LEVEL_FAILED) {
        let help = if says(&CANNOT_IMPORT) {
            "install what it imports, or put a `python2` on the PATH if it was written for that"
        } else {
            "remove that line, or put it under `if __name__ == \"__main__\":`"
        };
        return Failure::Uncheckable(format!(
            "could not be checked, since the top level of its file fails in line {}, before we can call its function{}\n\
             help: {help}",
            line.trim(),
            LastLines::of(&[traceback])
        ));
    }
    // Python says "can't open file" of the script itself.
    let help = match says(&LACKS_A_FILE) && !says(&["can't open file"]) {
        true if has_reads => {
            "\nhelp: --reads needs the very name that it opens, as seen from this folder"
        }
        true => "\nhelp: --reads NAME puts the input where a program looks for it",
        _ if says(&IS_PYTHON_2) => "\nhelp: this may be Python 2, so try --with 'python2 FILE'",
        _ if says(&LACKS_AN_ARGUMENT) => {
            "\nhelp: if it takes the path of its input, write {} in the command"
        }
        _ if is_on_our_input && says(&["assert"]) => {
            "\nhelp: if that assertion expects the answer to your own input, take it out"
        }
        _ => "",
    };
    Failure::Faulty(how_it_ended(run) + help)
}

/// Describes a run in the copy that does not match what the program does in its own folder.
pub fn differs_in_copy(run: &Run) -> Failure {
    Failure::DiffersInCopy(format!(
        "could not be checked on other inputs, since in a copy of its folder it {}\n\
         help: the copy has no build folder, so let the command build what it runs\n\
         help: name an environment by its interpreter, as in --with \"$(poetry env info -e) day18.py\"",
        if run.has_crashed() { how_it_ended(run) } else { "gives other answers".into() }
    ))
}

/// Describes an output in which we cannot find the answer to `part`.
pub fn unreadable(why: &Unreadable, part: u8, scope: Scope, run: &Run) -> Failure {
    let lines = run.last_lines();
    let other = 3 - part;
    let or_name_the_part = match scope {
        Scope::Unknown(_) => format!("; if it answers only part {other}, add -p {other}"),
        _ => String::new(),
    };
    Failure::Uncheckable(match why {
        Unreadable::NoNumber => return Failure::Faulty(format!("printed no number{lines}")),
        Unreadable::OnlyOneNumber => {
            format!("printed only one number{lines}\nhelp: say which part it is, with -p 1 or -p 2")
        }
        Unreadable::OnlyOtherPart => {
            format!(
                "labelled no number as part {part}{lines}\nhelp: -p {other} checks only part {other}"
            )
        }
        Unreadable::Unsettled(line) => format!(
            "could not be checked, since we cannot tell whether its answer is in the line `{line}`{lines}\n\
             help: label the answer, as in `Part {part}: 123`{or_name_the_part}"
        ),
        Unreadable::Unsteady => format!(
            "could not be checked, since it prints other numbers each time for the same input{lines}\n\
             help: look for a race between threads, or for memory that is read before it is set"
        ),
    })
}

fn how_it_ended(run: &Run) -> String {
    // A traceback's frames are indented, and its message is not.
    let mut lines = run.stderr.lines().filter(|line| line.starts_with(char::is_alphabetic));
    let names_an_error = |line: &&str| line.contains("rror") || line.contains("xception");
    let message = lines.clone().rfind(names_an_error).or(lines.next());
    let says_more = message.is_none() || last_words(run).trim().contains('\n');
    let last_lines =
        if says_more { LastLines::of(&[last_words(run)]) } else { LastLines::default() };
    let message = message.map(|line| format!(": {line:.200}")).unwrap_or_default();
    format!("{}{message}{last_lines}", run.exit)
}

fn last_words(run: &Run) -> &str {
    if run.stderr.trim().is_empty() { &run.stdout } else { &run.stderr }
}

/// Whether a run has crashed because a file is missing, or a module or class in one.
pub fn lacks_a_file(run: &Run) -> bool {
    let last_words = run.stderr.to_lowercase();
    let mut phrases = LACKS_A_FILE.iter().chain(&["not find", "no module", "no makefile"]);
    run.has_crashed() && phrases.any(|phrase| last_words.contains(phrase))
}

pub fn seems_to_be_python_2(run: &Run) -> bool {
    let last_words = run.stderr.to_lowercase();
    run.has_crashed() && IS_PYTHON_2.iter().any(|phrase| last_words.contains(phrase))
}
