//! A program's own file may hold more than its grid: quotes, a heading, or the whole program. Another
//! grid then has to be written into the same places.

use std::ops::Range;

use advent_automata::Grid;
use itertools::Itertools;

#[derive(Clone)]
pub struct Template {
    file: String,
    /// The file's own grid, as clean rows.
    pub rows: String,
    /// Where each row starts. There are none if the cells are spelt in some other way than `#` and `.`.
    starts: Vec<usize>,
}

impl Template {
    /// It is `None` if the file holds no grid, or nothing but a grid.
    pub fn of(file: Vec<u8>) -> Option<Self> {
        let file = String::from_utf8(file).ok()?;
        if file.chars().all(|symbol| symbol.is_whitespace() || "#.O\u{FEFF}".contains(symbol)) {
            return None;
        }
        let spans = largest_square(&file);
        let rows = if spans.is_empty() {
            file.parse().ok().or_else(|| declared_grid(&file))?.to_string()
        } else {
            spans.iter().flat_map(|span| [&file[span.clone()], "\n"]).collect()
        };
        Some(Self { starts: spans.iter().map(|span| span.start).collect(), file, rows })
    }

    /// It is `None` for rows that do not fit.
    pub fn filled_with(&self, rows: &str) -> Option<String> {
        let mut file = self.file.clone();
        if rows != self.rows {
            let is_same_size =
                rows.len() == self.rows.len() && rows.lines().count() == self.starts.len();
            for (&start, row) in is_same_size.then_some(&self.starts)?.iter().zip(rows.lines()) {
                file.replace_range(start..start + row.len(), row);
            }
        }
        Some(file)
    }
}

/// The runs of `#` and `.` that are as many as they are long. Source often holds the example too.
fn largest_square(file: &str) -> Vec<Range<usize>> {
    let pieces = file.as_bytes().chunk_by(|a, b| b"#.".contains(a) == b"#.".contains(b));
    let mut runs = Vec::new();
    let mut start = 0;
    for piece in pieces {
        if piece.len() >= 3 && b"#.".contains(&piece[0]) {
            runs.push(start..start + piece.len());
        }
        start += piece.len();
    }
    let by_length = runs.into_iter().into_group_map_by(ExactSizeIterator::len);
    let squares = by_length.into_values().filter(|runs| runs.len() == runs[0].len());
    squares.max_by_key(Vec::len).unwrap_or_default()
}

/// The largest grid that a declaration in a program has, taken on its own.
fn declared_grid(file: &str) -> Option<Grid> {
    const MOST_LINES: usize = 110;
    let lines: Vec<&str> = file.lines().collect();
    let starts =
        lines.iter().positions(|line| line.contains('=') && line.contains(['[', '{', '"', '`']));
    let grids = starts.filter_map(|start| {
        let ends = (start..lines.len()).take(MOST_LINES);
        let mut ends =
            ends.filter(|&end| lines[end].trim_end().ends_with([']', ')', ';', '"', '`']));
        ends.find_map(|end| lines[start..=end].join("\n").parse::<Grid>().ok())
    });
    grids.max_by_key(|grid| grid.height() * grid.width())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(file: &str, rows: &str) -> Option<String> {
        Template::of(file.into())?.filled_with(rows)
    }

    #[test]
    fn another_grid_of_the_same_size_takes_the_place_of_the_files_own() {
        let source =
            |rows: &str| format!("test = '.#. ..# ###'\r\nrows = '{rows}'.split() # Mine.");
        let other = "####\n#...\n....\n.##.\n";
        let filled = |rows| filled(&source("#..# .... .##. ####"), rows);
        assert_eq!(filled(other).unwrap(), source("#### #... .... .##."));
        assert_eq!(filled("###\n...\n###\n"), None);
    }

    #[test]
    fn a_grid_of_other_symbols_fits_only_itself_and_plain_rows_need_no_template() {
        assert_eq!(filled("0,1\n1,1", ".#\n##\n").unwrap(), "0,1\n1,1");
        assert_eq!(filled("0,1\n1,1", "##\n##\n"), None);
        let program = "dirs = [(0, 1), (1, 0)]\ng = [[0, 1, 0],\n  [1, 1, 0]]\nrun(g, dirs)";
        assert_eq!(Template::of(program.into()).unwrap().rows, ".#.\n##.\n");
        assert!(Template::of(".#\r\n##".into()).is_none());
    }
}
