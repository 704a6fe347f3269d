//! Reading a file of the user's, within the limit on an input's size.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use advent_automata::Grid;
use anyhow::{Context, Result, anyhow, bail};
use harness::{check_size, decode};

use crate::system::paths::{exists, shown};

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let name = shown(path);
    if path.is_dir() {
        bail!("{name} is a directory\nhelp: name the file that holds the input");
    }
    let unreadable =
        |error| anyhow!("cannot read {name}: {error}\nhelp: check the path and its permissions");
    let mut file = File::open(path).map_err(unreadable)?;
    let size = usize::try_from(file.metadata().map_err(unreadable)?.len()).unwrap_or(usize::MAX);
    check_size(size).context(name.clone())?;
    read_some(&mut file, size).map_err(unreadable)
}

/// Reads `source` to its end, but no further than the first byte past the limit on an input's size. That is
/// enough to refuse the input.
pub(super) fn read_some(source: &mut dyn Read, expected: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected);
    source.take(Grid::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Returns the text of a file, or `None` if there is no such file. It is read as UTF-8, or as UTF-16 if a
/// byte order mark says so. Invalid bytes become U+FFFD.
pub(super) fn text_if_any(path: &Path) -> Result<Option<String>> {
    if !exists(path) {
        return Ok(None);
    }
    let bytes = read(path)?;
    let (text, _) = decode(&bytes);
    Ok(Some(text.into_owned()))
}
