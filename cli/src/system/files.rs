//! Writing files so that nothing is lost half way.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use tempfile::{Builder, NamedTempFile};

use super::{
    interrupt::{self, Hook},
    paths::{is_same_file, shown},
};

const DRAFT_PREFIX: &str = ".automata-draft-";

/// A temporary file that replaces its target only once it is complete. Dropped before that, it leaves no trace.
pub struct Draft {
    target: PathBuf,
    /// The temporary file. It is locked, which tells other commands that the draft is in use.
    pub file: NamedTempFile,
    _removal: Hook,
}

impl Draft {
    /// Starts an empty draft beside `target`. Fails now, and not after the work, if `target` cannot be written.
    pub fn new(target: &Path) -> Result<Self> {
        Self::beside(target).with_context(|| cannot_write(target))
    }

    fn beside(target: &Path) -> Result<Self> {
        let target = follow_links(target)?;
        let folder =
            target.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "there is no folder {}", shown(folder));
        remove_abandoned_drafts(folder);
        let mut draft = Self::locked_in(folder, &target)?;
        // Another command may have taken it for abandoned just before it was locked.
        while !draft.file.path().exists() {
            draft = Self::locked_in(folder, &target)?;
        }
        if let Ok(old) = target.metadata() {
            ensure!(old.is_file(), "it is not a file");
            ensure!(!old.permissions().readonly(), "it is read-only");
            draft.file.as_file().set_permissions(old.permissions())?;
        }
        Ok(draft)
    }

    fn locked_in(folder: &Path, target: &Path) -> io::Result<Self> {
        let mut hooks = interrupt::hold();
        // The usual way in which `tempfile` makes a file would hide it from all other users.
        let file =
            Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |path| File::create_new(path))?;
        let _ = file.as_file().lock();
        let path = file.path().to_owned();
        let removal = hooks.add_for_exit(move || drop(fs::remove_file(&path)));
        Ok(Self { target: target.into(), file, _removal: removal })
    }

    pub fn fill(self, contents: &[u8]) -> Result<Self> {
        let mut file = self.file.as_file();
        // Some disks report that they are full only at a sync, and a commit is too late for that.
        let written = file.write_all(contents).and_then(|()| file.sync_all());
        written.with_context(|| cannot_write(&self.target))?;
        Ok(self)
    }

    pub fn commit(self) -> Result<()> {
        let context = || cannot_write(&self.target);
        self.file.as_file().sync_all().with_context(context)?;
        self.file.persist(&self.target).map_err(io::Error::from).with_context(context)?;
        Ok(())
    }
}

/// Removes the drafts in `folder` that are no longer locked. They were left by a command that was killed
/// outright, and could not clean up.
fn remove_abandoned_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::open(entry.path())
            && draft.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Returns where `path` leads through symbolic links, even if nothing is there yet. We write to that place,
/// so that a link is not replaced.
fn follow_links(path: &Path) -> Result<PathBuf> {
    /// The most links that we follow. Linux gives up after as many.
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = path.with_file_name("").join(target);
    }
    bail!("its links lead in a circle")
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

/// Refuses an output that would replace a file that the command reads. `-` is its standard input.
pub fn ensure_is_not_input(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    for input in inputs {
        let input = if input == Path::new("-") { Path::new("/dev/stdin") } else { input };
        ensure!(
            !is_same_file(output, input),
            "{} is an input of this command, so it is left as it is\nhelp: give -o another name",
            shown(output)
        );
    }
    Ok(())
}

/// Replaces or makes `path`, and its folder if need be.
pub fn write(path: &Path, contents: &[u8]) -> Result<()> {
    make_folder_of(path)?;
    Draft::new(path)?.fill(contents)?.commit()
}

/// Locks the file `path` until the result is dropped, after waiting for any other command that has locked it.
pub fn lock(path: &Path, while_waiting: &mut dyn FnMut()) -> Result<File> {
    make_folder_of(path)?;
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let file = file.with_context(|| cannot_write(path))?;
    let is_busy = || matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    if is_busy() {
        interrupt::wait_until(|| {
            while_waiting();
            !is_busy()
        })?;
    }
    Ok(file)
}

pub fn make_folder_of(path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).with_context(|| cannot_write(path))
}
