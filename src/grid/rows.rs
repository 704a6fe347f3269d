//! Reads one row a line, a character at a time, and says where that fails.

use super::{Grid, ParseError};

pub(super) fn read(text: &str) -> Result<Grid, ParseError> {
    let rows: Vec<&str> = text.trim_end().lines().collect();
    let Some(width) = rows.first().map(|row| row.len()) else {
        return Err(ParseError::new("the input is empty", "save the grid in it"));
    };
    for row in &rows {
        let start = row.as_ptr().addr() - text.as_ptr().addr();
        if let Some(x) = row.find(|c| !"#O.".contains(c)) {
            return Err(
                ParseError::new("this is not a cell", "write `#` or `.`").at(text, start + x)
            );
        }
        if row.len() != width {
            let cause = format!("this row has {} cells, but the first has {width}", row.len());
            return Err(ParseError::new(cause, "copy the grid again")
                .at(text, start + row.len().min(width)));
        }
    }
    Grid::from_fn(rows.len(), width, |y, x| rows[y].as_bytes()[x] != b'.')
        .map_err(|limit| ParseError::new(limit.to_string(), "use a smaller grid"))
}
