//! A cargo-aoc crate on disk: a player's own, which holds one year, or else our checkout.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use anyhow::{Context, Error, Result, anyhow, ensure};
use days::{CALENDAR_FILE, Library, Registration, read_calendar};
use harness::Row;
use itertools::Itertools;
use regex_lite::Regex;
use toml_edit::DocumentMut;

use super::days::{checkout_days, crate_days};
use crate::{
    model::{Day, Puzzle},
    system::{paths::shown, pattern},
};

pub struct PlayerCrate {
    pub folder: PathBuf,
    dates: Dates,
    /// The library's root file, usually `src/lib.rs`.
    pub(super) root: PathBuf,
}

/// How the day in an `#[aoc]` attribute maps to a puzzle's date.
enum Dates {
    /// Day N is day N of this year.
    Year(u16),
    /// Our checkout has a row for each day. These are the rows that it had when it was opened.
    Calendar(&'static [Row]),
}

impl PlayerCrate {
    /// Opens a crate by reading its source. Nothing is built, and cargo is not needed.
    pub fn open(folder: &Path) -> Result<Self> {
        Self::open_with(folder, |_| Ok(None))
    }

    /// Opens a crate whose source may name several years, such as one for each feature. In that case it calls
    /// `compiled_year` to learn which one is built.
    pub fn open_with(
        folder: &Path,
        compiled_year: impl FnOnce(&Self) -> Result<Option<u16>>,
    ) -> Result<Self> {
        let name = if folder == Path::new("") { "this folder".into() } else { shown(folder) };
        let (root, years) = root_and_years(folder).map_err(|error| {
            anyhow!(
                "{name} is no cargo-aoc crate: {error:#}\n\
                 help: --crate DIR names one, and `automata new YEAR DAY` makes one"
            )
        })?;
        let mut player_crate = Self { folder: folder.into(), dates: Dates::Year(years[0]), root };
        if years == [0] && folder.join(CALENDAR_FILE).is_file() {
            player_crate.dates = Dates::Calendar(read_calendar(folder).map_err(Error::msg)?.leak());
        } else if years.len() > 1 {
            let year = compiled_year(&player_crate)?.with_context(|| {
                format!(
                    "{name} has an `aoc_lib!` for each of {}, and we cannot tell which is meant\n\
                     help: add a day by hand, and choose its year with --features",
                    years.iter().format(" and ")
                )
            })?;
            player_crate.dates = Dates::Year(year);
        }
        Ok(player_crate)
    }

    /// Returns the crate's year. Our checkout has none.
    pub fn year(&self) -> Option<u16> {
        match self.dates {
            Dates::Year(year) => Some(year),
            Dates::Calendar(_) => None,
        }
    }

    /// Returns the rows of our checkout. They are read afresh, since `play` adds rows as it goes.
    pub fn calendar(&self) -> Option<&'static [Row]> {
        let Dates::Calendar(earlier) = self.dates else { return None };
        Some(read_calendar(&self.folder).map_or(earlier, |rows| rows.leak()))
    }

    /// Returns the days, with the solvers that the source shows.
    pub fn days(&self) -> Vec<Day> {
        self.days_with(&Library::read(&self.root).solvers)
    }

    pub(super) fn days_with(&self, solvers: &[Registration]) -> Vec<Day> {
        match self.dates {
            Dates::Year(year) => crate_days(year, solvers),
            Dates::Calendar(_) => checkout_days(self.calendar().unwrap_or_default(), solvers),
        }
    }

    /// Finds the file that is named after a puzzle, such as `day05.rs`, `day5/mod.rs` or `lights.rs`.
    pub fn file_of(&self, puzzle: &Puzzle) -> Option<PathBuf> {
        let is_its_file = |file: &PathBuf| match self.dates {
            Dates::Year(_) => day_in_name(file) == Some(puzzle.calendar.day),
            Dates::Calendar(_) => file.file_stem() == Some(module_in_checkout(puzzle).as_ref()),
        };
        Library::read(&self.root).files.into_iter().find(is_its_file)
    }

