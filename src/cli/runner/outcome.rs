//! What comes of asking a solver.

use std::{fmt, time::Duration};

use itertools::Itertools;

use super::{Input, Times, letters};

pub type Outcome = Result<Answer, Failure>;

#[derive(Clone)]
pub struct Answer {
    pub text: String,
    /// What the text spells, if it is a drawing of letters.
    pub letters: Option<String>,
    pub times: Times,
    /// The line of a program's output that it was taken from.
    pub line: Option<String>,
}

impl Answer {
    /// The space around one line is no part of an answer, but a drawing keeps its indent.
    pub fn new(text: &str, times: Times) -> Self {
        let text = text.replace("\r\n", "\n");
        let text = if text.trim().contains('\n') { text.trim_matches('\n') } else { text.trim() };
        let letters = text.contains('\n').then(|| letters::read(text)).flatten();
        Self { text: text.into(), letters, times, line: None }
    }

    /// What is compared, judged and sent.
    pub fn value(&self) -> &str {
        self.letters.as_ref().unwrap_or(&self.text)
    }
}

/// Why a solver gave no answer. It displays as the end of a sentence about the solver.
#[derive(Clone)]
pub enum Failure {
    /// The job is past one of our engines' limits.
    PastLimit(String),
    /// The solver has no way to take the input's settings.
    Unchangeable {
        reason: String,
        options: String,
    },
    /// It returned an error, panicked, crashed or could not be started.
    Failed(String),
    /// It has the limit, and any last words of a program.
    TimedOut(Duration, String),
    Interrupted,
}

impl Failure {
    pub(super) fn unchangeable(reason: &str, input: &Input) -> Self {
        let options = input.settings.iter().map(|(name, _)| format!("--{name}")).join(" with ");
        Self::Unchangeable { reason: reason.into(), options }
    }

    /// The first line of the message.
    pub fn headline(&self) -> String {
        self.to_string().lines().next().unwrap_or_default().into()
    }

    /// Whether the solver is to blame.
    pub fn is_a_fault(&self) -> bool {
        matches!(self, Self::Failed(_) | Self::TimedOut(..))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PastLimit(limit) => write!(f, "cannot do this job: {limit}"),
            Self::Unchangeable { reason, options } => {
                write!(f, "{reason}, so {options} does not apply to it")
            }
            Self::Failed(how) => f.write_str(how),
            Self::TimedOut(limit, words) => {
                write!(
                    f,
                    "timed out after {} s{words}\nhelp: --timeout sets that limit",
                    limit.as_secs_f64()
                )
            }
            Self::Interrupted => f.write_str("was interrupted"),
        }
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
}
