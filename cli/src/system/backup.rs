//! Replacing a file of the user's without losing it.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::{
    files::{Draft, cannot_write},
    git,
    paths::{exists, shown},
};

/// Replaces `path`, and returns the name under which the old file is kept: the first of
/// `path.1.bak`, `path.2.bak` and so on that is free. If this fails, no backup is left.
pub fn replace_keeping_backup(path: &Path, contents: &[u8]) -> Result<PathBuf> {
    let new = Draft::new(path)?.fill(contents)?;
    let backup_name = |number: u32| {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".{number}.bak"));
        PathBuf::from(name)
    };
    let name = (1..1000)
        .map(backup_name)
        .find(|name| !exists(name))
        .with_context(|| format!("{} has too many backups: remove some", shown(path)))?;
    git::ignore(&name)?;
    let mut backup = Draft::new(&name)?;
    let copied = File::open(path).and_then(|mut old| {
        backup.file.as_file().set_permissions(old.metadata()?.permissions())?;
        io::copy(&mut old, backup.file.as_file_mut())
    });
    copied.with_context(|| cannot_write(&name))?;
    backup.commit()?;
    new.commit().inspect_err(|_| drop(fs::remove_file(&name)))?;
    Ok(name)
}
