//! What comes of asking a solver: an answer or a failure.

use std::{fmt, mem, path::PathBuf, time::Duration};

use harness::letters;
use itertools::Itertools;

use super::times::Times;

pub type Outcome = Result<Answer, Failure>;

#[derive(Clone, Debug)]
pub struct Answer {
    pub text: String,
    /// What the text spells, if it is a drawing of letters.
    pub letters: Option<String>,
    pub times: Times,
    /// The line of a program's output that the answer was taken from.
    pub line: Option<String>,
    /// Advice on how to give a program its input. It is set only if the program gives this answer whatever
    /// input we give it.
    pub ignores_input: Option<String>,
    /// Whether this answer may be meant for either part, since it is a program's only number and right for
    /// neither.
    pub is_for_either_part: bool,
    /// Another answer that a later run gave for the same input.
    pub later: Option<String>,
}

/// Why a solver gave no answer. `report/failure.rs` has the words for each.
#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// The job is past one of our engines' limits, which the text names.
    PastLimit(String),
    /// The question has its own steps or dimensions, and they cannot be passed to this solver.
    CannotTakeVariation(Obstacle),
    CannotStart {
        program: String,
        error: String,
        is_missing: bool,
    },
    /// The system would not give us a pipe or a file that the run needs. The text says why.
    CannotPrepare(String),
    /// A Rust solver or its generator returned this error.
    Error(String),
    /// The solver is a stub.
    NotWritten,
    ReturnedNone,
    GeneratorReturnedNone,
    /// The solver's answer holds the session token, and so is not shown, kept or sent.
    ReturnedToken,
    Panicked {
        place: String,
        message: String,
        /// Whether the user has seen the panic already, above a backtrace.
        is_printed: bool,
        is_generators: bool,
    },
    OverflowedStack,
    /// A Rust solver's process ended before it answered.
    Vanished(Exit),
    /// A program has crashed, or has printed no answer. The text ends a sentence about it.
    Faulty(String),
    /// A program may well be right, but we cannot tell. The text ends a sentence about it.
    Uncheckable(String),
    /// A program does not work in our copy of its folder. The text ends a sentence about it.
    DiffersInCopy(String),
    /// A program answers only the other part, and the user has not asked for this one by name.
    AnswersOtherPart,
    /// This file of the real project has changed during a run in our copy, so no more runs are made there.
    ProjectChanged(PathBuf),
    TimedOut(Duration, LastLines),
    Interrupted,
}

/// Why steps or dimensions cannot reach a solver.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    OwnGenerator,
    OwnCrate,
    TakesOnlyAnInput,
}

/// How a process ended. It displays as the end of a sentence about the process, such as "exited with code 1".
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Code(i32),
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has signals"))]
    Signal(&'static str),
}

/// The end of what a process has printed. Each line displays below a message, behind a margin.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LastLines(Vec<String>);

impl Answer {
    /// Makes an answer from a solver's text, and reads its letters if it is a drawing of several lines.
    /// White space around a single line is dropped, but a drawing keeps its indent.
    pub fn new(text: &str, times: Times) -> Self {
        let text = text.replace("\r\n", "\n");
        let is_a_drawing = text.trim().contains('\n');
        let text = if is_a_drawing { text.trim_matches('\n') } else { text.trim() };
        let letters = if is_a_drawing { letters::read(text) } else { None };
        Self {
            text: text.into(),
            letters,
            times,
            line: None,
            ignores_input: None,
            is_for_either_part: false,
            later: None,
        }
    }

    /// Returns the text that is compared, judged and sent: the letters of a drawing, or else the answer itself.
    pub fn value(&self) -> &str {
        self.letters.as_ref().unwrap_or(&self.text)
    }

    /// Compares this answer with that of another run on the same input, and keeps a different one in `later`.
    pub fn compare_with(&mut self, again: Self) {
        if self.later.is_none() {
            self.later = if again.text == self.text { again.later } else { Some(again.text) };
        }
    }

    pub fn is_an_unread_drawing(&self) -> bool {
        self.value().contains('\n')
    }
}

impl Failure {
    /// Whether the solver is to blame.
    pub fn is_a_fault(&self) -> bool {
        let is_blameless = matches!(self, Self::PastLimit(_) | Self::Interrupted);
        !is_blameless && !self.leaves_solver_out() && !self.prevents_checking()
    }

    /// Whether the solver does not apply to the question, for example because it is not written yet.
    pub fn leaves_solver_out(&self) -> bool {
        matches!(self, Self::CannotTakeVariation(_) | Self::AnswersOtherPart | Self::NotWritten)
    }

    /// Whether this failure comes from returning `None` or reaching `todo!()`, as a stub does. A stub's
    /// generator may fail in other ways.
    pub fn could_be_a_stubs(&self) -> bool {
        match self {
            Self::Panicked { message, .. } => {
                ["not yet implemented", "not implemented"].contains(&message.as_str())
            }
            other => *other == Self::ReturnedNone,
        }
    }

    /// Whether a program may well be right, but we cannot tell.
    pub fn prevents_checking(&self) -> bool {
        matches!(self, Self::Uncheckable(_) | Self::DiffersInCopy(_) | Self::ProjectChanged(_))
    }

    /// Whether two failures seem to have one cause. Numbers in a message, such as an index, may
    /// differ from one input to the next.
    pub fn is_like(&self, other: &Self) -> bool {
        mem::discriminant(self) == mem::discriminant(other) && self.gist() == other.gist()
    }

    fn gist(&self) -> String {
        let cause = match self {
            Self::Error(words)
            | Self::Faulty(words)
            | Self::Uncheckable(words)
            | Self::DiffersInCopy(words) => words.clone(),
            Self::Panicked { place, message, .. } => format!("{place} {message}"),
            Self::Vanished(exit) => exit.to_string(),
            _ => String::new(),
        };
        let first_line = cause.lines().next().unwrap_or_default();
        first_line.replace(|symbol: char| symbol.is_ascii_digit(), "")
    }
}

impl Exit {
    pub const SUCCESS: Self = Self::Code(0);
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Code(code) => write!(f, "exited with code {code}"),
            Self::Signal("SIGABRT") => f.write_str("aborted"),
            Self::Signal("SIGKILL") => f.write_str("was killed, perhaps for want of memory"),
            Self::Signal(name) => write!(f, "was ended by {name}"),
        }
    }
}

impl LastLines {
    const MOST: usize = 20;

    /// Takes some lines from the end of each stream.
    pub fn of(streams: &[&str]) -> Self {
        let lines = streams.iter().flat_map(|stream| stream.trim_end().lines().tail(Self::MOST));
        Self(lines.map(|line| format!("{:.200}", line.replace('\t', "    "))).collect())
    }
}

impl fmt::Display for LastLines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|line| write!(f, "\n  | {line}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drawing_keeps_its_indent() {
        let written = |text| Answer::new(text, Times::default()).text;
        assert_eq!([" -5\n", "\n #\r\n##\r\n"].map(written), ["-5", " #\n##"]);
    }

    #[test]
    fn failures_are_alike_whatever_their_numbers() {
        let error = |message: &str| Failure::Error(message.into());
        assert!(error("no index 7").is_like(&error("no index 12")));
        assert!(!error("no index 7").is_like(&error("no path")));
        assert!(!Failure::ReturnedNone.is_like(&Failure::OverflowedStack));
    }
}
