//! From the contents of a file to a grid. `clean` reads plain rows fast, and `reading` takes all else.

mod cell;
mod clean;
mod code;
mod declaration;
pub(crate) mod decode;
mod error;
mod life_cells;
mod line;
mod list;
mod literal;
mod margin;
mod reading;
mod rows;
mod surroundings;
#[cfg(test)]
mod tests;
mod text;
mod words;

use std::str::FromStr;

pub use error::ParseError;
pub use reading::Reading;

use crate::{Grid, Options};

impl Grid {
    /// The most bytes that an input may have.
    pub const MAX_BYTES: usize = 512 << 20;

    /// Reads the contents of a file, in any of the forms that people save and paste: rows of
    /// `#` and `.`, digits or words, or a list, string or comment in code, in UTF-8 or UTF-16.
    /// [`str::parse`] does the same for text, and returns only the grid.
    ///
    /// # Errors
    /// If the contents are not exactly one grid, are ambiguous, or have code that may change the grid.
    #[inline]
    pub fn read(bytes: &[u8], options: &Options) -> Result<Reading, ParseError> {
        check_size(bytes.len())?;
        match clean::read(bytes, options.simd) {
            Some(grid) => Ok(Reading { grid, skipped_lines: Vec::new(), skipped_code: None }),
            None => reading::read(bytes),
        }
    }
}

impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Self::read(text.as_bytes(), &Options::new())?.grid)
    }
}

/// Checks the size of an input.
///
/// # Errors
/// If it has more than [`Grid::MAX_BYTES`].
#[inline]
pub fn check_size(bytes: usize) -> Result<(), ParseError> {
    let refusal = "the input is past the limit of 512 MiB\ncheck that this is the right file";
    if bytes > Grid::MAX_BYTES { Err(ParseError::new(refusal)) } else { Ok(()) }
}
