//! Where a player has got to: the current day, and its open part.

use advent_automata::Options;
use anyhow::{Context, Result};

use super::choice::required_day;
use crate::{
    model::{Date, Objection, Puzzle, Record},
    project::{Project, inputs::Loaded},
    system::{clock::now, token::Token},
};

/// Returns the puzzle that is named, or else the current one. The name may be left out only in a player's
/// crate. The current puzzle is today's while the event is on, and otherwise the crate's highest day.
pub fn named_or_current(project: &Project, name: Option<&str>, needed_by: &str) -> Result<Puzzle> {
    let days = project.days();
    let (None, Some(player_crate), Some(year)) = (name, &project.player_crate, project.year())
    else {
        return Ok(required_day(&days, name, needed_by)?.puzzle);
    };
    let today = Date::of_time(year, now()).map(|date| date.day);
    let day = today.or(player_crate.highest_day());
    let day = day.context("the crate has no day yet\nhelp: `cargo automata new` starts one")?;
    Ok(days[usize::from(day) - 1].puzzle)
}

/// Returns the first part that the site has not accepted for the saved input. An answer that the user has
/// recorded must not keep one from being sent, so it counts only without a token, when nothing can be sent.
pub fn open_part(project: &Project, puzzle: &Puzzle) -> Option<u8> {
    let records = records(project, puzzle);
    let can_send = Token::find().is_ok();
    let is_open = |&part: &u8| {
        let record = &records[usize::from(part) - 1];
        if can_send { record.sites_answer().is_none() } else { record.accepted.is_none() }
    };
    parts_to_send(puzzle).iter().copied().find(is_open)
}

/// Returns the parts for which the site takes an answer. The last day takes only one, even if the crate has
/// a solver for a second.
pub fn parts_to_send(puzzle: &Puzzle) -> &'static [u8] {
    if puzzle.date().is_ok_and(Date::is_last) { &[1] } else { puzzle.parts }
}

/// Returns the reasons to doubt an answer that need no solver to be run: its text looks odd, or it repeats
/// the answer to part 1.
pub fn objections_to(answer: &str, project: &Project, puzzle: &Puzzle, part: u8) -> Vec<Objection> {
    let answers_part_1 = || {
        let [first_part, _] = records(project, puzzle);
        first_part.sites_answer() == Some(answer)
    };
    let is_repeated = part == 2 && answers_part_1();
    let repeated = is_repeated.then(|| Objection::SameAsPart1(answer.into()));
    Objection::about_answer(answer).into_iter().chain(repeated).collect()
}

/// Whether the site itself has accepted part 1, and so shows part 2.
pub fn has_first_star(project: &Project, puzzle: &Puzzle) -> bool {
    let [first_part, _] = records(project, puzzle);
    first_part.sites_answer().is_some()
}

/// Returns what `answers.toml` records for each part on the saved input. The records are empty if the input
/// or the answers cannot be read. The code that needs those files reports the error.
fn records(project: &Project, puzzle: &Puzzle) -> [Record; 2] {
    match (Loaded::saved(project, puzzle, &Options::new()), project.store().load()) {
        (Ok(Ok(loaded)), Ok(answers)) => {
            let digest = puzzle.digest(&loaded.input);
            [1, 2].map(|part| answers.record(&puzzle.key(part, &digest)))
        }
        _ => Default::default(),
    }
}
