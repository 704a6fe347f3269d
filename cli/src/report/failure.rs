//! The words for a solver's failure, and other remarks on one attempt.

use itertools::Itertools;

use super::{
    notices::{Level, Statement},
    row::Layout,
    units::{quoted, time},
};
use crate::model::{
    Answer, Attempt, Exit, Failure, Hint, Obstacle, OwnInput, Question, Unreadable,
};
use crate::system::paths::shown;

/// It remembers enough not to repeat itself.
#[derive(Default)]
pub struct Remarks {
    has_told_of_interrupt: bool,
    has_told_of_own_input: bool,
    /// One run of a program can fail both parts.
    last_failure_of_program: Option<Failure>,
    generator_panics: Vec<Failure>,
}

impl Remarks {
    pub fn on(&mut self, attempt: Attempt, layout: Option<Layout>) -> Vec<Statement> {
        let question = &attempt.trial.question;
        let who = format!(
            "{} part {}{}: the solver `{}`",
            question.puzzle.name(),
            question.part,
            on_example(attempt),
            attempt.solver.name
        );
        match attempt.outcome {
            Ok(Answer { own_input: Some(own_input), .. }) if attempt.ignores_input() => {
                self.on_ignored_input(own_input, attempt).into_iter().collect()
            }
            Ok(answer) => on_answer(answer, &who, question, layout),
            // Its row says so.
            Err(Failure::NotWritten) if layout.is_some() => Vec::new(),
            Err(failure) => self.on_failure(failure, &who, attempt).into_iter().collect(),
        }
    }

    fn on_ignored_input(&mut self, own_input: &OwnInput, attempt: Attempt) -> Option<Statement> {
        let Question { puzzle, part, .. } = &attempt.trial.question;
        let answer = attempt.answer()?.value();
        let habit = format!("says {answer} whatever input we give it");
        let mut message = if attempt.is_in_doubt() {
            Level::Error.says(format!(
                "{} part {part}: the program could not be checked, since it {habit}",
                puzzle.name()
            ))
        } else {
            Level::Warning
                .says(format!("for part {part} the program {habit}, so it seems not to read ours"))
        };
        if !self.has_told_of_own_input {
            self.has_told_of_own_input = true;
            message.text += "\nhelp: ";
            message.text += &how_to_give_input(own_input);
            if matches!(answer, "0" | "4") && puzzle.automaton().is_some() {
                message.text += "\nhelp: if it does read it, then all cells die: check how it parses a row and counts neighbours";
            }
        }
        Some(message)
    }

    fn on_failure(&mut self, failure: &Failure, who: &str, attempt: Attempt) -> Option<Statement> {
        let question = &attempt.trial.question;
        if *failure == Failure::Interrupted {
            let is_news = !self.has_told_of_interrupt;
            self.has_told_of_interrupt = true;
            return is_news
                .then(|| Level::Note.says(format!("{who} {}", words(failure, question))));
        }
        if attempt.is_excused() && *failure != Failure::NotWritten {
            return Some(Level::Note.says(format!("{who} {}", excuse(failure, question))));
        }
        let is_repeated = attempt.solver.is_a_program()
            && self.last_failure_of_program.replace(failure.clone()).as_ref() == Some(failure);
        // Each solver calls the generator anew.
        let generator = format!("{}{}: the generator", question.puzzle.name(), on_example(attempt));
        let who = match failure {
            Failure::Panicked { is_generators: true, .. }
                if self.generator_panics.contains(failure) =>
            {
                return None;
            }
            Failure::Panicked { is_generators: true, .. } => {
                self.generator_panics.push(failure.clone());
                &generator
            }
            _ => who,
        };
        let text = match failure {
            Failure::Panicked { place, message, is_printed: true, .. } => {
                format!("panicked at {place}{}", help_on_panic(message))
            }
            _ if is_repeated => headline(failure, question),
            _ => words(failure, question),
        };
        Some(Level::Error.says(format!("{who} {text}")))
    }
}

