//! Our folder in a crate's build folder, which is `target/` unless the user has told cargo otherwise.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::Result;

use super::metadata::Metadata;
use crate::{
    model::Listener,
    system::{files, sha256},
};

/// The text of `CACHEDIR.TAG`, by which backup tools recognise a cache. Cargo writes that file only into a
/// `target/` that it has made itself.
const CACHE_TAG: &[u8] = b"Signature: 8a477f597d28d172789f06886806bc55\n";

/// Asks cargo for the build folder of the crate in `crate_folder`, and returns our folder inside it.
pub fn our_folder(crate_folder: &Path, listener: &mut dyn Listener) -> Result<PathBuf> {
    Ok(our_folder_for(&Metadata::of(crate_folder, listener)?))
}

/// Returns our folder in a crate's build folder, which is usually `target/automata`. Any other build folder
/// may be shared by several crates, so there the name also has the crate's name and a hash of its path.
pub(super) fn our_folder_for(metadata: &Metadata) -> PathBuf {
    let Metadata { name, folder, target, .. } = metadata;
    if *target == folder.join("target") {
        return target.join("automata");
    }
    target.join(format!("automata-{name}-{:.8}", sha256(&folder.to_string_lossy())))
}

/// Locks the file `name` in `ours`, our folder in a build folder, and waits if another command holds it. If
/// this creates the build folder, it also marks that as a cache.
pub fn lock_in_target(ours: &Path, name: &str, listener: &mut dyn Listener) -> Result<File> {
    let target = ours.with_file_name("");
    let is_new = !target.exists();
    let lock = ours.join(name);
    let held = files::lock(&lock, &mut listener.waiting_for(&lock))?;
    if is_new {
        files::write(&target.join("CACHEDIR.TAG"), CACHE_TAG)?;
    }
    Ok(held)
}
