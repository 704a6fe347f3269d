//! Which file is a day's input. The runner, the benchmarks and the command all ask here.

use std::{
    env, fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use crate::{InputSpec, Row, text::shown};

pub struct Found {
    /// The place of the input, or `None` if the day has neither an input nor a sample.
    pub place: Option<Location>,
    /// The sample file of a day that is not ours, if it has one. An input that equals it is a sample too.
    pub sample_file: Option<PathBuf>,
    /// A sentence that says which file to save, unless the user has saved it.
    pub missing: Option<String>,
    /// A sentence about a file that the user has saved where only `cargo aoc` looks.
    pub misplaced: Option<String>,
}

pub enum Location {
    Own(PathBuf),
    SampleFile(PathBuf),
    BuiltInSample(&'static InputSpec),
}

/// Finds the input that the user has saved for a day, or else its sample.
pub fn find(row: &Row, spec: Option<&'static InputSpec>, input_dir: &Path) -> Found {
    let own = input_dir.join(row.file());
    let sample_file = Some(input_dir.join(row.sample_file()));
    let sample_file = sample_file.filter(|file| spec.is_none() && exists(file));
    let misplaced = row.link_is_taken(input_dir).then(|| {
        let link = input_dir.join(row.link());
        format!("only `cargo aoc` reads {}: move it to {}", shown(&link), shown(&own))
    });
    if exists(&own) {
        return Found { place: Some(Location::Own(own)), sample_file, missing: None, misplaced };
    }
    let place = spec.map(Location::BuiltInSample).or(sample_file.clone().map(Location::SampleFile));
    let state = if place.is_some() { "uses a sample" } else { "has no input" };
    let hint = near_miss(&own, input_dir)
        .map(|file| format!("; did you mean {} to be that file?", shown(&file)));
    let missing =
        format!("{} {state} until you save {}{}", row.name, shown(&own), hint.unwrap_or_default());
    Found { place, sample_file, missing: Some(missing), misplaced }
}

/// Whether anything is at `path`. A path that cannot be examined counts too, so that reading it gives the
/// error.
pub fn exists(path: &Path) -> bool {
    let found = path.symlink_metadata().map_err(|error| error.kind());
    !matches!(found, Err(ErrorKind::NotFound | ErrorKind::NotADirectory))
}

/// Returns the current folder if it has an `input`, or else the nearest above it that has an `input/0`.
pub fn project_folder() -> PathBuf {
    if Path::new("input").is_dir() {
        return PathBuf::new();
    }
    here_and_above().find(|folder| folder.join("input/0").is_dir()).unwrap_or_default()
}

/// Returns the current folder and those above it as relative paths, which keep messages short.
pub fn here_and_above() -> impl Iterator<Item = PathBuf> {
    let depth = env::current_dir().map_or(1, |folder| folder.ancestors().count());
    (0..depth).map(|levels| PathBuf::from("../".repeat(levels)))
}

/// Finds a file such as `Day17.txt`, `17.txt` or `day17.txt.txt`, beside `wanted` or in the input folder.
fn near_miss(wanted: &Path, input_dir: &Path) -> Option<PathBuf> {
    let gist = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let fillers = [".txt", "input", ".in", "day", " ", "-", "_", "."];
        let name = fillers.into_iter().fold(name, |name, filler| name.replace(filler, ""));
        name.trim_start_matches(['d', '0']).to_owned()
    };
    let files =
        [wanted.parent()?, input_dir].into_iter().flat_map(fs::read_dir).flatten().flatten();
    files.map(|file| file.path()).filter(|file| gist(file) == gist(wanted) && file.is_file()).min()
}
