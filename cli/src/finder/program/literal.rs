//! The grid in a program's source, or in any other file that holds more than plain rows.
//!
//! We know no language, so we look only at the cells. A *row* is three or more cells with the same
//! separator between them, and a *literal* is rows of one length that follow each other. The program's
//! input is its largest literal, since the others are examples or lists of offsets. Writing other
//! cells into the same places gives the program another input, and changes nothing else in it.

use std::ops::Range;

use advent_automata::Grid;
use anyhow::{Result, bail};
use itertools::Itertools;

/// How a dead cell and a live one are written.
type Spelling = [&'static str; 2];

const SPELLINGS: [Spelling; 6] =
    [[".", "#"], [".", "O"], ["0", "1"], ["0.0", "1.0"], ["False", "True"], ["false", "true"]];
const SHORTEST_SIDE: usize = 3;

/// A file with a grid in it.
pub struct Template {
    file: Vec<u8>,
    pub grid: Grid,
    /// The places where the grid is written. There may be several, such as one for each part of the puzzle.
    literals: Vec<Literal>,
}

struct Literal {
    spelling: Spelling,
    rows: Vec<Vec<Cell>>,
}

struct Cell {
    span: Range<usize>,
    is_alive: bool,
}

impl Template {
    /// Finds the file's grid, if it has one. Two different grids of the largest size are an error.
    pub fn find(file: &[u8], must_be_square: bool) -> Result<Option<Self>> {
        let all = SPELLINGS.into_iter().flat_map(|spelling| literals_in(file, spelling));
        let all =
            all.flat_map(|literal| if must_be_square { literal.copies() } else { vec![literal] });
        let with_grids = all.filter_map(|literal| Some((literal.grid()?, literal)));
        let largest = with_grids
            .filter(|(grid, _)| !must_be_square || grid.height() == grid.width())
            .max_set_by_key(|(grid, _)| grid.height() * grid.width());
        let Some((grid, first)) = largest.first() else { return Ok(None) };
        if let Some((_, second)) = largest.iter().find(|(other, _)| other != grid) {
            bail!(
                "it has one grid at line {} and another at line {}\n\
                 help: keep only the one that the program uses",
                first.line_in(file),
                second.line_in(file)
            );
        }
        let grid = grid.clone();
        let literals = largest.into_iter().map(|(_, literal)| literal);
        let literals = literals.sorted_by_key(Literal::start).collect();
        Ok(Some(Self { file: file.into(), grid, literals }))
    }

    /// Returns the file with `grid` in the place of its own. A grid of another size gives `None`,
    /// since the program may have that size written elsewhere too.
    pub fn filled_with(&self, grid: &Grid) -> Option<Vec<u8>> {
        if (grid.height(), grid.width()) != (self.grid.height(), self.grid.width()) {
            return None;
        }
        let mut filled = Vec::new();
        let mut copied = 0;
        for literal in &self.literals {
            for (y, row) in literal.rows.iter().enumerate() {
                for (x, cell) in row.iter().enumerate() {
                    filled.extend(self.file.get(copied..cell.span.start)?);
                    filled.extend(literal.spelling[usize::from(grid.get(y, x))].as_bytes());
                    copied = cell.span.end;
                }
            }
        }
        filled.extend(&self.file[copied..]);
        Some(filled)
    }
}

impl Literal {
    /// Returns its grid, unless all cells are alike, as in a banner or an empty buffer.
    fn grid(&self) -> Option<Grid> {
        let alive = |y: usize, x: usize| self.rows[y][x].is_alive;
        let is_mixed = !self.rows.iter().flatten().map(|cell| cell.is_alive).all_equal();
        Grid::from_fn(self.rows.len(), self.rows[0].len(), alive).ok().filter(|_| is_mixed)
    }

    /// Splits a literal that is one square written several times, as on neighbouring lines.
    fn copies(self) -> Vec<Self> {
        let side = self.rows[0].len();
        let states =
            |square: &[Vec<Cell>]| square.iter().flatten().map(|cell| cell.is_alive).collect_vec();
        if !self.rows.chunks(side).map(states).all_equal() {
            return vec![self];
        }
        let squares = self.rows.into_iter().chunks(side);
        squares
            .into_iter()
            .map(|rows| Self { spelling: self.spelling, rows: rows.collect() })
            .collect()
    }

    fn start(&self) -> usize {
        self.rows[0][0].span.start
    }

    fn line_in(&self, file: &[u8]) -> usize {
        1 + memchr::memchr_iter(b'\n', &file[..self.start()]).count()
    }
}

fn literals_in(file: &[u8], spelling: Spelling) -> Vec<Literal> {
    let mut literals: Vec<Literal> = Vec::new();
    for row in rows_in(file, cells_in(file, spelling)) {
        let follows = |above: &Vec<Cell>| {
            above.len() == row.len() && parts_rows(between(file, &above[above.len() - 1], &row[0]))
        };
        match literals.last_mut() {
            Some(literal) if literal.rows.last().is_some_and(follows) => literal.rows.push(row),
            _ => literals.push(Literal { spelling, rows: vec![row] }),
        }
    }
    literals.retain(|literal| literal.rows.len() >= SHORTEST_SIDE);
    literals
}

fn cells_in(file: &[u8], spelling: Spelling) -> Vec<Cell> {
    let cells = [false, true].into_iter().flat_map(|is_alive| {
        let word = spelling[usize::from(is_alive)];
        let starts = memchr::memmem::find_iter(file, word);
        starts.map(move |start| Cell { span: start..start + word.len(), is_alive })
    });
    cells.sorted_by_key(|cell| cell.span.start).collect()
}

fn rows_in(file: &[u8], cells: Vec<Cell>) -> Vec<Vec<Cell>> {
    let separator = |left: &Cell, right: &Cell| cell_separator(between(file, left, right));
    let mut rows: Vec<Vec<Cell>> = Vec::new();
    for cell in cells {
        let continues = |row: &[Cell]| match (row, separator(&row[row.len() - 1], &cell)) {
            (_, None) => false,
            ([first, second, ..], latest) => separator(first, second) == latest,
            _ => true,
        };
        match rows.last_mut() {
            Some(row) if continues(row) => row.push(cell),
            _ => rows.push(vec![cell]),
        }
    }
    rows.retain(|row| row.len() >= SHORTEST_SIDE);
    rows
}

fn between<'a>(file: &'a [u8], left: &Cell, right: &Cell) -> &'a [u8] {
    file.get(left.span.end..right.span.start).unwrap_or_default()
}

