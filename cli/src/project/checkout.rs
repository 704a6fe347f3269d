//! Our own checkout, as a place to go on with puzzles.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use days::{CALENDAR_FILE, Library, Registration};
use harness::{Origin, Row, date_name};
use itertools::Itertools;

use super::{
    days::{built_in_days, built_in_solvers, day},
    player_crate::{PlayerCrate, manifest_in, module_in_checkout},
    scaffold::{self, Change, with_line_ends_of},
};
use crate::{
    model::{Date, Day, Host, Notice, Puzzle},
    system::paths::{exists, shown},
};

const DAYS: &str = "src/puzzles/mod.rs";

/// Refuses a checkout of another version, whose worker may not build or may not understand us.
pub fn ensure_same_version(folder: &Path) -> Result<()> {
    let ours = env!("CARGO_PKG_VERSION");
    let manifest = manifest_in(folder)?;
    let version = || manifest.get("workspace")?.get("package")?.get("version")?.as_str();
    let theirs = version().unwrap_or(ours);
    ensure!(
        theirs == ours,
        "this command has version {ours} and the checkout {theirs}, so install it again with \
         `cargo install --path cli --locked`"
    );
    Ok(())
}

/// Returns a warning if `folder` is our checkout and has solvers of the user's, which plain `automata` does
/// not build.
pub fn warning_about_own_solvers(folder: &Path) -> Option<Notice> {
    if !exists(&folder.join(CALENDAR_FILE)) {
        return None;
    }
    let built_in: Vec<Registration> =
        built_in_solvers().iter().map(Registration::identity).collect();
    let on_disk = Library::read(&folder.join("src/lib.rs")).solvers;
    let attribute = |Registration { day, part, name, .. }: &Registration| {
        let name = name.as_ref().map(|name| format!(", {name}")).unwrap_or_default();
        format!("#[aoc(day{day}, part{part}{name})]")
    };
    let mut lacking =
        on_disk.iter().filter(|solver| !built_in.contains(&solver.identity())).peekable();
    let has_a_users = |day: &Day| day.solvers.iter().any(|solver| !solver.is_ours());
    let cause = if lacking.peek().is_some() {
        format!("this `automata` was built without {}", lacking.map(attribute).format(" and "))
    } else if built_in_days().iter().any(has_a_users) {
        "this `automata` has your solvers as they were when it was installed".into()
    } else {
        return None;
    };
    Some(Notice::Warning(format!(
        "{cause}\nhelp: type `cargo automata` to run the code that is on disk"
    )))
}

/// Adds a puzzle's file, its `mod` line, its row in the calendar and an example. Returns the puzzle, and
/// the files written.
pub fn add_puzzle(checkout: &PlayerCrate, date: Date) -> Result<(Puzzle, Vec<PathBuf>)> {
    let folder = &checkout.folder;
    let origin = Origin::Advent { year: date.year, day: date.day };
    let puzzles: Vec<Puzzle> = checkout.days().iter().map(|day| day.puzzle).collect();
    if let Some(puzzle) = puzzles.iter().find(|puzzle| puzzle.calendar.origin == origin) {
        return Ok((*puzzle, Vec::new()));
    }
    let is_free = |number: &u8| {
        puzzles.iter().all(|puzzle| puzzle.calendar.day != *number)
            && !exists(&folder.join("input").join(Row::plain(*number, origin).link()))
    };
    let number = [date.day].into_iter().chain(1..=25).find(is_free).context(
        "all 25 days that `cargo aoc` allows are taken\n\
         help: `automata new YEAR DAY` makes a crate for one year",
    )?;
    let row = Row { day: number, name: date_name(date.year, date.day).leak(), origin };
    let puzzle = day(row, Host::Checkout, &[]).puzzle;

    let module = module_in_checkout(&puzzle);
    let file = folder.join(DAYS).with_file_name(format!("{module}.rs"));
    ensure!(!exists(&file), "{} is there already, so nothing is changed", shown(&file));
    let days = scaffold::read(&folder.join(DAYS))?;
    let mod_line = with_line_ends_of(&days, &format!("\nmod {module};\n"));
    let calendar = with_row(&scaffold::read(&folder.join(CALENDAR_FILE))?, &row)?;
    let mut changes = vec![
        Change { path: file, text: scaffold::stubs_for(&puzzle)? },
        Change { path: folder.join(DAYS), text: format!("{}{mod_line}", days.trim_end()) },
        Change { path: folder.join(CALENDAR_FILE), text: calendar },
    ];
    changes.extend(scaffold::example_change(folder, &puzzle)?);
    Ok((puzzle, scaffold::apply(changes)?))
}

fn with_row(calendar: &str, Row { day, name, origin }: &Row) -> Result<String> {
    let start = calendar.find("pub const CALENDAR");
    let end = start.and_then(|start| Some(start + calendar[start..].find("\n];")? + 1));
    let end =
        end.with_context(|| format!("{CALENDAR_FILE} has no list that we could add a row to"))?;
    let line = format!("    Row {{ day: {day}, name: {name:?}, origin: Origin::{origin:?} }},\n");
    Ok([&calendar[..end], &with_line_ends_of(calendar, &line), &calendar[end..]].concat())
}
