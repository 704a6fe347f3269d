//! Keeping what we save out of git, since the site asks players not to publish it.

use std::{
    fs::{self, File},
    io::Write,
    path::Path,
};

use anyhow::{Context, Result};

use super::files::{cannot_write, make_folder_of};

const NEW_FILE: &str = "# The site asks players not to publish these files.\n/.gitignore\n";

/// Adds `file` to the `.gitignore` in its own folder, whose rules outrank those further up in the crate.
/// Call this before `file` is written.
pub fn ignore(file: &Path) -> Result<()> {
    let rules = file.with_file_name(".gitignore");
    let rule = format!("/{}", file.file_name().unwrap_or_default().to_string_lossy());
    let old = fs::read(&rules).unwrap_or_default();
    if String::from_utf8_lossy(&old).lines().any(|line| line == rule) {
        return Ok(());
    }
    let lead = match old.last() {
        None => NEW_FILE,
        Some(b'\n') => "",
        Some(_) => "\n",
    };
    make_folder_of(file)?;
    // Unlike a rewrite, an append loses nothing that another command adds at the same time.
    File::options()
        .append(true)
        .create(true)
        .open(&rules)
        .and_then(|mut rules| rules.write_all(format!("{lead}{rule}\n").as_bytes()))
        .with_context(|| cannot_write(&rules))
}
