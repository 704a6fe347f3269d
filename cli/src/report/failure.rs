//! The words for a solver's failure, and other remarks on one attempt.

use std::mem;

use itertools::Itertools;

use super::{row::Layout, units::time};
use crate::{
    model::{Answer, Attempt, Exit, Failure, Notice, Obstacle, Question},
    system::paths::shown,
};

/// The writer of the notes, warnings and errors about each attempt. It remembers enough not to repeat itself.
#[derive(Default)]
pub struct Remarks {
    has_told_of_interrupt: bool,
    has_told_of_own_input: bool,
    /// The last failure of a program. One run can fail both parts, and the details are then told only once.
    last_failure_of_program: Option<Failure>,
    generator_panics: Vec<Failure>,
}

impl Remarks {
    pub fn on(&mut self, attempt: Attempt, layout: Option<Layout>) -> Vec<Notice> {
        let question = &attempt.trial.question;
        let who = format!(
            "{} part {}{}: the solver `{}`",
            question.puzzle.name(),
            question.part,
            on_example(attempt),
            attempt.solver.name
        );
        match attempt.outcome {
            Ok(answer @ Answer { ignores_input: Some(help), .. }) => {
                vec![self.on_ignored_input(answer.value(), help, attempt)]
            }
            Ok(answer) => on_answer(answer, &who, question, layout),
            // The solver's row already says that it is not written yet.
            Err(Failure::NotWritten) if layout.is_some() => Vec::new(),
            Err(failure) => self.on_failure(failure, &who, attempt).into_iter().collect(),
        }
    }

    fn on_ignored_input(&mut self, answer: &str, help: &str, attempt: Attempt) -> Notice {
        let Question { puzzle, part, .. } = &attempt.trial.question;
        let habit = format!("says {answer} whatever input we give it");
        let was_told = mem::replace(&mut self.has_told_of_own_input, true);
        let help = if was_told { String::new() } else { format!("\nhelp: {help}") };
        if attempt.is_in_doubt() {
            let name = puzzle.name();
            Notice::Error(format!(
                "{name} part {part}: the program could not be checked, since it {habit}{help}"
            ))
        } else {
            Notice::Warning(format!(
                "for part {part} the program {habit}, so it seems not to read ours{help}"
            ))
        }
    }

    fn on_failure(&mut self, failure: &Failure, who: &str, attempt: Attempt) -> Option<Notice> {
        let question = &attempt.trial.question;
        if *failure == Failure::Interrupted {
            let is_news = !self.has_told_of_interrupt;
            self.has_told_of_interrupt = true;
            return is_news.then(|| Notice::Note(format!("{who} {}", words(failure, question))));
        }
        if attempt.is_excused() && *failure != Failure::NotWritten {
            return Some(Notice::Note(format!("{who} {}", excuse(failure, question))));
        }
        let is_repeated = attempt.solver.is_a_program()
            && self
                .last_failure_of_program
                .replace(failure.clone())
                .is_some_and(|last| last.is_like(failure));
        // Each solver calls the generator anew, so the same panic in it is reported only once.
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
        Some(Notice::Error(format!("{who} {text}")))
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
) -> Vec<Notice> {
    let mut remarks = Vec::new();
    if layout == Some(Layout::Run)
        && let Some(line) = &answer.line
        && !line.ends_with(&answer.text)
    {
        let part = question.part;
        remarks.push(Notice::Note(format!("part {part} is taken from the line `{line}`")));
    }
    if let Some(later) = &answer.later {
        remarks.push(Notice::Error(format!(
            "{who} said {} at first, but {later} in a later run on the same input\n\
             help: look for state that is kept between calls, or for the order of a hash map",
            answer.text
        )));
    }
    if answer.times.seem_to_skip_work() {
        let first = time(answer.times.first);
        remarks.push(Notice::Warning(format!(
            "{who} took {first} at first, which is far longer than its other calls\n\
             help: if it keeps its result, the time shown is not that of solving"
        )));
    }
    remarks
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

/// Returns the first line of a failure's description, which is that of [`words`].
pub fn headline(failure: &Failure, question: &Question) -> String {
    words(failure, question).lines().next().unwrap_or_default().into()
}

/// Describes a failure as the end of a sentence about the solver, such as "overflowed its stack". Further
/// lines may follow, with details or help.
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
        Failure::Faulty(words) | Failure::Uncheckable(words) | Failure::DiffersInCopy(words) => {
            words.clone()
        }
        Failure::ProjectChanged(file) => format!(
            "gets no more inputs of ours, since {} has changed in your real project",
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
         help: to turn the checks off, put `overflow-checks = false` under `[profile.release]` in your top \
         Cargo.toml, or under `[profile.dev]` for --debug"
    } else {
        ""
    }
}
