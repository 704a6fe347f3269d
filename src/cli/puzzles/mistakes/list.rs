//! The mistakes, and their words.

use itertools::Itertools;

use crate::model::{Input, NamedMistake};

#[derive(Clone, Copy, PartialEq)]
pub enum Mistake {
    CornersLate,
    CornersNotLast,
    CornersOnce,
    Wraps,
    NegativeIndex,
    /// Stuck corners are either passed over in the step, or lit again after it.
    InPlace {
        passes_over_corners: bool,
    },
    NoGrowth,
    SmallBox {
        margin: i8,
    },
    CountsItself,
    OneStepShort,
    OneStepLong,
    OtherPart,
}

pub struct Mistakes {
    pub(super) all: &'static [Mistake],
    /// It gives `None` for an input that is too large, or a part that the mistake cannot affect.
    pub(super) solve: fn(Mistake, &Input, u8) -> Option<usize>,
}

impl Mistakes {
    pub fn would_give(&self, mistake: Mistake, input: &Input, part: u8) -> Option<String> {
        (self.solve)(mistake, input, part).map(|answer| answer.to_string())
    }

    pub fn matching(&self, input: &Input, part: u8, answer: &str) -> Vec<Mistake> {
        let matches =
            |&mistake: &Mistake| self.would_give(mistake, input, part).as_deref() == Some(answer);
        self.all.iter().copied().filter(matches).collect()
    }
}

pub fn named(mistakes: &[Mistake]) -> Vec<NamedMistake> {
    let named = |[name, fault, cure]: [&'static str; 3]| NamedMistake {
        name,
        fault: fault.into(),
        cure: cure.into(),
    };
    mistakes.iter().map(|mistake| mistake.words()).dedup().map(named).collect()
}

impl Mistake {
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::CornersLate => [
                "corners-late",
                "The corners are lit after each step, but not before the first.",
                "Light them once before the first step too.",
            ],
            Self::CornersNotLast => [
                "corners-not-last",
                "The corners are lit before each step, but not after the last.",
                "Light them once more before you count.",
            ],
            Self::CornersOnce => [
                "corners-once",
                "The corners are lit only at the start.",
                "Light them again after every step.",
            ],
            Self::Wraps => [
                "wraps",
                "The yard wraps around at all four edges.",
                "Count a neighbour beyond an edge as off.",
            ],
            Self::NegativeIndex => [
                "negative-index",
                "Index -1 reaches the last row or column, as it does in Python.",
                "Check that an index is at least 0, and not only that it is not too large.",
            ],
            Self::InPlace { .. } => [
                "in-place",
                "The grid is changed while it is still being read.",
                "Write each step into a new grid, and copy every row if you copy the old one.",
            ],
            Self::NoGrowth => [
                "no-growth",
                "x and y stay within the input.",
                "Let the space grow by one cube on every side in each cycle.",
            ],
            Self::SmallBox { .. } => [
                "small-box",
                "The active cubes reach the walls of a box that is too small.",
                "Leave a margin of at least 6 cubes on both sides of every axis.",
            ],
            Self::CountsItself => [
                "counts-itself",
                "A cell counts as its own neighbour.",
                "Leave out the offset that is 0 on every axis.",
            ],
            Self::OneStepShort => [
                "one-step-short",
                "There is one step too few.",
                "Check the bounds of the loop, and count after the last step.",
            ],
            Self::OneStepLong => [
                "one-step-long",
                "There is one step too many.",
                "Check the bounds of the loop. The start is no step.",
            ],
            Self::OtherPart => [
                "other-part",
                "It is the answer to the other part.",
                "Check which part you ran, and which answer you copied.",
            ],
        }
    }

    /// The part that is really solved, and the steps that are really taken.
    pub(super) fn task(self, part: u8, steps: u64) -> (u8, u64) {
        match self {
            Self::OtherPart => (3 - part, steps),
            Self::OneStepShort => (part, steps.saturating_sub(1)),
            Self::OneStepLong => (part, steps + 1),
            _ => (part, steps),
        }
    }
}

/// The rule of both puzzles. `around` counts the cell itself too.
pub(super) fn lives_on(mistake: Mistake, is_alive: bool, around: u8) -> bool {
    let neighbours = around - u8::from(is_alive && mistake != Mistake::CountsItself);
    neighbours == 3 || (neighbours == 2 && is_alive)
}
