//! A copy of a program's own files, so that what the program writes does not land in the real ones.
//!
//! The copy mirrors the file system path for path, so `../lib` means what it means outside. The copy of a path
//! is called its *stand-in*. Links and full paths in the copy lead to stand-ins, and its git repository is an
//! empty one. The copy is no sandbox: a program can still work out the path of its real folder, which is why
//! `WatchedCopy` watches the real files.

use std::{
    env,
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, UNIX_EPOCH},
};

use super::{
    folders::is_shared,
    inventory::{Entry, Inventory},
    redirect::Redirection,
    work_folder::WorkFolder,
};
use crate::system::{interrupt, token};

/// The size in bytes of the largest file that is searched for full paths.
const LARGEST_SEARCHED: u64 = 4 << 20;

pub struct PrivateCopy {
    here: PathBuf,
    redirection: Redirection,
    pub lacks_a_cache: bool,
    /// The Rust toolchain that the user has chosen for the real folder.
    toolchain: Option<String>,
    _folder: WorkFolder,
}

impl PrivateCopy {
    /// Writes out the files of a program that runs in `here`.
    pub(super) fn new(here: &Path, inventory: &Inventory) -> io::Result<Self> {
        let folder = WorkFolder::new()?;
        let has_rust = inventory.entries.keys().any(|path| path.extension() == Some("rs".as_ref()));
        let copy = Self {
            toolchain: has_rust.then(|| chosen_toolchain(here)).flatten(),
            here: here.into(),
            redirection: Redirection::new(folder.path().join("copy"), &inventory.roots),
            lacks_a_cache: inventory.lacks_a_cache,
            _folder: folder,
        };
        fs::create_dir_all(copy.current_folder())?;
        for (path, entry) in &inventory.entries {
            if interrupt::must_stop() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            // A file that cannot be read is no use to the program either, but a full disk must be reported.
            match copy.write(path, entry) {
                Err(error) if error.kind() == io::ErrorKind::StorageFull => return Err(error),
                _ => {}
            }
        }
        Ok(copy)
    }

    /// Whether the program runs in a folder such as the home, of which we take only what it names.
    pub fn is_of_a_shared_folder(&self) -> bool {
        is_shared(&self.here)
    }

    pub fn current_folder(&self) -> PathBuf {
        self.redirection.stand_in(&self.here)
    }

    /// Returns `text` with each full path to the program's files replaced by its path in the copy.
    pub fn redirect(&self, text: &str) -> String {
        self.redirection.apply(text)
    }

    /// Writes the stand-in of one of the user's files, with that file's permissions.
    pub fn put(&self, file: &Path, contents: &[u8]) -> io::Result<()> {
        let path = self.redirection.stand_in(file);
        // The program may have put a link in the place of the file, or of a folder above it.
        let nearest = path.ancestors().skip(1).find_map(|above| dunce::canonicalize(above).ok());
        if !nearest.is_some_and(|folder| folder.starts_with(self.redirection.top())) {
            return Err(io::Error::other("its folder has become a link"));
        }
        fs::create_dir_all(path.with_file_name(""))?;
        let _ = fs::remove_file(&path);
        // The file may be the program's source, with full paths in it.
        match str::from_utf8(contents) {
            Ok(text) => fs::write(&path, token::redact(&self.redirect(text)))?,
            Err(_) => fs::write(&path, contents)?,
        }
        #[cfg(unix)]
        if let Ok(original) = file.metadata() {
            fs::set_permissions(&path, original.permissions())?;
        }
        Ok(())
    }