    /// Returns the highest day that the crate has. A file counts even while it is too broken to show its
    /// solvers.
    pub fn highest_day(&self) -> Option<u8> {
        let Library { files, solvers, .. } = Library::read(&self.root);
        let named = files.iter().filter_map(|file| day_in_name(file));
        named
            .chain(solvers.iter().map(|solver| solver.day))
            .filter(|day| (1..=25).contains(day))
            .max()
    }

    /// Lists the files that a build reads.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let mut files = Library::read(&self.root).files;
        files.extend(["Cargo.toml", "Cargo.lock", "build.rs"].map(|name| self.folder.join(name)));
        files
    }
}

/// Returns the name that a puzzle's module has in our checkout, such as `lights` or `year2017_day5`.
pub(super) fn module_in_checkout(puzzle: &Puzzle) -> String {
    match puzzle.date() {
        Ok(date) if puzzle.automaton().is_none() => format!("year{}_day{}", date.year, date.day),
        _ => puzzle.name().into(),
    }
}

/// Returns the library's root file, and the years of all its `aoc_lib!` lines. Fails if there is no such line.
fn root_and_years(folder: &Path) -> Result<(PathBuf, Vec<u16>)> {
    ensure!(folder.join("Cargo.toml").is_file(), "it has no Cargo.toml");
    let manifest = manifest_in(folder)?;
    let field = |table: &str, key: &str| manifest.get(table)?.get(key)?.as_str();
    field("package", "name").context("its Cargo.toml names no package")?;
    let root = folder.join(field("lib", "path").unwrap_or("src/lib.rs"));
    fs::read_to_string(&root).with_context(|| format!("cannot read {}", shown(&root)))?;

    let mut years: Vec<u16> = Vec::new();
    let sources = Library::read(&root).files.into_iter().flat_map(fs::read_to_string);
    for source in sources.filter(|source| source.contains("aoc_lib!")) {
        let code = without_block_comments(&source);
        let code = code.lines().map(|line| line.split("//").next().unwrap_or_default()).join("\n");
        let calls = pattern(r"\baoc_lib!\s*[{(\[]\s*year\s*=\s*(\d+)");
        years.extend(calls.captures_iter(&code).filter_map(|call| call[1].parse::<u16>().ok()));
    }
    ensure!(!years.is_empty(), "{} has no `aoc_lib! {{ year = … }}`", shown(&root));
    Ok((root, years.into_iter().unique().collect()))
}

fn day_in_name(file: &Path) -> Option<u8> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(?:day_?|d)(\d\d?)(?:.mod)?\.rs$"));
    let path = file.to_string_lossy();
    let found = NAME.captures(&path)?;
    found[1].parse().ok()
}

/// Returns a pattern for the `aoc_lib!` line, with the attributes and comments just above it. A pattern finds
/// the line even while the file does not compile.
pub(super) fn aoc_lib() -> Regex {
    pattern(r"(?m)^(?:[ \t]*(?:#\[|//[^!]).*\n)*[^/\n]*?\baoc_lib!\s*[{(\[]\s*year\s*=\s*(\d+)")
}

pub(super) fn manifest_in(folder: &Path) -> Result<DocumentMut> {
    let path = folder.join("Cargo.toml");
    let text =
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", shown(&path)))?;
    text.parse().with_context(|| format!("{} is damaged", shown(&path)))
}

/// Returns `source` with blanks for its block comments and its byte order mark, so that offsets still hold.
pub(super) fn without_block_comments(source: &str) -> String {
    let mut blanked = source.replacen('\u{FEFF}', "  \n", 1).into_bytes();
    let mut depth = 0_usize;
    let mut comment_start = 0;
    // A line comment or a string opens no block comment.
    for token in pattern(r#"/\*|\*/|//[^\n]*|"(?:[^"\\\n]|\\.)*""#).find_iter(source) {
        let closes = depth > 0 && token.as_str().contains("*/");
        if token.as_str() == "/*" {
            comment_start = if depth == 0 { token.start() } else { comment_start };
            depth += 1;
        } else if closes {
            depth -= 1;
            if depth == 0 {
                blanked[comment_start..token.end()].fill(b' ');
            }
        }
    }
    String::from_utf8_lossy(&blanked).into()
}
