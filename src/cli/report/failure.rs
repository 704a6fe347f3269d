//! The words for a solver's failure, and other remarks on one attempt.

use itertools::Itertools;

use super::{
    notices::{Level, Message},
    row::Sheet,
    units::duration,
};
use crate::model::{Answer, Attempt, Exit, Failure, Hint, Obstacle, Question, Unreadable};

/// It remembers enough not to repeat itself.
#[derive(Default)]
pub struct Remarks {
    has_told_of_interrupt: bool,
    /// One run of a program can fail both parts.
    last_failure_of_program: Option<Failure>,
}

impl Remarks {
    pub fn on(&mut self, attempt: Attempt, sheet: Option<Sheet>) -> Vec<Message> {
        let question = &attempt.trial.question;
        let who = format!(
            "{} part {}: the solver `{}`",
            question.puzzle.name(),
            question.part,
            attempt.solver.name
        );
        match attempt.outcome {
            Ok(answer) => on_answer(answer, &who, question, sheet),
            Err(failure) => self.on_failure(failure, &who, attempt).into_iter().collect(),
        }
    }

    fn on_failure(&mut self, failure: &Failure, who: &str, attempt: Attempt) -> Option<Message> {
        let question = &attempt.trial.question;
        if *failure == Failure::Interrupted {
            let is_news = !self.has_told_of_interrupt;
            self.has_told_of_interrupt = true;
            return is_news
                .then(|| Level::Note.says(format!("{who} {}", words(failure, question))));
        }
        if attempt.is_excused() {
            return Some(Level::Note.says(format!("{who} {}", excuse(failure, question))));
        }
        let is_repeated = attempt.solver.is_a_program()
            && self.last_failure_of_program.replace(failure.clone()).as_ref() == Some(failure);
        let text = if is_repeated { headline(failure, question) } else { words(failure, question) };
        Some(Level::Error.says(format!("{who} {text}")))
    }
}

fn on_answer(
    answer: &Answer,
    who: &str,
    question: &Question,
    sheet: Option<Sheet>,
) -> Vec<Message> {
    let mut remarks = Vec::new();
    if sheet == Some(Sheet::Run)
        && let Some(line) = &answer.line
        && !line.ends_with(&answer.text)
    {
        let part = question.part;
        remarks.push(Level::Note.says(format!("part {part} is taken from the line `{line}`")));
    }
    if answer.times.seem_to_skip_work() {
        let first = duration(answer.times.first.as_nanos().try_into().unwrap_or(u64::MAX));
        remarks.push(Level::Warning.says(format!(
            "{who} took {first} at first, which is far longer than its other calls\n\
             help: if it keeps its result, the time shown is not that of solving"
        )));
    }
    remarks
}

fn excuse(failure: &Failure, question: &Question) -> String {
    if let Failure::PastLimit(limit) = failure {
        return format!("is left out, since {limit}");
    }
    let settings = question.input.settings.given().map(|(name, value)| format!("{value} {name}"));
    format!(
        "is left out of {}, since we cannot tell it to take {}\n\
         help: an example in examples.toml can pass numbers as environment variables",
        question.input.name.title(),
        settings.format(" and ")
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
        Failure::CannotTakeSettings(obstacle) => {
            let reason = match obstacle {
                Obstacle::OwnGenerator => "has its own generator",
                Obstacle::OwnCrate => "is in a crate of its own",
                Obstacle::TakesOnlyAnInput => "takes only an input",
            };
            let options = question.input.settings.given().map(|(name, _)| format!("--{name}"));
            format!("{reason}, so {} does not apply to it", options.format(" with "))
        }
        Failure::CannotStart { program, is_missing: true, .. } => format!(
            "cannot start, since `{program}` was not found\nhelp: install it, or put it on the PATH"
        ),
        Failure::CannotStart { program, error, .. } => format!(
            "cannot start `{program}`: {error}\n\
             help: a script needs its interpreter, as in --with 'node day18.js'"
        ),
        Failure::Error(message) => format!("failed: {message}"),
        Failure::ReturnedNone => "returned None".into(),
        Failure::GeneratorReturnedNone => "has a generator that returned None".into(),
        Failure::Panicked { place, message } if message.ends_with(" with overflow") => format!(
            "panicked at {place}: {message}\n\
             help: use a wider type, or a method such as `wrapping_add` if wrapping is meant"
        ),
        Failure::Panicked { place, message } => format!("panicked at {place}: {message}"),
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

fn advice(hint: Hint) -> &'static str {
    match hint {
        Hint::NeedsReads => "--reads NAME puts the input where a program looks for it",
        Hint::ReadsAnotherName => {
            "it ran in a scratch folder, so --reads needs the very name that it opens"
        }
        Hint::Python2 => "this may be Python 2, so try --with 'python2 FILE'",
    }
}

/// The cause, and any help.
fn unreadable(why: &Unreadable, part: u8) -> (String, Option<String>) {
    let other = 3 - part;
    match why {
        Unreadable::NoNumber => ("printed no number to standard output".into(), None),
        Unreadable::OnlyOneNumber => (
            "printed only one number".into(),
            Some("say which part it is, with -p 1 or -p 2".into()),
        ),
        Unreadable::SeveralNumbersInALine => (
            "printed several numbers in one line".into(),
            Some("label them, as in `Part 1: 123`".into()),
        ),
        Unreadable::OnlyOtherPartIsLabelled => (
            format!("labelled no number as part {part}"),
            Some(format!("-p {other} checks only part {other}")),
        ),
        Unreadable::FunctionDidNotReturn => ("ended before its function returned".into(), None),
        Unreadable::NoWholeNumber(result) => {
            (format!("returned {result}, which is no whole number"), None)
        }
    }
}
