//! What an input file holds.

use engines::{Grid, Options, ParseError, internal};

use crate::{InputSpec, check_size, text::sha256};

/// The contents of an input file.
pub struct Contents {
    /// The decoded text, which is passed to a generator.
    pub text: String,
    /// The text as clean rows, or `None` if it already has that form.
    pub clean: Option<String>,
    /// A note on the lines and code that were skipped to find the grid.
    pub passed_over: Option<String>,
    /// A description of the grid's size, if no real input has that size.
    pub odd_size: Option<String>,
}

impl Contents {
    /// Decodes a file, and reads its grid if the puzzle has a `spec`. Without one, any text is accepted.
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

    /// Returns the input as clean rows: one on each line, each with its line feed.
    pub fn rows(&self) -> &str {
        self.clean.as_ref().unwrap_or(&self.text)
    }
}

/// Returns the hash that identifies an input in `answers.toml`, whatever form its file has.
pub fn digest(spec: Option<&InputSpec>, rows: &str) -> String {
    match spec.map(|spec| spec.live) {
        None | Some('#') => sha256(rows),
        Some(live) => sha256(&rows.replace(live, "#")),
    }
}

/// Returns the text with a line feed after each line, and without empty lines at its end. Returns `None` if
/// the text already has that form.
fn plain_rows(text: &str) -> Option<String> {
    let lines = text.trim_end_matches(['\r', '\n']).lines().flat_map(|line| line.split('\r'));
    let rows: String = lines.flat_map(|line| [line, "\n"]).collect();
    (rows != text).then_some(rows)
}
