//! A copy of a program's project, in which it can be given other inputs than its own file holds.
//!
//! The copy stands in for the file system path for path, so `../lib` means what it means outside.
//! Nothing in it is a link to a file that a build or a program would write.

#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_dir as symlink;
use std::{
    collections::{HashSet, VecDeque},
    env,
    fs::{self, File},
    io,
    path::{Component, Path, PathBuf},
    process::Command,
};

use super::{reads::Reads, work_folder};
use crate::{model::Input, system::paths::is_same_file};

/// The nearest files are copied first, and the rest is left out once these are reached.
const MOST_ENTRIES: usize = 10_000;
const MOST_BYTES: u64 = 256 << 20;
/// A larger file is copied only if the command names it.
const LARGEST_FILE: u64 = 16 << 20;
/// Without a git repository to show where a project ends, it may go this many folders up.
const MOST_LEVELS_UP: usize = 3;

pub struct ProjectCopy {
    /// This stands for the top of the file system.
    top: PathBuf,
    reads: Reads,
    /// The user's paths whose stand-ins get the input.
    input_places: Vec<PathBuf>,
    /// The user's folders that have been copied, with all below them.
    roots: Vec<PathBuf>,
    visited: HashSet<PathBuf>,
    /// The folders above, which are copied only if the program turns out to need more.
    further_up: VecDeque<PathBuf>,
    entries_left: usize,
    bytes_left: u64,
}

impl ProjectCopy {
    pub fn new(work_folder: &Path, reads: &Reads) -> io::Result<Self> {
        let mut copy = Self {
            top: work_folder.join("copy"),
            reads: reads.clone(),
            input_places: reads.places(),
            roots: Vec::new(),
            visited: HashSet::new(),
            further_up: VecDeque::new(),
            entries_left: MOST_ENTRIES,
            bytes_left: MOST_BYTES,
        };
        for place in reads.places() {
            fs::create_dir_all(copy.stand_in(&place).with_file_name(""))?;
        }
        fs::create_dir_all(copy.stand_in(&reads.here))?;
        let named_files = reads.named.iter().filter(|path| path.is_file() && path.is_relative());
        let (in_linked_folders, named_files): (Vec<&PathBuf>, Vec<&PathBuf>) =
            named_files.partition(|path| path.ancestors().any(holds_packages));
        for file in named_files {
            copy.copy_file(&reads.absolute(file))?;
        }
        for folder in reads.folders() {
            copy.copy_tree(&folder);
        }
        for packages in in_linked_folders
            .iter()
            .filter_map(|file| file.ancestors().find(|folder| holds_packages(folder)))
        {
            let _ = copy.link(&reads.absolute(packages));
        }
        for folder in reads.folders() {
            match repository_of(&folder) {
                Some(repository) => copy.copy_tree(repository),
                None => copy.further_up.extend(folders_above(&folder)),
            }
        }
        Ok(copy)
    }

    /// Copies one more of the folders above. Returns whether there was one.
    pub fn widen(&mut self) -> bool {
        self.further_up.retain(|folder| !self.visited.contains(folder));
        let Some(folder) = self.further_up.pop_front() else { return false };
        self.copy_tree(&folder);
        true
    }

    pub fn put_input(&self, input: &Input) -> io::Result<()> {
        let file = self.reads.file_for(input);
        for place in &self.input_places {
            let path = self.stand_in(place);
            let folder = path.with_file_name("");
            fs::create_dir_all(&folder)?;
            // The program may have put a link in the place of the file, or of a folder above it.
            if !dunce::canonicalize(&folder)?.starts_with(&self.top) {
                return Err(io::Error::other("its folder has become a link"));
            }
            let _ = fs::remove_file(&path);
            fs::write(path, &file)?;
        }
        Ok(())
    }

    pub fn current_folder(&self) -> PathBuf {
        self.stand_in(&self.reads.here)
    }

    /// Points any full path of the project in `word` at the copy.
    pub fn redirect(&self, word: &str) -> String {
        let outermost_first =
            self.roots.iter().filter(|root| word.contains(&*root.to_string_lossy()));
        match outermost_first.min_by_key(|root| root.as_os_str().len()) {
            Some(root) if self.has_stand_in(word) => {
                word.replace(&*root.to_string_lossy(), &self.stand_in(root).to_string_lossy())
            }
            _ => word.into(),
        }
    }

    /// A word that is the path of a file which was not copied must stay as it is.
    fn has_stand_in(&self, word: &str) -> bool {
        let path = Path::new(word);
        !path.is_absolute() || !path.exists() || self.stand_in(path).exists()
    }

