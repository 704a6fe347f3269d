//! The files that are a program's own: its project, its packages, and whatever else it names.

use std::{
    collections::{BTreeMap, HashSet, VecDeque},
    env, fs,
    path::{Path, PathBuf},
};

use itertools::Itertools;

use super::{
    folders::{
        MANIFESTS, absolute, holds_packages, imports_from, is_a_tool, is_cache, is_shared,
        is_virtual_environment, project_around,
    },
    mentions::{is_script, named_in},
    work_folder,
};
use crate::system::paths::is_same_file;

/// The nearest files are listed first, and the rest is left out once these are reached. Packages and
/// the files that the program names do not count, since it could not run without them.
pub const MOST_ENTRIES: usize = 10_000;
pub const MOST_BYTES: u64 = 256 << 20;
pub const LARGEST_FILE: u64 = 16 << 20;
/// No more scripts than this are searched for the files that they name.
const MOST_SCRIPTS: usize = 100;

/// These may name a virtual environment outside the project.
const ENVIRONMENT_VARIABLES: [&str; 2] = ["VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT"];

pub struct Inventory {
    /// A folder comes before all that is in it.
    pub entries: BTreeMap<PathBuf, Entry>,
    /// The paths that were taken with all that is below them.
    pub roots: Vec<PathBuf>,
    /// Whether a cache is left out, so that the program may have to be built anew.
    pub lacks_a_cache: bool,
    /// The folders that the program runs from.
    starts: Vec<PathBuf>,
    entries_left: usize,
    bytes_left: u64,
}

pub enum Entry {
    Folder,
    File,
    /// It leads to this path, whose stand-in it must lead to in a copy.
    Link(PathBuf),
    /// A virtual environment's link to the system's Python, which works only where it is installed.
    Interpreter(PathBuf),
    /// A `.git`, which is a folder or else a file that leads to one.
    Repository,
}

impl Inventory {
    /// The program runs in `here`, and its command names the paths `named`.
    pub fn of(here: &Path, named: &[PathBuf]) -> Self {
        let own =
            named.iter().cloned().chain(paths_in_variables()).filter(|path| !is_a_tool(path, here));
        let own = own.map(|path| absolute(here, &path)).collect_vec();
        let mut inventory = Self {
            entries: BTreeMap::new(),
            roots: Vec::new(),
            lacks_a_cache: false,
            starts: starts(here, &own),
            entries_left: MOST_ENTRIES,
            bytes_left: MOST_BYTES,
        };

        let starts = inventory.starts.clone();
        let projects = starts.iter().filter_map(|folder| project_around(folder)).collect_vec();
        // The shell may know this folder by another path, through a link.
        let as_typed =
            env::var_os("PWD").map(PathBuf::from).filter(|path| is_same_file(path, here));
        for path in starts.iter().chain(&as_typed).chain(&own) {
            inventory.add_root(path);
        }
        for project in &projects {
            inventory.add_root(project);
        }
        for environment in environments(named) {
            if projects.iter().any(|project| imports_from(&environment, project)) {
                inventory.add_root(&environment);
            }
        }

        let folders = starts.iter().flat_map(|start| start.ancestors());
        let manifests = folders
            .filter(|folder| projects.iter().any(|project| folder.starts_with(project)))
            .flat_map(|folder| MANIFESTS.map(|name| folder.join(name)));
        inventory.add_mentions(own.into_iter().chain(manifests).collect(), here);
        inventory
    }

    /// Adds what some scripts name, and what those files name in turn.
    fn add_mentions(&mut self, mut scripts: VecDeque<PathBuf>, here: &Path) {
        let mut searched: HashSet<PathBuf> = HashSet::new();
        while let Some(script) = scripts.pop_front() {
            let is_installed = script.ancestors().any(holds_packages);
            if is_installed || !is_script(&script) || !searched.insert(script.clone()) {
                continue;
            }
            for path in named_in(&script, here) {
                let is_above_it = self.starts.iter().any(|start| start.starts_with(&path));
                if !is_above_it {
                    self.add_root(&path);
                    scripts.extend((searched.len() < MOST_SCRIPTS).then_some(path));
                }
            }
        }
    }

