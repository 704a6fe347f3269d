//! From any puzzle to what we know of it, which for most days is nothing.

use super::{cubes::CUBES, descriptor::Descriptor, lights::LIGHTS, nebula::NEBULA};
use crate::{
    model::{Automaton, Input, NamedMistake, Puzzle},
    system::sha256,
};

pub fn describe(puzzle: &Puzzle) -> Option<&'static Descriptor> {
    Some(match puzzle.automaton()? {
        Automaton::Nebula => &NEBULA,
        Automaton::Cubes => &CUBES,
        Automaton::Lights => &LIGHTS,
    })
}

/// Identifies an input in `answers.toml`, whatever form its file has.
pub fn digest(puzzle: &Puzzle, input: &Input) -> String {
    match describe(puzzle).map(|descriptor| descriptor.shape.form.live) {
        None | Some('#') => sha256(input.rows()),
        Some(live) => sha256(&input.rows().replace(live, "#")),
    }
}

pub fn empty_rows(puzzle: &Puzzle, rows: &str) -> String {
    describe(puzzle).map(|descriptor| descriptor.shape.empty_rows(rows)).unwrap_or_default()
}

/// The known mistakes that would give `answer`, or `None` if the puzzle has no list of them.
pub fn mistakes_giving(
    answer: &str,
    puzzle: &Puzzle,
    part: u8,
    input: &Input,
) -> Option<Vec<NamedMistake>> {
    let known = describe(puzzle)?.mistakes?;
    Some(super::mistakes::named(&known.matching(input, part, answer)))
}
