//! What the real inputs of a puzzle look like, and its worked examples.

use std::sync::Once;

use engines::{Grid, Options, ParseError, Reading};

use crate::{Origin, Row, Settings};

pub struct InputSpec {
    pub name: &'static str,
    pub origin: Origin,
    /// An input of our own making, as clean rows. It stands in until the user saves theirs.
    pub sample: &'static str,
    /// The symbol for a live cell.
    pub live: char,
    /// The side of every real input, if they are squares of one size.
    pub side: Option<usize>,
    pub examples: &'static [WorkedExample],
}

/// An example from the puzzle's text. Its answer is used only to judge a computed one.
pub struct WorkedExample {
    /// The example's grid as clean rows, in each way that the puzzle's text draws it. `--example` runs the
    /// first.
    pub drawings: &'static [&'static str],
    pub part: u8,
    /// The example's steps, if they are not the puzzle's.
    pub steps: Option<u64>,
    pub answer: &'static str,
}

impl WorkedExample {
    pub const fn new(drawings: &'static [&'static str], part: u8, answer: &'static str) -> Self {
        Self { drawings, part, steps: None, answer }
    }
}

impl InputSpec {
    /// Whether `row` is this puzzle. Foobar has no dates, so there the name counts.
    pub fn is_of(&self, row: &Row) -> bool {
        row.origin == self.origin && (self.origin != Origin::Foobar || row.name == self.name)
    }

    /// Returns the published answer, if this is the input and the question of a worked example.
    pub fn published(&self, rows: &str, part: u8, steps: Option<u64>) -> Option<&'static str> {
        let is_asked = |example: &&WorkedExample| {
            example.part == part && example.steps == steps && example.drawings.contains(&rows)
        };
        self.examples.iter().find(is_asked).map(|example| example.answer)
    }

    /// Reads a generator's text. `cargo aoc` prints only answers, so there the first call also
    /// prints what the user should know about the input.
    // `cargo aoc` times a first call, in which each page of code that is touched costs more than the parse.
    #[inline]
    pub fn read(&self, text: &str, options: &Options) -> Result<Grid, ParseError> {
        let reading = Grid::read(text.as_bytes(), options)?;
        if !Settings::are_installed() && self.may_need_a_note(&reading) {
            self.print_notes_once(&reading);
        }
        Ok(reading.grid)
    }

    /// Whether the input may be out of the ordinary, by a quick test. The test looks at only one row to
    /// rule out the sample, since a real input differs from that within its first few cells.
    #[inline]
    fn may_need_a_note(&self, reading: &Reading) -> bool {
        let grid = &reading.grid;
        let mut first_row = self.sample.bytes().take_while(|&cell| cell != b'\n').enumerate();
        !reading.skipped_lines.is_empty()
            || reading.skipped_code.is_some()
            || self.side.is_some_and(|side| (grid.height(), grid.width()) != (side, side))
            || first_row.all(|(x, cell)| grid.get(0, x) == (cell != b'.'))
    }

    #[cold]
    fn print_notes_once(&self, reading: &Reading) {
        static NOTED: Once = Once::new();
        NOTED.call_once(|| {
            for note in self.notes(reading) {
                // Standard error has no buffer, so a line in pieces would take a system call for each.
                let line = format!("note: {note}\n");
                eprint!("{line}");
            }
        });
    }

    fn notes(&self, reading: &Reading) -> impl Iterator<Item = String> {
        let is_sample = self.sample.parse().as_ref() == Ok(&reading.grid);
        let file = Row { day: 0, name: self.name, origin: self.origin }.file();
        let sample = is_sample.then(|| format!("this is a sample until you save input/{file}"));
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

    const SPEC: InputSpec = InputSpec {
        name: "cubes",
        origin: Origin::Advent { year: 2020, day: 17 },
        sample: "#.\n.#\n",
        live: '#',
        side: Some(2),
        examples: &[],
    };

    #[test]
    fn the_notes_for_cargo_aoc() {
        let notes = |text: &str| {
            let reading = Grid::read(text.as_bytes(), &Options::new()).unwrap();
            let notes = SPEC.notes(&reading).collect::<Vec<_>>().join("; ");
            assert!(notes.is_empty() || SPEC.may_need_a_note(&reading));
            notes
        };
        for text in [SPEC.sample, "#.\r\n.#", "1,0\r\n0,1"] {
            assert_eq!(notes(text), "this is a sample until you save input/2020/day17.txt");
        }
        assert!(notes("#.\n").starts_with("the grid is 1×2 (rows × columns)"));
        assert_eq!(notes("#.\n..\n"), "");
        assert_eq!(notes("Mine:\n##\n.#"), "skipped line 1");
    }
}
