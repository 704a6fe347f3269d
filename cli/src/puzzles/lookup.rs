//! From any puzzle to what we know of it, which for most days is nothing.

use advent_automata::Grid;
use harness::input;
use itertools::Itertools;

use super::{
    cubes::CUBES,
    descriptor::Descriptor,
    grids::{grid_of, rows_of, still_lifes},
    lights::LIGHTS,
    mistakes::Catalogue,
    nebula::NEBULA,
};
use crate::model::{Automaton, Input, NamedMistake, Puzzle};

/// In bytes. No program of a player's would get through a larger input.
const LARGEST_SOLVED: usize = 1 << 20;

pub fn describe(puzzle: &Puzzle) -> Option<&'static Descriptor> {
    Some(match puzzle.automaton()? {
        Automaton::Nebula => &NEBULA,
        Automaton::Cubes => &CUBES,
        Automaton::Lights => &LIGHTS,
    })
}

/// Identifies an input in `answers.toml`, whatever form its file has.
pub fn digest(puzzle: &Puzzle, input: &Input) -> String {
    input::digest(puzzle.form(), input.rows())
}

/// The answer to each part, as far as we can find it at once.
pub fn right_answers(puzzle: &Puzzle, input: &Input) -> [Option<String>; 2] {
    answers_to(puzzle, input.rows())
}

pub fn live_cells(puzzle: &Puzzle, input: &Input) -> Option<u64> {
    Some(input.rows().matches(describe(puzzle)?.shape.form.live).count() as u64)
}

fn answers_to(puzzle: &Puzzle, rows: &str) -> [Option<String>; 2] {
    match (describe(puzzle), rows.len() <= LARGEST_SOLVED) {
        (Some(descriptor), true) => {
            let grid: Option<Grid> = rows.parse().ok();
            [1, 2].map(|part| (descriptor.solve)(grid.as_ref()?, part))
        }
        _ => [None, None],
    }
}

/// Inputs for which a program that reads its input should not say what it says for `rows`.
/// For any day but ours, we know only the empty one.
pub fn unlike_rows(puzzle: &Puzzle, rows: &str) -> Vec<String> {
    let Some(descriptor) = describe(puzzle) else {
        return if rows.is_empty() { Vec::new() } else { vec![String::new()] };
    };
    let answers = answers_to(puzzle, rows);
    let has_other_answers = |other: &String| {
        let mut pairs = answers.iter().zip(answers_to(puzzle, other));
        pairs.all(|(answer, other)| answer.is_none() || *answer != other)
    };
    let grid = grid_of(rows);
    let random = (1..=20).map(|number| descriptor.rows_like(rows, number)).find(has_other_answers);
    let still = rows_of(descriptor.shape.form, &still_lifes(grid.height(), grid.width()));
    let is_a_scan = descriptor.steps.is_none();
    random.into_iter().chain((!is_a_scan && still != rows).then_some(still)).collect()
}

/// The mistakes that can be made on an input. One that is larger than the puzzle's has none, since
/// their solvers are plain.
pub fn catalogue(puzzle: &Puzzle, part: u8, input: &Input) -> Option<Catalogue> {
    let descriptor = describe(puzzle)?;
    let usual_steps = descriptor.steps?;
    let steps = input.variation.steps.unwrap_or(usual_steps);
    let mut catalogue = descriptor.mistakes?(part, steps.min(usual_steps));
    let side = input.rows().lines().count().max(input.rows().find('\n')?);
    if steps > usual_steps || descriptor.shape.form.side.is_some_and(|usual| side > usual) {
        catalogue.mistakes.clear();
    }
    Some(catalogue)
}

/// The common mistakes that would give `answer`, or `None` if the puzzle has no list of them.
pub fn mistakes_giving(
    answer: &str,
    puzzle: &Puzzle,
    part: u8,
    input: &Input,
) -> Option<Vec<NamedMistake>> {
    let mut mistakes = catalogue(puzzle, part, input)?.mistakes;
    let start = grid_of(input.rows());
    mistakes.retain(|mistake| mistake.is_common && mistake.answer(&start).to_string() == answer);
    Some(mistakes.into_iter().flat_map(|mistake| mistake.words).dedup().collect())
}
