//! Writing files so that nothing is lost half way.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

/// A file that takes its place only when it is whole. Dropped before that, it leaves no trace.
pub struct Draft {
    path: PathBuf,
    pub file: NamedTempFile,
}

impl Draft {
    /// Fails now, not after the work, if `path` cannot be written.
    pub fn new(path: &Path) -> Result<Self> {
        Self::beside(path).with_context(|| cannot_write(path))
    }

    fn beside(path: &Path) -> Result<Self> {
        // Write through a link, not over it.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder =
            path.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        let create = |name: &Path| File::create_new(name);
        let file = tempfile::Builder::new().prefix(".automata-").make_in(folder, create)?;
        if let Ok(old) = path.metadata() {
            ensure!(old.is_file(), "it is not a file");
            ensure!(!old.permissions().readonly(), "it is read-only");
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { path, file })
    }

    pub fn commit(self) -> Result<()> {
        let Self { path, file } = self;
        let done = file.as_file().sync_all().and_then(|()| Ok(file.persist(&path)?));
        done.map(drop).with_context(|| cannot_write(&path))
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Replaces or makes `path`, and its folder if need be.
pub fn write(path: &Path, contents: &[u8]) -> Result<()> {
    make_folder_of(path)?;
    let mut draft = Draft::new(path)?;
    draft.file.write_all(contents).with_context(|| cannot_write(path))?;
    draft.commit()
}

/// Copies `path` to the first of `path.1.bak`, `path.2.bak` and so on that is free.
pub fn back_up(path: &Path) -> Result<PathBuf> {
    for n in 1..1000 {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".{n}.bak"));
        let copied = File::create_new(&name).and_then(|mut backup| {
            io::copy(&mut File::open(path)?, &mut backup)?;
            backup.sync_all()
        });
        match copied {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            done => return done.with_context(|| cannot_write(name.as_ref())).map(|()| name.into()),
        }
    }
    bail!("{} has too many backups: remove some", path.display())
}

/// Waits for other commands to let go of `path`, and holds it until the result is dropped.
pub fn lock(path: &Path) -> Result<File> {
    make_folder_of(path)?;
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
    file.and_then(|file| file.lock().map(|()| file)).with_context(|| cannot_write(path))
}

fn make_folder_of(path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).with_context(|| cannot_write(path))
}
