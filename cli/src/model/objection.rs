//! Reasons not to send or record an answer. A wrong one costs the player a wait.

use std::fmt;

use anyhow::{Result, ensure};

use super::{Verdict, input::InputName, trial::Trial};

const LONGEST_ANSWER: usize = 1000;

/// A reason to doubt an answer. The answer may be right all the same, so the player decides.
#[derive(Clone, Debug, PartialEq)]
pub enum Objection {
    ExampleIsWrong {
        example: InputName,
        answer: String,
        expected: String,
    },
    ExampleFails(InputName),
    /// The examples cannot be read, which counts as failing them. The text says why.
    ExamplesUnread(String),
    GuessFails,
    /// The answer may be a mistyped command: it has no day before it, and is made of lower-case letters.
    LoneWord(String),
    OtherRecord {
        answer: String,
        recorded: String,
    },
    /// The answer is a number such as `1.5` or `1,000`. The site's numbers are whole, and have no commas.
    OddNumber(String),
    /// The answer is 0, -1, or the least or the greatest value of an integer type. A solver ends with such
    /// a number if it has found nothing, or if a subtraction has wrapped.
    StartingValue(String),
    /// The answer has the brackets or quotes of `{:?}`, as `Some(60)` has.
    DebugText(String),
    /// The answer for part 2 is the one that the site accepted for part 1. This happens if a command is
    /// typed twice, since the first opens part 2.
    SameAsPart1(String),
}

/// Fails for text that cannot be any puzzle's answer, because it is too long or has a control character.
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
    /// Returns what is odd about the text of an answer, if anything is.
    pub fn about_answer(answer: &str) -> Option<Self> {
        if is_a_float(answer) || has_thousands(answer) {
            Some(Self::OddNumber(answer.into()))
        } else if is_a_starting_value(answer) {
            Some(Self::StartingValue(answer.into()))
        } else if answer == "None" || answer.contains(['(', '[', '{', '"']) {
            Some(Self::DebugText(answer.into()))
        } else {
            None
        }
    }

    /// Returns an objection if a solver gets an example wrong or fails on it. `trial` is that of one solver
    /// on the example. An example that we have guessed raises no objection.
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

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ExampleIsWrong { example, answer, expected } => {
                write!(f, "{example} gives {answer}, and not {expected}")
            }
            Self::ExampleFails(example) => write!(f, "the solver fails on {example}"),
            Self::ExamplesUnread(cause) => write!(f, "the examples cannot be tried: {cause}"),
            Self::GuessFails => f.write_str("the example that we have guessed from the page fails"),
            Self::LoneWord(word) => {
                write!(f, "`{word}` may be a mistyped command, and not an answer")
            }
            Self::OtherRecord { answer, recorded } => write!(
                f,
                "the solver says {answer}, but you have recorded {recorded}\n\
                 help: if {answer} is right, give it to `record` by hand"
            ),
            Self::SameAsPart1(answer) => {
                write!(f, "this is for part 2, but {answer} is the answer to part 1")
            }
            Self::OddNumber(answer) => {
                write!(
                    f,
                    "the answer is {answer}, and the site's numbers have no fraction or commas"
                )
            }
            Self::StartingValue(answer) => {
                write!(
                    f,
                    "the answer is {answer}, which a solver often gives when it has found nothing"
                )
            }
            Self::DebugText(answer) => {
                write!(f, "the answer is {answer}, which looks like the output of `{{:?}}`")
            }
        }
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the answer is a float as Rust prints one. A password such as `12e45678` does not count.
fn is_a_float(answer: &str) -> bool {
    let has_fraction = answer.contains('.') && answer.parse::<f64>().is_ok();
    has_fraction || ["NaN", "inf", "-inf", "-0"].contains(&answer)
}

/// Whether commas separate groups of three digits, as in `1,000`. Other commas are fine, since `6,1` and
/// `4,6,3` have been right answers.
fn has_thousands(answer: &str) -> bool {
    answer.trim_start_matches('-').split_once(',').is_some_and(|(first, rest)| {
        is_digits(first)
            && first.len() <= 3
            && rest.split(',').all(|group| is_digits(group) && group.len() == 3)
    })
}

/// Whether the answer is 0, -1, or the least or the greatest value of an integer type.
fn is_a_starting_value(answer: &str) -> bool {
    let extremes = [8, 16, 32, 64, 128].into_iter().flat_map(|bits: u32| {
        let shift = 128 - bits;
        let signed = [i128::MIN >> shift, i128::MAX >> shift].map(|value| value.to_string());
        signed.into_iter().chain([(u128::MAX >> shift).to_string()])
    });
    ["0", "-1"].contains(&answer) || extremes.into_iter().any(|extreme| extreme == answer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_bug_gives_is_odd_and_what_the_site_has_accepted_is_not() {
        let numbers = "7.0 -0.5 1.5e21 NaN inf -inf 1,234 12,345,678 0 -1 255 -128 2147483647";
        let extremes = [u64::MAX.to_string(), i64::MIN.to_string(), u128::MAX.to_string()];
        let all = numbers.split(' ').chain(["Some(60)", "None", "[1, 2]", "\"ab\""]);
        for odd in all.chain(extremes.iter().map(String::as_str)) {
            assert!(Objection::about_answer(odd).is_some(), "{odd}");
        }
        let usual = "1 7 -7 256 6,1 4,6,3 1234,567 235,87,13 ab,cde 1.2.3 12e45678 2=-1=0";
        for usual in usual.split(' ') {
            assert!(Objection::about_answer(usual).is_none(), "{usual}");
        }
    }
}