fn on_example(attempt: Attempt) -> String {
    let name = &attempt.trial.question.input.name;
    let has_failed = attempt.outcome.as_ref().is_err_and(Failure::is_a_fault);
    if has_failed && name.is_example() { format!(", on {name}") } else { String::new() }
}

fn on_answer(
    answer: &Answer,
    who: &str,
    question: &Question,
    layout: Option<Layout>,
) -> Vec<Statement> {
    let mut remarks = Vec::new();
    if layout == Some(Layout::Run)
        && let Some(line) = &answer.line
        && !line.ends_with(&answer.text)
    {
        let part = question.part;
        remarks.push(Level::Note.says(format!("part {part} is taken from the line `{line}`")));
    }
    if let Some(later) = &answer.later {
        remarks.push(Level::Error.says(format!(
            "{who} said {} at first, but {later} in a later run on the same input\n\
             help: look for state that is kept between calls, or for the order of a hash map",
            answer.text
        )));
    }
    if answer.times.seem_to_skip_work() {
        let first = time(answer.times.first);
        remarks.push(Level::Warning.says(format!(
            "{who} took {first} at first, which is far longer than its other calls\n\
             help: if it keeps its result, the time shown is not that of solving"
        )));
    }
    remarks
}

fn how_to_give_input(own_input: &OwnInput) -> String {
    match own_input {
        OwnInput::File(path) => format!("it seems to read {path}, so add --reads {}", quoted(path)),
        OwnInput::Source(path) => format!(
            "it seems to have its grid in {path}, so check its answers for that with -i {}",
            quoted(path)
        ),
        OwnInput::NotWhereReadsSays(path) => format!(
            "it does not read {path} afresh; if a build copies that file or a full path leads to it, \
             make the build a part of the command, or the path relative"
        ),
        OwnInput::Unknown => {
            "if it opens a file, name that with --reads; if it takes a path, write {} in the \
                              command; if its grid is in its source, name that with --reads"
                .into()
        }
    }
}

fn excuse(failure: &Failure, question: &Question) -> String {
    if *failure == Failure::AnswersOtherPart {
        return format!("is left out, since it {}", words(failure, question));
    }
    if let Failure::PastLimit(limit) = failure {
        return format!("is left out, since {limit}");
    }
    let variation = question.input.variation.given().map(|(name, value)| format!("{value} {name}"));
    format!(
        "is left out of {}, since we cannot tell it to take {}\n\
         help: an example in examples.toml can pass numbers as environment variables",
        question.input.name.title(),
        variation.format(" and ")
    )
}

/// The first line of [`words`].
pub fn headline(failure: &Failure, question: &Question) -> String {
    words(failure, question).lines().next().unwrap_or_default().into()
}