/// Returns the separator in `gap`, if `gap` can stand between two cells of one row. A list may be wrapped
/// after any comma.
fn cell_separator(gap: &[u8]) -> Option<Vec<u8>> {
    let signs: Vec<u8> = gap.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    match &signs[..] {
        b"," | b"','" | b"\",\"" => Some(signs),
        [] if !gap.contains(&b'\n') && !gap.contains(&b'\r') => Some(gap.into()),
        _ => None,
    }
}

/// Whether `gap` can stand between two rows. Words can do so only if the rows are on neighbouring
/// lines, as with `rows.add(…)` or `vec![…]`.
fn parts_rows(gap: &[u8]) -> bool {
    memchr::memchr_iter(b'\n', gap).count() <= 1 || !gap.iter().any(u8::is_ascii_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::*;

    const OWN: &str = "#..#\n....\n.##.\n##.#";
    const OTHER: &str = ".###\n#...\n..#.\n.##.";

    /// The spelling, and what stands before all cells, between two of them, between rows and after all.
    #[rustfmt::skip]
    const SOURCES: [(Spelling, [&str; 4]); 11] = [
        ([".", "#"], ["START = \"\"\"", "", "\n", "\"\"\".split()\nprint(run(START))"]),
        ([".", "#"], ["test = '.#. ..# ###'\r\nrows = '", "", " ", "'.split() # Mine..."]),
        ([".", "#"], ["const s = \"", "", "\\n", "\";"]),
        ([".", "#"], ["rows.add(\"", "", "\");\n  rows.add(\"", "\");"]),
        ([".", "#"], ["g = [['", "', '", "'],\n  ['", "']]"]),
        (["0", "1"], ["dirs = [(0, 1), (1, 0)]\nSTART = [[", ", ", "],\n  [", "]]\nSTART[0].pop()"]),
        (["0", "1"], ["let g = vec![vec![", ", ", "],\n vec![", "]];"]),
        (["0", "1"], ["g = [\n [\n  ", ",\n  ", ",\n ],\n [\n  ", ",\n ],\n]"]),
        (["0", "1"], ["int g[] = {0b", "", ", 0b", "};"]),
        (["False", "True"], ["g = [[", ",", "], [", "]]"]),
        (["0.0", "1.0"], ["g = np.array([[", ", ", "], [", "]])"]),
    ];

    fn source(rows: &str, (spelling, layout): (Spelling, [&str; 4])) -> String {
        let [head, between_cells, between_rows, tail] = layout;
        let cell = |symbol| spelling[usize::from(symbol == '#')];
        let mut rows = rows.lines().map(|row| row.chars().map(cell).join(between_cells));
        format!("{head}{}{tail}", rows.join(between_rows))
    }

    fn find(file: &str) -> Result<Option<Template>> {
        Template::find(file.as_bytes(), true)
    }

    #[test]
    fn the_grid_that_is_read_is_the_one_that_is_replaced() {
        for way in SOURCES {
            let twice = |rows| format!("{0}\n\nnext_part()\n{0}", source(rows, way));
            let template = find(&twice(OWN)).unwrap().expect(way.1[0]);
            assert_eq!(template.grid, OWN.parse().unwrap());
            assert_eq!(template.filled_with(&OTHER.parse().unwrap()), Some(twice(OTHER).into()));
            assert_eq!(template.filled_with(&"###\n...\n###".parse().unwrap()), None);
        }
    }

    #[test]
    fn a_grid_may_be_written_again_on_the_very_next_line() {
        let twice = |rows: &str| format!("one('{0}')\ntwo('{0}')", rows.replace('\n', " "));
        let template = find(&twice(OWN)).unwrap().unwrap();
        assert_eq!(template.filled_with(&OTHER.parse().unwrap()), Some(twice(OTHER).into()));
    }

    #[test]
    fn two_grids_are_refused_and_a_banner_is_none() {
        let [own, other] = [OWN, OTHER].map(|rows| source(rows, SOURCES[0]));
        let error = find(&format!("{own}\n{other}")).err().unwrap().to_string();
        assert!(error.contains("at line 1 and another at line 6"), "{error}");
        assert!(find("###\n###\n###\nprint(1)").unwrap().is_none());
    }
}
