//! The files that are a program's own: its project, its packages, and whatever else it names.
//!
//! Half of a tool or a library is of no use. So a tool in the project is copied whole, and one that is
//! installed elsewhere is used where it is. Any other folder outside the project is copied whole if it
//! fits, and is otherwise used where it is too.

use std::{
    collections::{BTreeMap, HashSet, VecDeque},
    env, fs,
    path::{Path, PathBuf},
};

use itertools::Itertools;
use walkdir::WalkDir;

use super::{
    folders::{
        MANIFESTS, absolute, holds_packages, imports_from, installation_of, is_a_tool, is_cache,
        is_shared, is_virtual_environment, project_around,
    },
    mentions::{is_script, named_in},
    work_folder,
};
use crate::system::paths::is_same_file;

/// The most files and folders that are listed. The nearest are listed first, and the rest are left out once
/// this limit or `MOST_BYTES` is reached. Packages and the files that the program names do not count, since it
/// could not run without them.
pub const MOST_ENTRIES: usize = 10_000;
pub const MOST_BYTES: u64 = 256 << 20;
pub const LARGEST_FILE: u64 = 16 << 20;
/// The number of searched scripts after which no more are queued to be searched for the files that they name.
const MOST_SCRIPTS: usize = 100;

/// The environment variables that name the virtual environment in use.
const ENVIRONMENT_VARIABLES: [&str; 3] = ["VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT", "CONDA_PREFIX"];

pub struct Inventory {
    /// The listed paths, each with its kind. A folder comes before all that is in it.
    pub entries: BTreeMap<PathBuf, Entry>,
    /// The paths that were taken with all that is below them.
    pub roots: Vec<PathBuf>,
    /// Whether a cache is left out, so that the program may have to be built anew.
    pub lacks_a_cache: bool,
    here: PathBuf,
    /// The folders that the program runs from.
    starts: Vec<PathBuf>,
    /// The projects around the current folder and around the command's scripts.
    projects: Vec<PathBuf>,
    /// The folders of which nothing is left out.
    wholes: Vec<PathBuf>,
    entries_left: usize,
    bytes_left: u64,
}

pub enum Entry {
    Folder,
    File,
    /// A link to this path. In the copy, the link leads to the copy of that path.
    Link(PathBuf),
    /// A link to an installed tool, such as the system's Python. In the copy it leads to the same tool.
    Tool(PathBuf),
    /// A folder outside the project that does not fit into the copy, which links to it instead.
    TooLarge,
    /// A `.git`, which is a folder or else a file that leads to one.
    Repository,
}

impl Inventory {
    /// Lists the files of a program that runs in `here`, and whose command names the paths `named`.
    pub fn of(here: &Path, named: &[PathBuf]) -> Self {
        let is_own = |path: &PathBuf| !is_a_tool(path, here) || is_a_solution(path, here);
        let own = named.iter().cloned().chain(paths_in_variables()).filter(is_own);
        let own = own.map(|path| absolute(here, &path)).collect_vec();
        let mut inventory = Self {
            entries: BTreeMap::new(),
            roots: Vec::new(),
            lacks_a_cache: false,
            here: here.into(),
            starts: starts(here, &own),
            projects: projects(here, &own),
            wholes: Vec::new(),
            entries_left: MOST_ENTRIES,
            bytes_left: MOST_BYTES,
        };

        let starts = inventory.starts.clone();
        let around_starts = starts.iter().filter_map(|folder| project_around(folder)).collect_vec();
        // The shell may know this folder by another path, through a link.
        let as_typed =
            env::var_os("PWD").map(PathBuf::from).filter(|path| is_same_file(path, here));
        for path in starts.iter().chain(&as_typed).chain(&own) {
            inventory.add_root(path);
        }
        for project in &around_starts {
            inventory.add_root(project);
        }
        for environment in environments(named) {
            let belongs_to = |project: &PathBuf| {
                environment.starts_with(project) || imports_from(&environment, project)
            };
            if inventory.projects.iter().any(belongs_to) {
                inventory.add_root(&environment);
            }
        }

        let folders = starts.iter().flat_map(|start| start.ancestors());
        let manifests = folders
            .filter(|folder| around_starts.iter().any(|project| folder.starts_with(project)))
            .flat_map(|folder| MANIFESTS.map(|name| folder.join(name)));
        inventory.add_mentions(own.into_iter().chain(manifests).collect());
        inventory
    }

    /// Returns the shared folders, such as `Desktop`, in which the program lies loose. The current folder
    /// counts only if the program has no project.
    pub fn loose_in(&self) -> impl Iterator<Item = &PathBuf> {
        let is_its_own = |folder: &PathBuf| *folder != self.here || self.projects.is_empty();
        self.starts.iter().filter(move |folder| is_shared(folder) && is_its_own(folder))
    }

    /// Adds what some scripts name, and what those files name in turn.
    fn add_mentions(&mut self, mut scripts: VecDeque<PathBuf>) {
        let mut searched: HashSet<PathBuf> = HashSet::new();
        while let Some(script) = scripts.pop_front() {
            let is_installed = script.ancestors().any(holds_packages);
            if is_installed || !is_script(&script) || !searched.insert(script.clone()) {
                continue;
            }
            for path in named_in(&script, &self.here) {
                let is_above_it = self.starts.iter().any(|start| start.starts_with(&path));
                if !is_above_it {
                    self.add_root(&path);
                    scripts.extend((searched.len() < MOST_SCRIPTS).then_some(path));
                }
            }
        }
    }