/// The end of a sentence about the solver, and any lines below it.
fn words(failure: &Failure, question: &Question) -> String {
    match failure {
        Failure::PastLimit(limit) => format!("cannot do this job: {limit}"),
        Failure::CannotTakeVariation(obstacle) => {
            let reason = match obstacle {
                Obstacle::OwnGenerator => "has its own generator",
                Obstacle::OwnCrate => "is in a crate of its own",
                Obstacle::TakesOnlyAnInput => "takes only an input",
            };
            let options = question.input.variation.given().map(|(name, _)| format!("--{name}"));
            format!("{reason}, so {} does not apply to it", options.format(" with "))
        }
        Failure::CannotStart { program, is_missing: true, .. } => format!(
            "cannot start, since `{program}` was not found\nhelp: install it, or put it on the PATH"
        ),
        Failure::CannotStart { program, error, .. } => format!(
            "cannot start `{program}`: {error}\n\
             help: a script needs its interpreter, as in --with 'node day18.js'"
        ),
        Failure::CannotPrepare(error) => format!("cannot be given its input: {error}"),
        Failure::AnswersOtherPart => format!("answers only part {}", 3 - question.part),
        Failure::DiffersInCopy(crash) => format!(
            "could not be checked on other inputs, since in a copy of its folder it {}\n\
             help: the copy has only its project and the files that it names, without any build folder; \
             so give it a folder of its own, and let the command build what it runs",
            crash.as_ref().map_or("gives other answers".into(), |crash| {
                words(crash, question)
                    .lines()
                    .take_while(|line| !line.starts_with("help: "))
                    .join("\n")
            })
        ),
        Failure::ProjectChanged(file) => format!(
            "gets no more inputs of ours, since {} has changed in your real project",
            shown(file)
        ),
        Failure::NoRoomForGrid { file, height, width } => format!(
            "could not be checked on {}, since {} has room only for a grid of {height}×{width}",
            question.input.name.title(),
            shown(file)
        ),
        Failure::Error(message) => format!("failed: {message}"),
        Failure::NotWritten => "is not written yet".into(),
        Failure::ReturnedNone => "returned None".into(),
        Failure::ReturnedToken => "returned your session token, which is no answer".into(),
        Failure::GeneratorReturnedNone => "has a generator that returned None".into(),
        Failure::Panicked { place, message, .. } => {
            format!("panicked at {place}: {message}{}", help_on_panic(message))
        }
        Failure::OverflowedStack => "overflowed its stack".into(),
        Failure::Vanished(exit @ Exit::Code(_)) => format!("{exit} before it answered"),
        Failure::Vanished(exit) => exit.to_string(),
        Failure::Crashed { exit, message, last_lines, hint } => {
            let message = message.as_ref().map(|line| format!(": {line}")).unwrap_or_default();
            let help = hint.map(|hint| format!("\nhelp: {}", advice(hint))).unwrap_or_default();
            format!("{exit}{message}{last_lines}{help}")
        }
        Failure::Unreadable(why, last_lines) => {
            let (cause, help) = unreadable(why, question.part);
            let help = help.map(|help| format!("\nhelp: {help}")).unwrap_or_default();
            format!("{cause}{last_lines}{help}")
        }
        Failure::Flooded(bytes, last_lines) => {
            format!("printed more than {} MiB, and was stopped{last_lines}", bytes >> 20)
        }
        Failure::TimedOut(limit, last_lines) => format!(
            "timed out after {} s{last_lines}\nhelp: --timeout sets that limit",
            limit.as_secs_f64()
        ),
        Failure::Interrupted => "was interrupted".into(),
    }
}

fn help_on_panic(message: &str) -> &'static str {
    if message.ends_with(" with overflow") {
        "\nhelp: use a wider type, or a method such as `wrapping_add` if wrapping is meant\n\
         help: to turn the checks off, put `overflow-checks = false` under `[profile.release]` in Cargo.toml"
    } else {
        ""
    }
}

fn advice(hint: Hint) -> &'static str {
    match hint {
        Hint::NeedsReads => "--reads NAME puts the input where a program looks for it",
        Hint::ReadsAnotherName => {
            "--reads needs the very name that it opens, as seen from this folder"
        }
        Hint::NeedsArgument => "if it takes the path of its input, write {} in the command",
        Hint::Python2 => "this may be Python 2, so try --with 'python2 FILE'",
    }
}

/// The cause, and any help.
fn unreadable(why: &Unreadable, part: u8) -> (String, Option<String>) {
    let other = 3 - part;
    match why {
        Unreadable::NoNumber => ("printed no number".into(), None),
        Unreadable::OnlyOneNumber => (
            "printed only one number".into(),
            Some("say which part it is, with -p 1 or -p 2".into()),
        ),
        Unreadable::OnlyOtherPart => (
            format!("labelled no number as part {part}"),
            Some(format!("-p {other} checks only part {other}")),
        ),
        Unreadable::Unsettled(line) => (
            format!(
                "could not be checked, since we cannot tell whether its answer is in the line `{line}`"
            ),
            Some(format!("label the answer, as in `Part {part}: 123`")),
        ),
        Unreadable::Unsteady => (
            "could not be checked, since it prints other numbers each time for the same input"
                .into(),
            Some(
                "look for a race between threads, or for memory that is read before it is set"
                    .into(),
            ),
        ),
        Unreadable::FunctionDidNotReturn => ("ended before its function returned".into(), None),
        Unreadable::NoWholeNumber(result) => {
            (format!("returned {result}, which is no whole number"), None)
        }
    }
}