    pub fn set_environment(&self, command: &mut Command) {
        let here = self.current_folder();
        // A build folder that is shared with the user's project would keep our input in their binary.
        for variable in ["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"] {
            command.env(variable, here.join("target"));
        }
        command.env("PWD", &here).current_dir(here);
    }

    fn stand_in(&self, path: &Path) -> PathBuf {
        let names = path.components().filter(|component| matches!(component, Component::Normal(_)));
        self.top.join(names.collect::<PathBuf>())
    }

    /// What cannot be read is left out, since the program could not read it either.
    fn copy_tree(&mut self, root: &Path) {
        let is_all_of_a_disk = root.parent().is_none();
        if !is_all_of_a_disk {
            self.roots.push(root.into());
        }
        let mut folders = VecDeque::from([root.to_owned()]);
        while let Some(folder) = folders.pop_front() {
            if !self.visited.insert(folder.clone())
                || fs::create_dir_all(self.stand_in(&folder)).is_err()
            {
                continue;
            }
            for entry in
                fs::read_dir(&folder).into_iter().flatten().flatten().take(self.entries_left)
            {
                self.entries_left -= 1;
                let path = entry.path();
                let Ok(metadata) = fs::metadata(&path) else { continue };
                if metadata.is_file() && metadata.len() <= LARGEST_FILE.min(self.bytes_left) {
                    self.bytes_left -= metadata.len();
                    let _ = self.copy_file(&path);
                } else if metadata.is_dir() && !is_all_of_a_disk && !is_left_out(&path) {
                    let is_linked = holds_packages(&path) && self.link(&path).is_ok();
                    if !is_linked {
                        folders.push_back(path);
                    }
                }
            }
        }
    }

    fn copy_file(&mut self, file: &Path) -> io::Result<()> {
        // A link to the input is the input under another name.
        if file.is_symlink() && self.reads.own_file().is_some_and(|own| is_same_file(&own, file)) {
            self.input_places.push(file.into());
        }
        let copy = self.stand_in(file);
        if copy.exists() {
            return Ok(());
        }
        fs::create_dir_all(copy.with_file_name(""))?;
        let mut original = File::open(file)?;
        let metadata = original.metadata()?;
        let mut copy = File::create_new(copy)?;
        io::copy(&mut original, &mut copy)?;
        // Build tools go by the times, and a script needs its permission to run.
        copy.set_modified(metadata.modified()?)?;
        #[cfg(unix)]
        copy.set_permissions(metadata.permissions())?;
        Ok(())
    }

    /// On Windows this needs a privilege. Without it, the folder is copied like any other.
    fn link(&mut self, folder: &Path) -> io::Result<()> {
        let link = self.stand_in(folder);
        fs::create_dir_all(link.with_file_name(""))?;
        if !link.is_symlink() {
            symlink(folder, link)?;
        }
        self.visited.insert(folder.into());
        Ok(())
    }
}

/// Installed packages are many, and are only read.
fn holds_packages(folder: &Path) -> bool {
    folder.ends_with("node_modules") || folder.join("pyvenv.cfg").is_file()
}

fn is_left_out(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let parent = folder.with_file_name("");
    // Cargo marks its `target` in this way, and so do other tools their caches.
    let is_a_cache = folder.join("CACHEDIR.TAG").is_file() && !holds_packages(folder);
    let is_a_setting_at_home = name.starts_with('.') && is_home(&parent);
    let is_a_circle =
        folder.is_symlink() && parent.ancestors().any(|above| is_same_file(above, folder));
    name == ".git"
        || name.starts_with(work_folder::PREFIX)
        || is_a_cache
        || is_a_setting_at_home
        || is_a_circle
}

fn repository_of(folder: &Path) -> Option<&Path> {
    folder.ancestors().take_while(|above| !is_home(above)).find(|above| above.join(".git").exists())
}

/// These end at the home folder, and below one that everybody shares.
fn folders_above(folder: &Path) -> Vec<PathBuf> {
    let is_shared =
        |folder: &Path| folder.parent().is_none() || is_same_file(folder, &env::temp_dir());
    let pairs = folder.ancestors().zip(folder.ancestors().skip(1));
    let within_reach = pairs.take_while(|(below, above)| !is_home(below) && !is_shared(above));
    within_reach.map(|(_, above)| above.into()).take(MOST_LEVELS_UP).collect()
}

fn is_home(folder: &Path) -> bool {
    env::home_dir().is_some_and(|home| is_same_file(&home, folder))
}
