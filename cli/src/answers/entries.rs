//! The entries of `answers.toml`, as they are written.

use toml_edit::{Table, value};

use super::AccountInput;
use crate::model::{Accepted, Key, Rejection};

fn table(key: &Key, answer: &str) -> Table {
    Table::from_iter([
        ("puzzle", value(&key.puzzle)),
        ("part", value(i64::from(key.part))),
        ("grid", value(&key.digest)),
        ("value", value(answer)),
    ])
}

pub fn accepted_table(key: &Key, accepted: &Accepted) -> Table {
    let mut table = table(key, &accepted.value);
    table["source"] = value(accepted.source.name());
    table
}

pub fn rejected_table(key: &Key, rejection: &Rejection) -> Table {
    let mut table = table(key, &rejection.value);
    if let Some(bound) = rejection.bound {
        table["hint"] = value(bound.name());
    }
    table
}

pub fn input_table(input: &AccountInput) -> Table {
    Table::from_iter([
        ("puzzle", &input.puzzle),
        ("account", &input.account),
        ("grid", &input.digest),
    ])
}
