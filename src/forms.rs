//! What the real inputs of our three puzzles look like, and their worked examples.

use std::sync::Once;

use crate::{
    Grid, Options, ParseError, Reading,
    calendar::{CALENDAR, Origin, Row},
    settings::Settings,
};

pub struct Form {
    /// The day in the puzzle's `#[aoc]` attributes.
    pub day: u8,
    /// An input of our own making, as clean rows. It stands in until the user saves theirs.
    pub sample: &'static str,
    /// The symbol for a live cell.
    pub live: char,
    /// The side of every real input, if they are squares of one size.
    pub side: Option<usize>,
    pub examples: &'static [WorkedExample],
}

/// An example from the puzzle's text. Its answer only ever judges a computed one.
pub struct WorkedExample {
    /// Clean rows, in each way that the text draws them. `--example` runs the first.
    pub drawings: &'static [&'static str],
    pub part: u8,
    /// It is set if they are not the puzzle's.
    pub steps: Option<u64>,
    pub answer: &'static str,
}

const GLIDER: &str = ".#.\n..#\n###\n";
const SMALL_YARD: &str = ".#.#.#\n...##.\n#....#\n..#...\n#.#..#\n####..\n";
const WITH_CORNERS_ON: &str = "##.#.#\n...##.\n#....#\n..#...\n#.#..#\n####.#\n";

const fn example(
    drawings: &'static [&'static str],
    part: u8,
    answer: &'static str,
) -> WorkedExample {
    WorkedExample { drawings, part, steps: None, answer }
}

pub static SCAN: Form = Form {
    day: 5,
    sample: include_str!("../input/foobar/nebula.sample.txt"),
    live: 'O',
    side: None,
    examples: &[
        example(&["O.O\n.O.\nO.O\n"], 1, "4"),
        example(&["O.O..OOO\nO.O...O.\nOOO...O.\nO.O...O.\nO.O..OOO\n"], 1, "254"),
        example(&["OO.O.O.OO.\nOO....OOO.\nOO.......O\n.O....OO..\n"], 1, "11567"),
    ],
};

pub static START: Form = Form {
    day: 17,
    sample: include_str!("../input/2020/day17.sample.txt"),
    live: '#',
    side: Some(8),
    examples: &[example(&[GLIDER], 1, "112"), example(&[GLIDER], 2, "848")],
};

pub static YARD: Form = Form {
    day: 18,
    sample: include_str!("../input/2015/day18.sample.txt"),
    live: '#',
    side: Some(100),
    examples: &[
        WorkedExample { steps: Some(4), ..example(&[SMALL_YARD], 1, "4") },
        WorkedExample { steps: Some(5), ..example(&[SMALL_YARD, WITH_CORNERS_ON], 2, "17") },
    ],
};

impl Form {
    /// It is `None` for any puzzle but our three.
    pub fn of(row: &Row) -> Option<&'static Self> {
        match row.origin {
            Origin::Advent { year: 2020, day: 17 } => Some(&START),
            Origin::Advent { year: 2015, day: 18 } => Some(&YARD),
            // Foobar has no dates, so there the name counts.
            Origin::Foobar if row.name == "nebula" => Some(&SCAN),
            _ => None,
        }
    }

    /// The published answer, if this is the input and the question of a worked example.
    pub fn published(&self, rows: &str, part: u8, steps: Option<u64>) -> Option<&'static str> {
        let is_asked = |example: &&WorkedExample| {
            example.part == part && example.steps == steps && example.drawings.contains(&rows)
        };
        self.examples.iter().find(is_asked).map(|example| example.answer)
    }

    /// Reads a generator's text. `cargo aoc` prints only answers, so there the first call also
    /// prints what the user should know about the input.
    // Each generator would otherwise get a copy, to be optimised again after an edit to its file.
    #[inline(never)]
    pub fn read(&self, text: &str, options: &Options) -> Result<Grid, ParseError> {
        static NOTED: Once = Once::new();
        let reading = Grid::read(text.as_bytes(), options)?;
        if !Settings::are_offered() {
            NOTED.call_once(|| self.notes(&reading).for_each(|note| eprintln!("note: {note}")));
        }
        Ok(reading.grid)
    }

    #[cold]
    fn notes(&self, reading: &Reading) -> impl Iterator<Item = String> {
        let is_sample = self.sample.parse().as_ref() == Ok(&reading.grid);
        let row = CALENDAR.iter().find(|row| is_sample && row.day == self.day);
        let sample = row.map(|row| format!("this is a sample until you save input/{}", row.file()));
        let grid = &reading.grid;
        let size =
            self.odd_size((grid.height(), grid.width())).map(|size| format!("the grid is {size}"));
        [sample, reading.note(), size].into_iter().flatten()
    }

    /// Describes the size of a grid, if no real input has that size.
    pub fn odd_size(&self, (height, width): (usize, usize)) -> Option<String> {
        let side = self.side.filter(|&side| (height, width) != (side, side))?;
        Some(format!(
            "{height}×{width} (rows × columns), but the puzzle's real inputs are {side}×{side}"
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_notes_for_cargo_aoc() {
        let notes = |form: &Form, text: &str| {
            let reading = Grid::read(text.as_bytes(), &Options::new()).unwrap();
            form.notes(&reading).collect::<Vec<_>>().join("; ")
        };
        let digits = START.sample.replace('#', "1,").replace('.', "0,").replace('\n', "\r\n");
        for text in [START.sample, &digits] {
            assert_eq!(notes(&START, text), "this is a sample until you save input/2020/day17.txt");
        }
        assert!(notes(&START, &START.sample[..27]).starts_with("the grid is 3×8 (rows × columns)"));
        assert_eq!(notes(&START, &Grid::blank(8, 8).to_string()), "");
        assert_eq!(notes(&SCAN, "My scan:\nO"), "skipped line 1");
    }
}
