//! What the runner knows about our three puzzles, and about no other day.

use fastrand::Rng;

use super::{Remark, Settings};
use crate::{Grid, ParseError};

pub struct Extras {
    /// The day in the puzzle's `#[aoc]` attributes.
    pub day: u8,
    pub engine: Engine,
    /// An input of our own making, as clean rows. It stands in until the user saves theirs.
    pub sample: &'static str,
    /// The symbol for a live cell in the puzzle's own inputs.
    pub live: char,
    pub sides: Sides,
    /// The steps that the puzzle asks for, if it has steps.
    pub steps: Option<u64>,
    pub examples: &'static [Example],
    /// Makes an input such as the site would set.
    pub random: fn(&mut Rng) -> Grid,
    /// Whether a grid of the right size keeps the promises that the puzzle makes of its inputs.
    pub is_fair: fn(&Grid) -> bool,
}

/// Which engine draws the puzzle, with what each part means to it.
#[derive(Clone, Copy)]
pub enum Engine {
    Nebula,
    Cubes { dims: [u64; 2] },
    Lights { corners: [crate::lights::Corners; 2] },
}

/// The size of the puzzle's real inputs.
#[derive(Clone, Copy)]
pub enum Sides {
    Square(usize),
    /// It varies, but no side is shorter than this.
    AtLeast(usize),
}

/// A worked example from the puzzle's text. Its answer only ever judges a computed one.
pub struct Example {
    /// The first form is the one that `--example` runs.
    pub forms: &'static [&'static str],
    pub part: u8,
    /// The steps, where they are not the puzzle's.
    pub steps: Option<u64>,
    pub answer: &'static str,
}

impl Extras {
    /// Reads a generator's text, with the remark that its answers should carry.
    #[inline]
    pub fn read(&self, text: &str, settings: &Settings) -> Result<(Grid, Remark), ParseError> {
        let reading = Grid::read(text.as_bytes(), &settings.options)?;
        let remark = if settings.prints_notes {
            Remark::None
        } else if text == self.sample.trim_end() || self.is_sample(&reading.grid) {
            Remark::Sample { day: self.day }
        } else {
            match (reading.note(), self.odd_size(&reading.grid)) {
                (None, None) => Remark::None,
                (Some(note), None) => Remark::Notes(note.into()),
                (None, Some(size)) => Remark::Notes(format!("the grid is {size}").into()),
                (Some(note), Some(size)) => {
                    Remark::Notes(format!("{note}; the grid is {size}").into())
                }
            }
        };
        Ok((reading.grid, remark))
    }

    /// This needs no second parse, and for any other grid it ends within a few cells.
    pub fn is_sample(&self, grid: &Grid) -> bool {
        let mut rows = self.sample.lines();
        let is_row = |y: usize, row: &str| {
            row.len() == grid.width()
                && row.bytes().enumerate().all(|(x, cell)| grid.get(y, x) == (cell != b'.'))
        };
        (0..grid.height()).all(|y| rows.next().is_some_and(|row| is_row(y, row)))
            && rows.next().is_none()
    }

    /// Describes the size of a grid, if no real input has that size.
    pub fn odd_size(&self, grid: &Grid) -> Option<String> {
        let (height, width) = (grid.height(), grid.width());
        match self.sides {
            Sides::Square(side) if (height, width) != (side, side) => Some(format!(
                "{height}×{width} (rows × columns), but the puzzle's real inputs are {side}×{side}"
            )),
            _ => None,
        }
    }

    /// The published answer, if this is the grid and the question of a worked example.
    pub fn published(&self, grid: &Grid, part: u8, steps: Option<u64>) -> Option<&'static str> {
        let is_asked = |example: &&Example| {
            (example.part, example.steps.or(self.steps)) == (part, steps.or(self.steps))
                && example.forms.iter().any(|form| form.parse().as_ref() == Ok(grid))
        };
        self.examples.iter().find(is_asked).map(|example| example.answer)
    }
}
