//! Reasons not to send or record an answer. A wrong one costs the player a wait.

use anyhow::{Result, ensure};

use super::{Verdict, input::InputName, trial::Trial};

const LONGEST_ANSWER: usize = 1000;

/// The answer may be right all the same, so the player decides.
#[derive(Clone, Debug, PartialEq)]
pub enum Objection {
    ExampleIsWrong {
        example: InputName,
        answer: String,
        expected: String,
    },
    ExampleFails(InputName),
    /// Examples that cannot be read count as failing, for this reason.
    ExamplesUnread(String),
    GuessFails,
    /// It was typed with no day before it, and is made of small letters as a command is.
    LoneWord(String),
    OtherRecord {
        answer: String,
        recorded: String,
    },
    /// The site's numbers are whole, and have no commas.
    OddNumber(String),
    /// A command that is typed twice would send it to the part that the first has opened.
    SameAsPart1(String),
}

/// Refuses what no puzzle has for an answer.
pub fn ensure_sendable(answer: &str) -> Result<()> {
    ensure!(!answer.contains(char::is_control), "the answer has a control character");
    let length = answer.chars().count();
    ensure!(
        length <= LONGEST_ANSWER,
        "the answer has {length} characters, and none has more than {LONGEST_ANSWER}"
    );
    Ok(())
}

impl Objection {
    /// `6,1` and `4,6,3` have been answers, so only groups of three digits count as thousands.
    pub fn about_answer(answer: &str) -> Option<Self> {
        let is_digits =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let unsigned = answer.trim_start_matches('-');
        let has_fraction = unsigned
            .split_once('.')
            .is_some_and(|(whole, rest)| is_digits(whole) && is_digits(rest));
        let has_thousands = unsigned.split_once(',').is_some_and(|(first, rest)| {
            is_digits(first)
                && first.len() <= 3
                && rest.split(',').all(|group| is_digits(group) && group.len() == 3)
        });
        (has_fraction || has_thousands).then(|| Self::OddNumber(answer.into()))
    }

    /// `trial` is that of one solver on an example. One that we have guessed raises no objection.
    pub fn about_example(trial: &Trial) -> Option<Self> {
        let attempt =
            trial.attempts().next().filter(|_| !trial.question.input.name.is_guessed())?;
        let example = trial.question.input.name.clone();
        match (attempt.outcome, attempt.verdict()) {
            (Ok(answer), Verdict::Differs { expected }) => {
                Some(Self::ExampleIsWrong { example, answer: answer.value().into(), expected })
            }
            (Err(failure), _) if failure.is_a_fault() => Some(Self::ExampleFails(example)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_fraction_or_thousands_make_a_number_odd() {
        for odd in ["7.0", "-0.5", "1,234", "12,345,678"] {
            assert!(Objection::about_answer(odd).is_some(), "{odd}");
        }
        for usual in ["7", "-7", "6,1", "4,6,3", "1234,567", "235,87,13", "ab,cde", "1.2.3"] {
            assert!(Objection::about_answer(usual).is_none(), "{usual}");
        }
    }
}
