//! What an input file holds.

use engines::{Grid, Options, ParseError, internal};

use crate::{InputSpec, check_size, text::sha256};

/// What a file holds.
pub struct Contents {
    /// This goes to a generator.
    pub text: String,
    /// The same as clean rows, unless the text already is that.
    pub clean: Option<String>,
    /// What was passed over to find the grid.
    pub passed_over: Option<String>,
    /// The grid's size, if no real input has it.
    pub odd_size: Option<String>,
}

impl Contents {
    /// Without a spec, any text will do.
    pub fn read(
        spec: Option<&InputSpec>,
        file: &[u8],
        options: &Options,
    ) -> Result<Self, ParseError> {
        check_size(file.len())?;
        let (text, _) = internal::text(file)?;
        let mut contents =
            Self { text: text.into(), clean: None, passed_over: None, odd_size: None };
        let Some(spec) = spec else {
            contents.clean = plain_rows(&internal::utf_8(file)?);
            return Ok(contents);
        };
        // The grid's reader knows whether any damage is in the part that counts.
        let reading = Grid::read(contents.text.as_bytes(), options)?;
        let grid = &reading.grid;
        contents.clean =
            Some(grid.drawn_with(spec.live).to_string()).filter(|rows| *rows != contents.text);
        contents.passed_over = reading.note();
        contents.odd_size = spec.odd_size((grid.height(), grid.width()));
        Ok(contents)
    }

    /// One row for each line, each with its line feed.
    pub fn rows(&self) -> &str {
        self.clean.as_ref().unwrap_or(&self.text)
    }
}

/// Identifies an input in `answers.toml`, whatever form its file has.
pub fn digest(spec: Option<&InputSpec>, rows: &str) -> String {
    match spec.map(|spec| spec.live) {
        None | Some('#') => sha256(rows),
        Some(live) => sha256(&rows.replace(live, "#")),
    }
}

/// The lines of a text, whatever their ends, without any empty ones after the last.
/// It is `None` if the text is that already.
fn plain_rows(text: &str) -> Option<String> {
    let lines = text.trim_end_matches(['\r', '\n']).lines().flat_map(|line| line.split('\r'));
    let rows: String = lines.flat_map(|line| [line, "\n"]).collect();
    (rows != text).then_some(rows)
}