    /// A file among packages needs them all.
    fn add_root(&mut self, path: &Path) {
        let path = path.ancestors().filter(|above| holds_packages(above)).last().unwrap_or(path);
        let Ok(real) = dunce::canonicalize(path) else { return };
        if is_shared(&real) {
            return;
        }
        for root in [path, &real] {
            if !self.roots.iter().any(|earlier| root.starts_with(earlier)) {
                self.roots.push(root.into());
            }
        }
        let mut unvisited = VecDeque::from_iter(self.add_links_on_way_to(path));
        while let Some(path) = unvisited.pop_front() {
            unvisited.extend(self.visit(path));
        }
    }

    /// Returns the path without links, unless it leads nowhere or to an interpreter.
    fn add_links_on_way_to(&mut self, path: &Path) -> Option<PathBuf> {
        let Some(link) = path.ancestors().filter(|above| above.is_symlink()).last() else {
            return Some(path.into());
        };
        let target = dunce::canonicalize(link).ok()?;
        let environment = link.ancestors().nth(2).filter(|folder| is_virtual_environment(folder));
        if environment.is_some_and(|folder| target.is_file() && !target.starts_with(folder)) {
            self.entries.insert(link.into(), Entry::Interpreter(target));
            return None;
        }
        self.entries.insert(link.into(), Entry::Link(target.clone()));
        self.add_links_on_way_to(&absolute(&target, path.strip_prefix(link).ok()?))
    }

    /// Lists a path that has no links in it, and returns those in it that are to be listed too.
    fn visit(&mut self, path: PathBuf) -> Vec<PathBuf> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if self.entries.contains_key(&path) || name.starts_with(work_folder::PREFIX) {
            return Vec::new();
        }
        let mut inside = Vec::new();
        let entry = if name == ".git" {
            Entry::Repository
        } else if path.is_file() {
            Entry::File
        } else if !path.is_dir() {
            return inside;
        } else if is_cache(&path) {
            self.lacks_a_cache = true;
            return inside;
        } else {
            if !is_shared(&path) {
                inside = self.contents_of(&path);
            }
            Entry::Folder
        };
        self.entries.insert(path, entry);
        inside
    }

    /// What cannot be read is left out, since the program could not read it either.
    fn contents_of(&mut self, folder: &Path) -> Vec<PathBuf> {
        let is_needed = folder.ancestors().any(|above| self.has_its_packages(above));
        let mut contents = Vec::new();
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let path = entry.path();
            if is_needed || self.has_its_packages(&path) || self.makes_room_for(&path) {
                let is_a_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
                contents.extend(if is_a_link {
                    self.add_links_on_way_to(&path)
                } else {
                    Some(path)
                });
            }
        }
        contents
    }

    /// Packages are looked for beside a program and above it. Those of other days are mere files.
    fn has_its_packages(&self, folder: &Path) -> bool {
        let is_within_sight = self.roots.iter().any(|root| root == folder)
            || self.starts.iter().any(|start| start.starts_with(folder.with_file_name("")));
        is_within_sight && holds_packages(folder)
    }

    fn makes_room_for(&mut self, path: &Path) -> bool {
        if self.entries_left == 0 {
            return false;
        }
        let bytes = path.metadata().map_or(0, |file| file.len());
        let fits = bytes <= LARGEST_FILE.min(self.bytes_left);
        if fits {
            self.entries_left -= 1;
            self.bytes_left -= bytes;
        }
        fits
    }
}

/// The current folder, those of the command's scripts, and those that it names.
fn starts(here: &Path, named: &[PathBuf]) -> Vec<PathBuf> {
    let folder_of = |path: &PathBuf| {
        let real = dunce::canonicalize(path).ok()?;
        if real.is_dir() {
            Some(real)
        } else {
            real.parent().filter(|_| is_script(&real)).map(Path::to_owned)
        }
    };
    [here.to_owned()].into_iter().chain(named.iter().filter_map(folder_of)).unique().collect()
}

/// Those that lead out of the current folder, as in `PYTHONPATH=../lib`.
fn paths_in_variables() -> Vec<PathBuf> {
    let paths = env::vars_os().flat_map(|(_, value)| env::split_paths(&value).collect_vec());
    paths.filter(|path| path.starts_with("..")).collect()
}

/// The virtual environments that the command or a variable names.
fn environments(named: &[PathBuf]) -> Vec<PathBuf> {
    let in_variables = ENVIRONMENT_VARIABLES.iter().filter_map(env::var_os).map(PathBuf::from);
    let around = |path: PathBuf| {
        path.ancestors().find(|folder| is_virtual_environment(folder)).map(Path::to_owned)
    };
    named
        .iter()
        .cloned()
        .chain(in_variables)
        .filter(|path| path.is_absolute())
        .filter_map(around)
        .collect()
}
