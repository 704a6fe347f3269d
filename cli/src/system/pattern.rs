//! Regular expressions that are written in our own source.

use regex_lite::Regex;

pub fn pattern(source: &'static str) -> Regex {
    Regex::new(source).expect("it is valid")
}
