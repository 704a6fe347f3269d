//! A player's own cargo-aoc crate, which holds the days of one year.

mod build;
mod scaffold;

use std::{
    fs,
    path::{Path, PathBuf},
    rc::Rc,
};

use advent_automata::harness::Origin;
use anyhow::{Context, Result, anyhow, ensure};
use regex_lite::Regex;
use toml_edit::DocumentMut;

pub use self::{build::Build, scaffold::create};
use crate::{
    attributes::{Library, Registration},
    paths::shown,
    pattern::pattern,
    puzzle::Puzzle,
    runner::Host,
};

pub struct Season {
    pub folder: PathBuf,
    pub year: u16,
    package: String,
    /// The library's first file.
    root: PathBuf,
}

impl Season {
    /// This only reads: nothing is built, and cargo is not needed.
    pub fn open(folder: &Path) -> Result<Self> {
        Self::read(folder).map_err(|error| {
            anyhow!(
                "{} is no cargo-aoc crate: {error:#}\nhelp: --crate DIR names one, and `automata new YEAR DAY` makes one",
                shown(
                    Some(folder)
                        .filter(|it| !it.as_os_str().is_empty())
                        .unwrap_or(Path::new("this folder"))
                )
            )
        })
    }

    fn read(folder: &Path) -> Result<Self> {
        ensure!(folder.join("Cargo.toml").is_file(), "it has no Cargo.toml");
        let manifest = manifest_in(folder)?;
        let field = |table: &str, key: &str| manifest.get(table)?.get(key)?.as_str();
        let package = field("package", "name").context("its Cargo.toml names no package")?.into();
        let root = folder.join(field("lib", "path").unwrap_or("src/lib.rs"));
        let source =
            fs::read_to_string(&root).with_context(|| format!("cannot read {}", shown(&root)))?;
        let year = aoc_lib().captures(&source).and_then(|found| found[1].parse().ok());
        let year =
            year.with_context(|| format!("{} has no `aoc_lib! {{ year = … }}`", shown(&root)))?;
        Ok(Self { folder: folder.into(), year, package, root })
    }

    /// All 25 days. Their solvers can be called only after a `build`.
    pub fn puzzles(&self, build: Option<Build>) -> Result<Vec<Puzzle>> {
        let library = Library::read(&self.root);
        let (host, solvers): (Option<Rc<Host>>, Vec<Registration>) = match build {
            Some(build) => {
                self.build(library, build).map(|(host, solvers)| (Some(host.into()), solvers))?
            }
            None => (None, library.solvers),
        };
        let of_day = |day: u8| {
            let of_day = solvers.iter().filter(|solver| solver.day == day);
            let registered: Vec<(u8, Option<&str>)> =
                of_day.map(|it| (it.part, it.name.as_deref())).collect();
            let row = Puzzle::plain_row(day, Origin::Advent { year: self.year, day });
            Puzzle::new(row, Some(self.year), &registered, host.as_ref())
        };
        Ok((1..=25).map(of_day).collect())
    }
}

/// The macro's line, with the attributes and comments just above it. A pattern finds it even while
/// the file does not compile.
fn aoc_lib() -> Regex {
    pattern(r"(?m)^(?:[ \t]*(?:#\[|//[^!]).*\n)*[^/\n]*?\baoc_lib!\s*[{(\[]\s*year\s*=\s*(\d+)")
}

fn manifest_in(folder: &Path) -> Result<DocumentMut> {
    let path = folder.join("Cargo.toml");
    let text =
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", shown(&path)))?;
    text.parse().with_context(|| format!("{} is damaged", shown(&path)))
}
