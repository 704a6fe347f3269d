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

/// By this, backup tools know a cache. Cargo writes it only into a `target/` that it has made itself.
const CACHE_TAG: &[u8] = b"Signature: 8a477f597d28d172789f06886806bc55\n";

/// Asks cargo for the build folder of the crate in `crate_folder`, and returns ours in that.
pub fn our_folder(crate_folder: &Path, listener: &mut dyn Listener) -> Result<PathBuf> {
    Ok(our_folder_for(&Metadata::of(crate_folder, listener)?))
}

/// Any build folder but the crate's own may serve other crates too, so there each has a folder of its own.
pub(super) fn our_folder_for(metadata: &Metadata) -> PathBuf {
    let Metadata { name, folder, target, .. } = metadata;
    if *target == folder.join("target") {
        return target.join("automata");
    }
    target.join(format!("automata-{name}-{:.8}", sha256(&folder.to_string_lossy())))
}

/// Waits for our turn with a lock that lies in our folder in a build folder.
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
