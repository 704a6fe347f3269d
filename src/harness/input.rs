//! Where a day's input is, and what it holds.

use std::{
    env, fs,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

use super::{Form, printable, sha256};
use crate::{Grid, Options, ParseError, grid::decode};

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
    /// Without a form, any text will do.
    pub fn read(form: Option<&Form>, file: &[u8], options: &Options) -> Result<Self, ParseError> {
        Grid::check_size(file.len())?;
        let (text, is_damaged) = decode::text(file)?;
        let mut contents =
            Self { text: text.into(), clean: None, passed_over: None, odd_size: None };
        let Some(form) = form else {
            if is_damaged {
                return Err(ParseError::new("this is not UTF-8\nsave it as UTF-8"));
            }
            contents.clean = plain_rows(&contents.text);
            return Ok(contents);
        };
        // The grid's reader knows whether any damage is in the part that counts.
        let reading = Grid::read(contents.text.as_bytes(), options)?;
        let grid = &reading.grid;
        contents.clean =
            Some(grid.drawn_with(form.live).to_string()).filter(|rows| *rows != contents.text);
        contents.passed_over = reading.note();
        contents.odd_size = form.odd_size((grid.height(), grid.width()));
        Ok(contents)
    }

    /// One row for each line, each with its line feed.
    pub fn rows(&self) -> &str {
        self.clean.as_ref().unwrap_or(&self.text)
    }
}

/// Identifies an input in `answers.toml`, whatever form its file has.
pub fn digest(form: Option<&Form>, rows: &str) -> String {
    match form.map(|form| form.live) {
        None | Some('#') => sha256(rows),
        Some(live) => sha256(&rows.replace(live, "#")),
    }
}

/// The end of a sentence about an input that is not there.
pub fn until_saved(wanted: &Path, input_dir: &Path) -> String {
    let hint = near_miss(wanted, input_dir)
        .map(|file| format!("; did you mean {} to be that file?", shown(&file)));
    format!("until you save {}{}", shown(wanted), hint.unwrap_or_default())
}

/// A path with `/` between its parts on every system.
pub fn path_text(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// A path that is safe to print.
pub fn shown(path: &Path) -> String {
    printable(&path_text(path))
}

/// The current folder if it has an `input`, or else the nearest above it that has an `input/0`.
pub fn project_folder() -> PathBuf {
    if Path::new("input").is_dir() {
        return PathBuf::new();
    }
    here_and_above().find(|folder| folder.join("input/0").is_dir()).unwrap_or_default()
}

/// As relative paths, which keep messages short.
pub fn here_and_above() -> impl Iterator<Item = PathBuf> {
    let depth = env::current_dir().map_or(1, |folder| folder.ancestors().count());
    (0..depth).map(|levels| PathBuf::from("../".repeat(levels)))
}

/// A file such as `Day17.txt`, `day17` or `day17.txt.txt`, beside `wanted` or in the input folder.
fn near_miss(wanted: &Path, input_dir: &Path) -> Option<PathBuf> {
    let gist = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.replace(".txt", "").replace([' ', '-', '_'], "").replace("day0", "day")
    };
    let files =
        [wanted.parent()?, input_dir].into_iter().flat_map(fs::read_dir).flatten().flatten();
    files.map(|file| file.path()).filter(|file| gist(file) == gist(wanted) && file.is_file()).min()
}

/// The lines of a text, whatever their ends, without any empty ones after the last.
/// It is `None` if the text is that already.
fn plain_rows(text: &str) -> Option<String> {
    let lines = text.trim_end_matches(['\r', '\n']).lines().flat_map(|line| line.split('\r'));
    let rows: String = lines.flat_map(|line| [line, "\n"]).collect();
    (rows != text).then_some(rows)
}
