//! A private folder of our own, for a program's inputs or for the copy of its files.

use std::{
    env,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use tempfile::{Builder, TempDir};

use crate::system::interrupt::{self, Hook};

pub const PREFIX: &str = "automata-work-";
/// The name of the file that is locked for as long as the folder is in use.
const LOCK: &str = "lock";

pub struct WorkFolder {
    // Windows cannot remove the folder until this is closed, so it is dropped first.
    _lock: File,
    _folder: TempDir,
    _removal: Hook,
    /// The folder's path without any links, which is how a program would work it out for itself.
    path: PathBuf,
}

impl WorkFolder {
    pub fn new() -> io::Result<Self> {
        remove_abandoned();
        let mut hooks = interrupt::hold();
        let folder = private_folder(PREFIX)?;
        let path = dunce::canonicalize(folder.path())?;
        // The lock gets its name only once it is held, so nobody takes the folder for abandoned.
        let lock = File::create(path.join("new"))?;
        let _ = lock.lock();
        fs::rename(path.join("new"), path.join(LOCK))?;
        let to_remove = path.clone();
        let removal = hooks.add_for_exit(move || drop(fs::remove_dir_all(&to_remove)));
        Ok(Self { _lock: lock, _folder: folder, _removal: removal, path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// Makes a temporary folder that no other user can look into.
pub fn private_folder(prefix: &str) -> io::Result<TempDir> {
    let mut builder = Builder::new();
    builder.prefix(prefix);
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.tempdir()
}

/// Removes the work folders that are no longer locked. A command that was killed outright leaves one behind.
fn remove_abandoned() {
    for entry in fs::read_dir(env::temp_dir()).into_iter().flatten().flatten() {
        let lock = entry.path().join(LOCK);
        let is_abandoned = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_dir())
            && lock.is_file()
            && File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok());
        if is_abandoned {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
