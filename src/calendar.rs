//! Each day's name and real date, and so the place of its input.
//!
//! The build script and `cargo automata` read this table as text, so write out each row as these are.

use harness::{Origin, Row};

/// The table of days, to which `cargo automata new YEAR DAY` adds a row. A day without a row is called
/// `day1`, say, and its input is `input/0/day1.txt`. `answers.toml` knows a puzzle by its name, so if you
/// rename a puzzle here, rename it there too.
#[rustfmt::skip]
pub const CALENDAR: &[Row] = &[
    Row { day: 5, name: "nebula", origin: Origin::Foobar },
    Row { day: 17, name: "cubes", origin: Origin::Advent { year: 2020, day: 17 } },
    Row { day: 18, name: "lights", origin: Origin::Advent { year: 2015, day: 18 } },
];