    /// Lists a path with all that is below it. A file of a tool or a package brings the whole along.
    fn add_root(&mut self, path: &Path) {
        let packages = path.ancestors().filter(|above| holds_packages(above)).last();
        let tool = packages.or_else(|| installation_of(path, &self.here));
        let path = tool.unwrap_or(path);
        let Ok(real) = dunce::canonicalize(path) else { return };
        if is_shared(&real) || self.is_too_large(&real) {
            return;
        }
        let is_whole = tool.is_some() || self.is_outside(&real);
        if is_whole && !self.wholes.iter().any(|whole| real.starts_with(whole)) {
            // Some of it may have been listed with the project, within the limits.
            self.entries.retain(|listed, _| !listed.starts_with(&real));
            if tool.is_none() && !fits(&real) {
                self.entries.insert(real, Entry::TooLarge);
                self.add_links_on_way_to(path);
                return;
            }
            self.wholes.push(real.clone());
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

    /// Whether a path is a folder that neither lies in one of the projects nor holds one.
    fn is_outside(&self, path: &Path) -> bool {
        let touches = |project: &PathBuf| path.starts_with(project) || project.starts_with(path);
        path.is_dir() && !self.projects.iter().any(touches)
    }

    /// Whether a path is, or lies in, a folder that the copy only links to.
    fn is_too_large(&self, path: &Path) -> bool {
        path.ancestors().any(|above| matches!(self.entries.get(above), Some(Entry::TooLarge)))
    }

    /// Lists the links in a path. Returns the path without them, unless it leads nowhere or to a tool.
    fn add_links_on_way_to(&mut self, path: &Path) -> Option<PathBuf> {
        let Some(link) = path.ancestors().filter(|above| above.is_symlink()).last() else {
            return Some(path.into());
        };
        let target = dunce::canonicalize(link).ok()?;
        let environment = link.ancestors().nth(2).filter(|folder| is_virtual_environment(folder));
        let is_its_python =
            environment.is_some_and(|folder| target.is_file() && !target.starts_with(folder));
        if is_its_python || is_a_tool(&target, &self.here) {
            self.entries.insert(link.into(), Entry::Tool(target));
            return None;
        }
        self.entries.insert(link.into(), Entry::Link(target.clone()));
        self.add_links_on_way_to(&absolute(&target, path.strip_prefix(link).ok()?))
    }

    /// Lists a path that has no links in it. For a folder, returns the paths inside that are to be listed too.
    fn visit(&mut self, path: PathBuf) -> Vec<PathBuf> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_settled = self.entries.contains_key(&path) || self.is_too_large(&path);
        if is_settled || name.starts_with(work_folder::PREFIX) {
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

    /// Returns the paths in a folder that are needed or fit within the limits. What cannot be read is left
    /// out, since the program could not read it either.
    fn contents_of(&mut self, folder: &Path) -> Vec<PathBuf> {
        let is_needed = folder.ancestors().any(|above| self.is_needed_whole(above));
        let mut contents = Vec::new();
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let path = entry.path();
            if is_needed || self.is_needed_whole(&path) || self.makes_room_for(&path) {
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

    /// Whether the program names a folder as a tool, or would find its packages there: beside it or above.
    fn is_needed_whole(&self, folder: &Path) -> bool {
        let is_within_sight =
            self.starts.iter().any(|start| start.starts_with(folder.with_file_name("")));
        self.wholes.iter().any(|whole| whole == folder) || is_within_sight && holds_packages(folder)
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

/// Whether all that a folder holds is within the limits.
fn fits(folder: &Path) -> bool {
    let is_copied = |path: &Path| !path.ends_with(".git") && !is_cache(path);
    let entries = WalkDir::new(folder).into_iter().filter_entry(|entry| is_copied(entry.path()));
    let files = entries.flatten().flat_map(|entry| entry.metadata());
    let sizes = files.map(|file| file.len()).take(MOST_ENTRIES + 1).collect_vec();
    sizes.len() <= MOST_ENTRIES && sizes.iter().sum::<u64>() <= MOST_BYTES
}

/// Returns the projects around the current folder and around the command's scripts.
fn projects(here: &Path, named: &[PathBuf]) -> Vec<PathBuf> {
    let scripts = named.iter().filter(|path| path.is_file()).cloned().collect_vec();
    starts(here, &scripts).iter().filter_map(|folder| project_around(folder)).map_into().collect()
}

/// Whether a file that the command names is the user's source, though it lies among tools, as in `/opt`.
fn is_a_solution(path: &Path, here: &Path) -> bool {
    let is_installed =
        installation_of(path, here).is_some() || path.ancestors().any(holds_packages);
    path.extension().is_some() && is_script(path) && !is_installed
}

/// Returns the folders that the program runs from: the current folder, the folders of the command's scripts,
/// and the folders that the command names.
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

/// Returns the paths in environment variables that lead out of the current folder, as in `PYTHONPATH=../lib`.
fn paths_in_variables() -> Vec<PathBuf> {
    let paths = env::vars_os().flat_map(|(_, value)| env::split_paths(&value).collect_vec());
    paths.filter(|path| path.starts_with("..")).collect()
}

/// Returns the virtual environments that the command or a variable names.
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
