//! The contents of `answers.toml`.

use super::verdict::{Accepted, Record, Rejection, Source};

/// All that `answers.toml` records. Each list is in the order of the file.
#[derive(Default)]
pub struct Answers {
    pub accepted: Vec<(Key, Accepted)>,
    pub rejected: Vec<(Key, Rejection)>,
    pub inputs: Vec<AccountInput>,
    /// The time before which the site takes no answer, in seconds since 1970.
    pub wait_until: u64,
}

/// One part of one puzzle, for one input.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    pub puzzle: String,
    pub part: u8,
    pub digest: String,
}

/// The input that the site gave an account.
pub struct AccountInput {
    pub puzzle: String,
    pub account: String,
    pub digest: String,
}

impl Answers {
    pub fn record(&self, wanted: &Key) -> Record {
        let accepted = self.position_of(wanted).map(|position| &self.accepted[position]);
        let rejected = self.rejected.iter().filter(|(key, _)| key == wanted);
        Record {
            accepted: accepted.map(|(_, accepted)| accepted.clone()),
            rejections: rejected.map(|(_, rejection)| rejection.clone()).collect(),
        }
    }

    /// Returns the index in `accepted` of the answer for `wanted`. If two entries spell one day
    /// differently, the one from the site counts, or else the later one.
    pub fn position_of(&self, wanted: &Key) -> Option<usize> {
        let entries = self.accepted.iter().enumerate().filter(|(_, (key, _))| key == wanted);
        entries
            .max_by_key(|(_, (_, accepted))| accepted.source == Source::Site)
            .map(|(position, _)| position)
    }

    /// Whether any answer, accepted or rejected, is recorded for the puzzle `name`. If none is, the caller
    /// need not take the digest of a large input.
    pub fn has_any_for(&self, name: &str) -> bool {
        self.accepted.iter().any(|(key, _)| key.puzzle == name)
            || self.rejected.iter().any(|(key, _)| key.puzzle == name)
    }

    /// Returns the digest of the input that `account` is known to have for `puzzle`.
    pub fn input_of(&self, puzzle: &str, account: &str) -> Option<&str> {
        let input =
            self.inputs.iter().rfind(|input| input.puzzle == puzzle && input.account == account);
        input.map(|input| input.digest.as_str())
    }
}
