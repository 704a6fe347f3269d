//! Our own checkout, as a place to go on with puzzles.

use std::path::{Path, PathBuf};

use advent_automata::harness::{
    self, Origin, Row, SOURCES,
    attributes::{Library, Registration, fingerprint},
    date_name,
};
use anyhow::{Context, Result, ensure};

use super::{
    days::{built_in_solvers, day},
    scaffold::{self, Change, with_line_ends_of},
};
use crate::{
    model::{Date, Host, Notice, Puzzle},
    system::paths::{exists, shown},
};

const CALENDAR: &str = "src/calendar.rs";
const DAYS: &str = "src/puzzles/mod.rs";

/// What to say if `folder` is our checkout, but holds other code than this command was built from.
pub fn difference(folder: &Path) -> Option<Notice> {
    let is_same = |&(file, built): &(&str, u64)| fingerprint(&folder.join(file)) == built;
    if !exists(&folder.join(CALENDAR)) || SOURCES.iter().all(is_same) {
        return None;
    }
    let built_in: Vec<Registration> =
        built_in_solvers().iter().map(Registration::identity).collect();
    let on_disk = Library::read(&folder.join("src/lib.rs")).solvers;
    let attribute = |Registration { day, part, name, .. }: &Registration| {
        let name = name.as_ref().map(|name| format!(", {name}")).unwrap_or_default();
        format!("#[aoc(day{day}, part{part}{name})]")
    };
    let lacking = on_disk.iter().filter(|solver| !built_in.contains(&solver.identity()));
    Some(Notice::CheckoutHasChanged { lacking: lacking.map(attribute).collect() })
}

/// Adds a puzzle's file, its `mod` line, its row in the calendar and an example. Returns the puzzle, and
/// the files written.
pub fn add_puzzle(folder: &Path, date: Date) -> Result<(Puzzle, Vec<PathBuf>)> {
    let origin = Origin::Advent { year: date.year, day: date.day };
    if let Some(row) = harness::days().find(|row| row.origin == origin) {
        return Ok((day(row, Host::BuiltIn, &[]).puzzle, Vec::new()));
    }
    ensure!(
        difference(folder).is_none(),
        "the code has changed meanwhile\nhelp: type the command again"
    );
    let is_free = |number: &u8| {
        harness::days().all(|row| row.day != *number)
            && !exists(&folder.join("input").join(Row::plain(*number, origin).link()))
    };
    let number = [date.day].into_iter().chain(1..=25).find(is_free).context(
        "all 25 days that `cargo aoc` allows are taken\n\
         help: `automata new YEAR DAY` makes a crate for one year",
    )?;
    let row = Row { day: number, name: date_name(date.year, date.day).leak(), origin };
    let puzzle = day(row, Host::BuiltIn, &[]).puzzle;

    let module = format!("year{}_day{}", date.year, date.day);
    let file = folder.join(DAYS).with_file_name(format!("{module}.rs"));
    ensure!(!exists(&file), "{} is there already, so nothing is changed", shown(&file));
    let days = scaffold::read(&folder.join(DAYS))?;
    let mod_line = with_line_ends_of(&days, &format!("\nmod {module};\n"));
    let calendar = with_row(&scaffold::read(&folder.join(CALENDAR))?, &row)?;
    let mut changes = vec![
        Change { path: file, text: scaffold::stubs_for(&puzzle)? },
        Change { path: folder.join(DAYS), text: format!("{}{mod_line}", days.trim_end()) },
        Change { path: folder.join(CALENDAR), text: calendar },
    ];
    changes.extend(scaffold::example_change(folder, &puzzle)?);
    Ok((puzzle, scaffold::apply(changes)?))
}

fn with_row(calendar: &str, Row { day, name, origin }: &Row) -> Result<String> {
    let start = calendar.find("pub const CALENDAR");
    let end = start.and_then(|start| Some(start + calendar[start..].find("\n];")? + 1));
    let end = end.with_context(|| format!("{CALENDAR} has no list that we could add a row to"))?;
    let line = format!("    Row {{ day: {day}, name: {name:?}, origin: Origin::{origin:?} }},\n");
    Ok([&calendar[..end], &with_line_ends_of(calendar, &line), &calendar[end..]].concat())
}
