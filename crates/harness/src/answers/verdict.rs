//! What is recorded about one question, and how that judges an answer.

use std::fmt;

use engines::BigInt;
use serde::Deserialize;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Correct,
    Differs {
        expected: String,
    },
    /// The site has refused this answer, or one whose bound rules it out.
    Rejected(Rejection),
    Sample,
    Unknown,
}

/// What `answers.toml` says about one part of one puzzle, for one input.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub accepted: Option<Accepted>,
    pub rejections: Vec<Rejection>,
}

#[derive(Clone, Debug)]
pub struct Accepted {
    pub value: String,
    pub source: Source,
}

/// The source of an accepted answer: the site itself, or the user.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Site,
    User,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rejection {
    pub value: String,
    pub bound: Option<Bound>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
pub enum Bound {
    #[serde(rename = "too high")]
    TooHigh,
    #[serde(rename = "too low")]
    TooLow,
}

/// Returns an answer in the form in which it is kept and compared, or `None` if it is not one line. The
/// answer is trimmed, and a count also loses its leading zeros.
pub fn normalised(answer: &str, is_a_count: bool) -> Option<String> {
    let answer = answer.trim();
    if answer.is_empty() || answer.contains(['\r', '\n']) {
        return None;
    }
    if !is_a_count || !answer.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(answer.into());
    }
    let digits = answer.trim_start_matches('0');
    Some(if digits.is_empty() { "0" } else { digits }.into())
}

impl Verdict {
    pub fn against(expected: &str, answer: &str) -> Self {
        if expected == answer { Self::Correct } else { Self::Differs { expected: expected.into() } }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Differs { .. } | Self::Rejected(_) => "wrong",
            Self::Sample => "sample",
            Self::Unknown => "unknown",
        }
    }

    pub fn is_wrong(&self) -> bool {
        matches!(self, Self::Differs { .. } | Self::Rejected(_))
    }
}

/// Writes the verdict's name, and for a wrong answer the reason.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Differs { expected } => write!(f, "wrong (expected {expected})"),
            Self::Rejected(Rejection { value, bound: Some(bound) }) => {
                write!(f, "wrong (the site said {value} is {})", bound.name())
            }
            Self::Rejected(_) => f.write_str("wrong (the site rejected it)"),
            _ => f.write_str(self.name()),
        }
    }
}

impl Record {
    /// Returns the answer that the site itself has told us it accepted.
    pub fn sites_answer(&self) -> Option<&str> {
        let accepted = self.accepted.as_ref()?;
        (accepted.source == Source::Site).then_some(&accepted.value)
    }

    /// Judges `answer` by this record. What the site has accepted or rejected outranks what the user has
    /// recorded.
    pub fn verdict(&self, answer: &str) -> Verdict {
        if let Some(expected) = self.sites_answer() {
            return Verdict::against(expected, answer);
        }
        let rejection = self.rejections.iter().find(|rejection| rejection.rules_out(answer));
        match (rejection, &self.accepted) {
            (Some(rejection), _) => Verdict::Rejected(rejection.clone()),
            (None, Some(accepted)) => Verdict::against(&accepted.value, answer),
            (None, None) => Verdict::Unknown,
        }
    }
}

impl Rejection {
    fn rules_out(&self, answer: &str) -> bool {
        let number = |text: &str| text.parse::<BigInt>().ok();
        match (self.bound, number(answer), number(&self.value)) {
            (Some(Bound::TooHigh), Some(answer), Some(rejected)) => answer >= rejected,
            (Some(Bound::TooLow), Some(answer), Some(rejected)) => answer <= rejected,
            _ => answer == self.value,
        }
    }
}

impl Source {
    /// Returns the name that `answers.toml` uses for this source.
    pub fn name(self) -> &'static str {
        match self {
            Self::Site => "site",
            Self::User => "user",
        }
    }
}

impl Bound {
    pub const ALL: [Self; 2] = [Self::TooHigh, Self::TooLow];

    /// Returns the words that the site and `answers.toml` use for this bound.
    pub fn name(self) -> &'static str {
        match self {
            Self::TooHigh => "too high",
            Self::TooLow => "too low",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn too_high(value: &str) -> Rejection {
        Rejection { value: value.into(), bound: Some(Bound::TooHigh) }
    }

    #[test]
    fn a_bound_rules_out_all_numbers_beyond_it() {
        let record = Record { accepted: None, rejections: vec![too_high("100")] };
        assert_eq!(record.verdict("99"), Verdict::Unknown);
        assert_eq!(record.verdict("ABC"), Verdict::Unknown);
        assert_eq!(record.verdict("100"), Verdict::Rejected(too_high("100")));
        assert_eq!(record.verdict("1000"), Verdict::Rejected(too_high("100")));
    }

    #[test]
    fn a_rejection_outranks_the_user_but_not_the_site() {
        let verdict = |source| {
            let accepted = Some(Accepted { value: "200".into(), source });
            Record { accepted, rejections: vec![too_high("100")] }.verdict("200")
        };
        assert_eq!(verdict(Source::User), Verdict::Rejected(too_high("100")));
        assert_eq!(verdict(Source::Site), Verdict::Correct);
    }
}