    /// Sets up a command to run in the copy, with the paths in its environment variables pointing there.
    pub fn enter(&self, command: &mut Command) {
        let set = command.get_envs().filter_map(|(name, value)| Some((name.into(), value?.into())));
        for (name, value) in env::vars_os().chain(set).collect::<Vec<_>>() {
            if let Some(value) = value.to_str() {
                command.env(name, self.redirect(value));
            }
        }
        let here = self.current_folder();
        // A build folder that is shared with the user's project would keep our input in their binary.
        let in_copy =
            here.ancestors().take_while(|folder| folder.starts_with(self.redirection.top()));
        let workspace = in_copy.filter(|folder| folder.join("Cargo.toml").is_file()).last();
        for variable in ["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"] {
            command.env(variable, workspace.unwrap_or(&here).join("target"));
        }
        command.envs(self.toolchain.iter().map(|toolchain| ("RUSTUP_TOOLCHAIN", toolchain)));
        for variable in ["GIT_DIR", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"] {
            command.env_remove(variable);
        }
        command.env("GIT_CEILING_DIRECTORIES", self.redirection.top());
        command.env("PWD", &here).env_remove("OLDPWD").current_dir(here);
    }

    fn write(&self, path: &Path, entry: &Entry) -> io::Result<()> {
        let stand_in = self.redirection.stand_in(path);
        fs::create_dir_all(stand_in.with_file_name(""))?;
        match entry {
            Entry::Folder => fs::create_dir_all(stand_in),
            Entry::File => self.copy_file(path, &stand_in),
            Entry::Link(target) => link(path, &self.redirection.stand_in(target), &stand_in),
            Entry::Tool(target) => link(path, target, &stand_in),
            Entry::TooLarge => link(path, path, &stand_in),
            // Scripts ask git for the top of their project, and this is all that it needs to answer.
            Entry::Repository => {
                fs::create_dir_all(stand_in.join("objects"))?;
                fs::create_dir_all(stand_in.join("refs"))?;
                fs::write(stand_in.join("HEAD"), "ref: refs/heads/main\n")
            }
        }
    }

    fn copy_file(&self, file: &Path, stand_in: &Path) -> io::Result<()> {
        let mut original = File::open(file)?;
        let metadata = original.metadata()?;
        let mut copy = File::create_new(stand_in)?;
        // The copy keeps the file's time, since build tools use it to decide what to rebuild.
        let mut time = metadata.modified()?;
        if metadata.len() > LARGEST_SEARCHED {
            io::copy(&mut original, &mut copy)?;
        } else {
            let mut bytes = Vec::new();
            original.read_to_end(&mut bytes)?;
            match str::from_utf8(&bytes) {
                Ok(text) if !text.contains('\0') => {
                    bytes = token::redact(&self.redirect(text)).into();
                }
                // What was built for the user's folder is out of date here.
                _ if self.redirection.is_needed_in(&bytes) => {
                    time = UNIX_EPOCH + Duration::from_secs(1 << 29);
                }
                _ => {}
            }
            copy.write_all(&bytes)?;
        }
        copy.set_modified(time)?;
        #[cfg(unix)]
        copy.set_permissions(metadata.permissions())?;
        Ok(())
    }
}

/// Returns the toolchain that rustup uses in a folder, unless that is its default. Rustup remembers
/// such a choice by the folder's path, so the choice would not hold in a copy.
fn chosen_toolchain(folder: &Path) -> Option<String> {
    let mut rustup = Command::new("rustup");
    rustup.args(["show", "active-toolchain"]).env("RUSTUP_AUTO_INSTALL", "0").current_dir(folder);
    token::withhold_from(&mut rustup);
    let output = rustup.output().ok().filter(|output| output.status.success())?;
    let reply = String::from_utf8(output.stdout).ok()?;
    let (toolchain, reason) = reply.split_once(" (")?;
    (!reason.starts_with("default")).then(|| toolchain.into())
}

#[cfg(unix)]
fn link(_original: &Path, target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// Links to a folder, but copies a file instead, since a link needs a privilege on Windows.
#[cfg(windows)]
fn link(original: &Path, target: &Path, link: &Path) -> io::Result<()> {
    if original.is_dir() {
        std::os::windows::fs::symlink_dir(target, link)
    } else {
        fs::copy(original, link).map(drop)
    }
}
