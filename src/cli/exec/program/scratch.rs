//! A folder of our own for a program's input, so that the user's files are never written.

#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_dir as symlink;
use std::{
    collections::BTreeSet,
    env,
    ffi::OsStr,
    fs::{self, DirEntry},
    io,
    path::{Component, Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use memchr::memmem;
use tempfile::TempDir;

use crate::system::{
    interrupt::{self, Hook},
    paths::shown,
};

/// How scripts in the usual languages ask where they are.
const OWN_PLACE: [&str; 8] = [
    "__file__",
    "sys.path[0]",
    "argv[0]",
    "__dirname",
    "import.meta",
    "__dir__",
    "__FILE__",
    "FindBin",
];

pub struct Scratch {
    folder: TempDir,
    _removal: Hook,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let mut hooks = interrupt::hold();
        let folder = TempDir::with_prefix("automata-").context("cannot make a scratch folder")?;
        let path = folder.path().to_owned();
        let removal = hooks.add_for_exit(move || drop(fs::remove_dir_all(&path)));
        Ok(Self { folder, _removal: removal })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Where a program runs for `--reads`. It stands in for the user's folders, path for path, but has
/// only the input and what the program needs to start.
pub struct Stage {
    /// This stands for the top of the file system.
    top: PathBuf,
    here: PathBuf,
    name: PathBuf,
    /// The places where the program may look for its input.
    pub inputs: BTreeSet<PathBuf>,
    /// The user's folders that it sees as they are.
    linked: Vec<PathBuf>,
}

impl Stage {
    /// Changes `commands` so that they find the files and folders that they name.
    pub fn new(scratch: &Scratch, name: &Path, commands: &mut [Vec<String>]) -> Result<Self> {
        let is_relative =
            !matches!(name.components().next(), Some(Component::RootDir | Component::Prefix(_)));
        ensure!(
            is_relative && name.file_name().is_some(),
            "--reads takes a relative file name, since your own files are never written\n\
             help: have the program open a name such as input.txt, instead of {}",
            shown(name)
        );
        // However far the name climbs, it must stay in the scratch folder.
        let climbs = name.components().filter(|it| *it == Component::ParentDir).count();
        let (top, here) = (scratch.path().join("run/".repeat(climbs + 1)), env::current_dir()?);
        let (inputs, linked) = Default::default();
        let mut stage = Self { top, here: here.clone(), name: name.into(), inputs, linked };
        stage.make_room_in(&here)?;
        commands.iter_mut().try_for_each(|words| stage.bring(words))?;
        // Links come last and replace nothing, so we never write through one.
        for folder in &stage.linked {
            let _ = symlink(folder, stage.stand_in(folder));
        }
        Ok(stage)
    }

    pub fn set(&self, command: &mut Command) {
        command.current_dir(self.stand_in(&self.here));
        // `python3 -m day18` and `java Day18` name no file, and look in the current folder.
        for variable in ["PYTHONPATH", "CLASSPATH"] {
            let usual = env::var_os(variable);
            let all = usual.iter().flat_map(env::split_paths).map(|it| self.here.join(it));
            command.envs(env::join_paths(all.chain([self.here.clone()])).map(|it| (variable, it)));
        }
    }

    fn bring(&mut self, words: &mut [String]) -> Result<()> {
        for (i, word) in words.iter_mut().enumerate() {
            let (path, is_bare) = (self.here.join(&word), !word.contains(['/', '\\']));
            if (i == 0 && is_bare) || !path.exists() || path == self.here.join(&self.name) {
                continue;
            }
            if path.is_dir() && is_bare && !word.ends_with('.') {
                // The word may as well be a number or a module, so it has to stay as it is.
                self.linked.push(path);
            } else {
                let path =
                    self.bring_script(path).with_context(|| format!("cannot copy {word}"))?;
                *word = path.to_string_lossy().into();
            }
        }
        Ok(())
    }

    /// A script that asks where it is will look for the input from there. So a copy of it runs, among
    /// copies of the scripts that it may import: those of its folder and of the two above.
    fn bring_script(&mut self, file: PathBuf) -> io::Result<PathBuf> {
        let source = if file.is_file() { fs::read(&file).unwrap_or_default() } else { Vec::new() };
        let has = |word: &str| memmem::find(&source, word.as_bytes()).is_some();
        // A compiled program has zero bytes, and may have any word.
        if has("\0") || !OWN_PLACE.into_iter().any(has) {
            return Ok(file);
        }
        let file = fs::canonicalize(file)?;
        self.make_room_in(&file.with_file_name(""))?;
        self.copy(&file)?;
        for folder in file.ancestors().skip(1).take(3) {
            self.copy_scripts(folder, file.extension().unwrap_or_default(), true);
        }
        Ok(self.stand_in(&file))
    }

    /// This goes down for as long as folders have scripts. What cannot be read, cannot be imported.
    fn copy_scripts(&mut self, folder: &Path, extension: &OsStr, is_wanted: bool) {
        let entries: Vec<DirEntry> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
        let is_script = |it: &DirEntry| it.path().extension() == Some(extension);
        if !is_wanted && !entries.iter().any(is_script) {
            return;
        }
        let _ = fs::create_dir_all(self.stand_in(folder));
        for entry in entries {
            if entry.file_name() == "node_modules" {
                self.linked.push(entry.path());
            } else if entry.file_type().is_ok_and(|it| it.is_dir()) {
                self.copy_scripts(&entry.path(), extension, false);
            } else if is_script(&entry) || entry.file_name() == "package.json" {
                let _ = self.copy(&entry.path());
            }
        }
    }

    fn copy(&self, file: &Path) -> io::Result<()> {
        let copy = self.stand_in(file);
        if file.is_file() && !copy.exists() { fs::copy(file, copy).map(drop) } else { Ok(()) }
    }

    fn make_room_in(&mut self, folder: &Path) -> io::Result<()> {
        let input = self.stand_in(folder).join(&self.name);
        fs::create_dir_all(input.with_file_name(""))
            .and(fs::create_dir_all(self.stand_in(folder)))?;
        self.inputs.insert(input);
        Ok(())
    }

    fn stand_in(&self, path: &Path) -> PathBuf {
        let names = path.components().filter(|it| matches!(it, Component::Normal(_)));
        self.top.join(names.collect::<PathBuf>())
    }
}
