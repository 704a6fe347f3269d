//! Which days a cargo-aoc crate has: the solvers in its source, and the rows of our calendar.
//!
//! The root's build script needs this, and so it depends on none of our other crates. It is no API, and
//! may change in any release.
#![allow(missing_docs, clippy::missing_errors_doc, reason = "it is no part of the API")]

mod calendar;
mod library;
mod row;

pub use self::{
    calendar::{CALENDAR_FILE, read_calendar},
    library::{Library, Registration},
    row::{Origin, Row, date_name, day_number, name_in_words},
};
