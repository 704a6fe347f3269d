//! The mistakes that players make, each as a solver that has it.
//!
//! Each puzzle has one plain solver, whose parameters span the mistakes, and a list. An entry of the list
//! is a name, two sentences, and a change to the parameters of the right solver.

mod catalogue;
mod cubes;
mod life;
mod lights;

use itertools::Itertools;

pub use self::catalogue::{Catalogue, Mistake};
use super::inputs::grids::grid_of;
use crate::model::{Automaton, Input, Puzzle};

/// A mistake in the words that the user sees.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedMistake {
    pub name: &'static str,
    /// What is wrong, and how to mend it, each as a sentence.
    pub fault: String,
    pub cure: String,
    /// The faults of other mistakes that no input has told from this one.
    pub twins: Vec<String>,
}

impl Automaton {
    /// Lists the mistakes that can be made in a part with this many steps. The nebula has no such list.
    pub fn mistakes(self, part: u8, steps: u64) -> Option<Catalogue> {
        match self {
            Self::Nebula => None,
            Self::Cubes => Some(cubes::catalogue(part, steps)),
            Self::Lights => Some(lights::catalogue(part, steps)),
        }
    }
}

/// Lists the mistakes that can be made on an input. The list is empty if the input is larger or the steps are
/// more than the puzzle's, since the mistakes' solvers are plain and would take too long.
pub fn catalogue(puzzle: &Puzzle, part: u8, input: &Input) -> Option<Catalogue> {
    let automaton = puzzle.automaton()?;
    let usual_steps = automaton.steps()?;
    let steps = input.variation.steps.unwrap_or(usual_steps);
    let mut catalogue = automaton.mistakes(part, steps.min(usual_steps))?;
    let side = input.rows().lines().count().max(input.rows().find('\n')?);
    if steps > usual_steps || automaton.spec().side.is_some_and(|usual| side > usual) {
        catalogue.mistakes.clear();
    }
    Some(catalogue)
}

/// Returns the common mistakes that would give `answer`, or `None` if the puzzle has no list of them.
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
