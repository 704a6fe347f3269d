//! Our folder in a crate's `target/`.

use std::{fs::File, path::Path};

use anyhow::Result;

use crate::{model::Listener, system::files};

/// By this, backup tools know a cache. Cargo writes it only into a `target/` that it has made itself.
const CACHE_TAG: &[u8] = b"Signature: 8a477f597d28d172789f06886806bc55\n";

/// Waits for our turn with the lock of this name.
pub fn lock_in_target(
    crate_folder: &Path,
    name: &str,
    listener: &mut dyn Listener,
) -> Result<File> {
    let target = crate_folder.join("target");
    let is_new = !target.exists();
    let lock = target.join("automata").join(name);
    let held = files::lock(&lock, &mut listener.waiting_for(&lock))?;
    if is_new {
        files::write(&target.join("CACHEDIR.TAG"), CACHE_TAG)?;
    }
    Ok(held)
}
