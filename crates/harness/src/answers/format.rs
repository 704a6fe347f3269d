//! The text of `answers.toml`. `docs/answers.md` states the format.

use std::{
    collections::HashSet,
    fs::File,
    io::{ErrorKind, Read},
    num::NonZeroU64,
    path::Path,
};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;

use super::{
    known::{AccountInput, Answers, Key},
    verdict::{Accepted, Bound, Rejection, Source, normalised},
};
use crate::{
    Origin, Registry, date_name, day_number, decode,
    text::shown,
    toml_file::{Spanned, Text, TomlFile},
};

/// The name of the answers file in the input folder.
pub const FILE: &str = "answers.toml";
const VERSION: u64 = 1;
const MAX_BYTES: usize = 16 << 20;

const NEW_FILE: &str = "\
# What is known of the right answers. You may edit this file; comments are kept.
version = 1
";

pub struct Stored {
    pub answers: Answers,
    /// The file's text, or `None` if some bytes could not be decoded. Such bytes do no harm in a comment,
    /// but writing the text back would damage them.
    pub text: Option<String>,
}

impl Stored {
    /// Reads the file, whose puzzles are named as in `registry`. One that is missing reads as a new one.
    pub fn read(path: &Path, registry: Registry) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
        if let Err(error) = read
            && !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
        {
            return Err(error).context(format!("cannot read {}", shown(path)));
        }
        Self::of(&bytes, registry).map_err(|error| {
            anyhow!(
                "{}: {error}\nhelp: the file is left as it is; correct it or move it away",
                shown(path)
            )
        })
    }

    fn of(bytes: &[u8], registry: Registry) -> Result<Self> {
        ensure!(bytes.len() <= MAX_BYTES, "it is past the limit of {} MiB", MAX_BYTES >> 20);
        let (text, is_damaged) = decode(bytes);
        let text = if text.trim().is_empty() { NEW_FILE } else { &text };
        Ok(Self { answers: parse(text, registry)?, text: (!is_damaged).then(|| text.into()) })
    }
}

/// The one field that every version of the format has.
#[derive(Deserialize)]
struct AnyVersion {
    version: NonZeroU64,
}

/// The file as it is written. A mistyped name such as `[[answers]]` is refused, since its entries would
/// otherwise count for nothing.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    #[serde(rename = "version")]
    _version: u64,
    wait_until: u64,
    answer: Vec<Spanned<WrittenAnswer>>,
    rejected: Vec<WrittenRejection>,
    input: Vec<WrittenInput>,
}

#[derive(Deserialize)]
struct WrittenAnswer {
    puzzle: String,
    part: Part,
    grid: Digest,
    value: Line,
    source: Source,
}

#[derive(Deserialize)]
struct WrittenRejection {
    puzzle: String,
    part: Part,
    grid: Digest,
    value: Line,
    hint: Option<Bound>,
}

#[derive(Deserialize)]
struct WrittenInput {
    puzzle: String,
    account: String,
    grid: Digest,
}

#[derive(Deserialize)]
#[serde(try_from = "i64")]
struct Part(u8);

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Digest(String);

#[derive(Deserialize)]
#[serde(try_from = "Text")]
struct Line(String);

impl TryFrom<i64> for Part {
    type Error = &'static str;

    fn try_from(number: i64) -> Result<Self, Self::Error> {
        let part = [1, 2].into_iter().find(|&part| i64::from(part) == number);
        part.map(Self).ok_or("`part` must be 1 or 2")
    }
}

impl TryFrom<String> for Digest {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_digest = text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_digest.then(|| Self(text.to_lowercase())).ok_or("`grid` must be 64 hex digits")
    }
}

impl TryFrom<Text> for Line {
    type Error = &'static str;

    fn try_from(Text(text): Text) -> Result<Self, Self::Error> {
        normalised(&text, false).map(Self).ok_or("`value` must be one line of text")
    }
}

pub fn parse(text: &str, registry: Registry) -> Result<Answers> {
    let file = TomlFile::parse(text)?;
    let AnyVersion { version } = file.read()?;
    ensure!(
        version.get() <= VERSION,
        "it has format version {version}, and this program reads only version {VERSION}: upgrade it"
    );
    file.ensure_entries_have_headers()?;
    let written: Written = file.read()?;

    let key = |puzzle: &str, part: &Part, grid: &Digest| Key {
        puzzle: usual_name(puzzle, registry),
        part: part.0,
        digest: grid.0.clone(),
    };
    let value = |key: &Key, Line(line): &Line| {
        let row = registry.calendar.iter().find(|row| row.name == key.puzzle);
        let is_a_count = row.is_some_and(|row| registry.spec_of(row).is_some());
        normalised(line, is_a_count).unwrap_or_default()
    };
    let mut answers = Answers { wait_until: written.wait_until, ..Answers::default() };
    let mut answered: HashSet<(Key, &str)> = HashSet::new();
    for place in &written.answer {
        let entry = place.get_ref();
        let key = key(&entry.puzzle, &entry.part, &entry.grid);
        // A file may have answers under both `2022/day01` and `2022/day1`, so those are not duplicates.
        let spelling = if date_in(&entry.puzzle).is_some() { &entry.puzzle } else { "" };
        if !answered.insert((key.clone(), spelling)) {
            return Err(file.fault(place, "this is a second answer for the same part and input"));
        }
        let accepted = Accepted { value: value(&key, &entry.value), source: entry.source };
        answers.accepted.push((key, accepted));
    }
    for entry in &written.rejected {
        let key = key(&entry.puzzle, &entry.part, &entry.grid);
        let rejection = Rejection { value: value(&key, &entry.value), bound: entry.hint };
        answers.rejected.push((key, rejection));
    }
    for WrittenInput { puzzle, account, grid } in written.input {
        let puzzle = usual_name(&puzzle, registry);
        answers.inputs.push(AccountInput { puzzle, account, digest: grid.0 });
    }
    Ok(answers)
}

/// Returns the name under which a puzzle's answers are looked up, however the file spells it. So a day
/// keeps its answers when it gains a name, and they do no harm when it is removed.
fn usual_name(name: &str, registry: Registry) -> String {
    // A row's own name may read as a date, or as another day's number.
    if let Some(row) = registry.calendar.iter().find(|row| row.has_own_name(name)) {
        return row.name.into();
    }
    if let Some((year, day)) = date_in(name) {
        let ours = registry.ours_on(Origin::Advent { year, day });
        return ours.map_or_else(|| date_name(year, day), |row| row.name.into());
    }
    let day = day_number(name);
    match (registry.calendar.iter().find(|row| Some(row.day) == day), day) {
        (Some(row), _) => row.name.into(),
        (None, Some(day)) => format!("day{day}"),
        (None, None) => name.into(),
    }
}

/// Returns the year and the day in a name such as `2022/Day01` or `2022-1`.
fn date_in(name: &str) -> Option<(u16, u8)> {
    let year = name.trim().get(..4)?.parse().ok()?;
    let rest = name.trim()[4..].to_lowercase().replace("day", "");
    Some((year, rest.trim_start_matches(['/', '\\', '-', '_', ' ']).parse().ok()?))
}
