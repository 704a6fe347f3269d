//! `cargo aoc` prints only answers, so what the user should know about an input goes with them.

use std::{fmt, sync::Arc};

use crate::calendar::{CALENDAR, Row};

#[derive(Clone)]
pub enum Remark {
    None,
    Sample { day: u8 },
    Notes(Arc<str>),
}

impl Remark {
    #[inline]
    pub fn on<T>(&self, answer: T) -> Remarked<T> {
        Remarked(answer, self.clone())
    }
}

/// An answer that displays with a remark in brackets after it.
pub struct Remarked<T>(T, Remark);

impl<T: fmt::Display> fmt::Display for Remarked<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self(answer, Remark::None) => write!(f, "{answer}"),
            Self(answer, Remark::Notes(notes)) => write!(f, "{answer} ({notes})"),
            Self(answer, Remark::Sample { day }) => {
                let file = CALENDAR.iter().find(|row| row.day == *day).map(Row::file);
                write!(
                    f,
                    "{answer} (sample: save your input as input/{})",
                    file.unwrap_or_default()
                )
            }
        }
    }
}
