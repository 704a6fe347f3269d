//! What is known of the right answers, and how it judges a computed one.

pub mod format;

use advent_automata::BigInt;
use ring::digest::SHA256;

/// The contents of `answers.toml`.
#[derive(Default)]
pub struct Answers {
    pub accepted: Vec<Accepted>,
    pub rejected: Vec<Rejected>,
    pub inputs: Vec<AccountInput>,
    /// The site takes no answer before this time, in seconds since 1970.
    pub wait_until: u64,
}

/// One part of one puzzle, for one input.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    pub puzzle: String,
    pub part: u8,
    pub digest: String,
}

#[derive(Clone)]
pub struct Accepted {
    pub key: Key,
    pub value: String,
    pub source: Source,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Site,
    User,
}

pub struct Rejected {
    pub key: Key,
    pub value: String,
    pub hint: Option<Hint>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hint {
    TooHigh,
    TooLow,
}

/// The input that the site gave an account.
#[derive(PartialEq)]
pub struct AccountInput {
    pub puzzle: String,
    pub account: String,
    pub digest: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Correct,
    Differs {
        expected: String,
    },
    /// The site has refused this value, or one that with its hint rules it out.
    Rejected {
        value: String,
        hint: Option<Hint>,
    },
    Sample,
    Unknown,
}

/// The SHA-256 of `text`, in hex.
pub fn digest(text: &str) -> String {
    let hash = ring::digest::digest(&SHA256, text.as_bytes());
    itertools::join(hash.as_ref().iter().map(|byte| format!("{byte:02x}")), "")
}

/// An answer as it is kept and compared, unless it is not one line. Zeros before a count mean nothing.
pub fn normalised(answer: &str, is_a_count: bool) -> Option<String> {
    let answer = answer.trim();
    let is_count = is_a_count && answer.bytes().all(|byte| byte.is_ascii_digit());
    match answer.trim_start_matches('0') {
        _ if answer.is_empty() || answer.contains(['\r', '\n']) => None,
        "" if is_count => Some("0".into()),
        digits if is_count => Some(digits.into()),
        _ => Some(answer.into()),
    }
}

impl Answers {
    pub fn accepted(&self, key: &Key) -> Option<&Accepted> {
        self.accepted.iter().find(|accepted| accepted.key == *key)
    }

    /// The digest of the input that `account` is known to have for `puzzle`.
    pub fn input_of(&self, puzzle: &str, account: &str) -> Option<&str> {
        let input =
            self.inputs.iter().rfind(|input| input.puzzle == puzzle && input.account == account);
        input.map(|input| input.digest.as_str())
    }

    pub fn verdict(&self, key: &Key, answer: &str) -> Verdict {
        let accepted = self.accepted(key);
        // The site's word outranks the user's.
        let rejection = self
            .rejection(key, answer)
            .filter(|_| accepted.is_none_or(|known| known.source == Source::User));
        rejection
            .or(accepted.map(|known| Verdict::against(&known.value, answer)))
            .unwrap_or(Verdict::Unknown)
    }

    fn rejection(&self, key: &Key, answer: &str) -> Option<Verdict> {
        let number = |text: &str| text.parse::<BigInt>().ok();
        let rules_out =
            |rejected: &&Rejected| match (rejected.hint, number(answer), number(&rejected.value)) {
                (Some(Hint::TooHigh), Some(ours), Some(bound)) => ours >= bound,
                (Some(Hint::TooLow), Some(ours), Some(bound)) => ours <= bound,
                _ => answer == rejected.value,
            };
        let rejected =
            self.rejected.iter().filter(|rejected| rejected.key == *key).find(rules_out)?;
        Some(Verdict::Rejected { value: rejected.value.clone(), hint: rejected.hint })
    }
}

impl Source {
    pub fn name(self) -> &'static str {
        if self == Self::Site { "site" } else { "user" }
    }
}

impl Hint {
    pub const ALL: [Self; 2] = [Self::TooHigh, Self::TooLow];

    pub fn name(self) -> &'static str {
        if self == Self::TooHigh { "too high" } else { "too low" }
    }
}

impl Verdict {
    pub fn against(expected: &str, answer: &str) -> Self {
        if expected == answer { Self::Correct } else { Self::Differs { expected: expected.into() } }
    }

    pub fn is_wrong(&self) -> bool {
        matches!(self, Self::Differs { .. } | Self::Rejected { .. })
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Differs { .. } | Self::Rejected { .. } => "wrong",
            Self::Sample => "sample",
            Self::Unknown => "unknown",
        }
    }
}

/// The name, and for a wrong answer the reason.
impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Differs { expected } => write!(f, "wrong (expected {expected})"),
            Self::Rejected { value, hint: Some(hint) } => {
                write!(f, "wrong (the site said {value} is {})", hint.name())
            }
            Self::Rejected { .. } => write!(f, "wrong (the site rejected it)"),
            _ => f.write_str(self.name()),
        }
    }
}
