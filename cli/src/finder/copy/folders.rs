//! What kind of folder a path is: a project, a cache, installed packages, or one for all sorts of things.

use std::{
    env, fs, io,
    path::{Component, Path, PathBuf},
    sync::LazyLock,
};

/// The names of the files that mark a project. Build tools look for these in the folders above the one that
/// they are started in.
pub const MANIFESTS: [&str; 6] =
    ["Cargo.toml", "package.json", "pyproject.toml", "go.mod", "pom.xml", "Makefile"];

/// The folders of an installed tool: its programs first, and then what they need.
const PARTS: [&str; 5] = ["bin", "lib", "lib64", "lib-python", "include"];

/// Returns the current folder, by a path that has no links in it.
pub fn current_folder() -> io::Result<PathBuf> {
    dunce::canonicalize(env::current_dir()?)
}

/// Returns the full path of `path` as seen from `folder`, without any `..`. Links are left as they are.
pub fn absolute(folder: &Path, path: &Path) -> PathBuf {
    let mut absolute = PathBuf::new();
    for component in folder.join(path).components() {
        match component {
            Component::ParentDir => drop(absolute.pop()),
            Component::CurDir => {}
            other => absolute.push(other),
        }
    }
    absolute
}

/// Whether a folder holds unrelated files, as the home folder, `Downloads` and `/tmp` do. A file does not
/// belong to a program merely because both lie in such a folder.
pub fn is_shared(folder: &Path) -> bool {
    static SHARED: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let mut shared = vec![env::temp_dir(), "/tmp".into()];
        if let Some(home) = env::home_dir() {
            shared.extend(["", "Desktop", "Documents", "Downloads"].map(|name| home.join(name)));
        }
        shared.iter().flat_map(dunce::canonicalize).collect()
    });
    folder.parent().is_none() || SHARED.iter().any(|shared| shared.starts_with(folder))
}

/// Whether a folder is the user's home or lies in it.
pub fn is_in_home(folder: &Path) -> bool {
    let home = env::home_dir().and_then(|home| dunce::canonicalize(home).ok());
    home.is_some_and(|home| folder.starts_with(home))
}

/// Returns the project that a folder belongs to: the git repository around it, or else the outermost folder
/// with a manifest, or else the folder itself. A shared folder is never a project.
pub fn project_around(folder: &Path) -> Option<&Path> {
    let within_reach = || folder.ancestors().take_while(|above| !is_shared(above));
    let has_manifest = |above: &&Path| MANIFESTS.iter().any(|name| above.join(name).is_file());
    within_reach()
        .find(|above| above.join(".git").exists())
        .or_else(|| within_reach().filter(has_manifest).last())
        .or_else(|| within_reach().next())
}

/// Whether a package manager has filled a folder, which then works only as a whole.
pub fn holds_packages(folder: &Path) -> bool {
    folder.ends_with("node_modules") || is_virtual_environment(folder)
}

/// Whether a folder is an environment of Python's `venv` or of conda.
pub fn is_virtual_environment(folder: &Path) -> bool {
    folder.join("pyvenv.cfg").is_file() || folder.join("conda-meta").is_dir()
}

/// Returns the folder into which the tool at `path` was unpacked, such as `pypy` for `pypy/bin/pypy3`.
///
/// We know one by a `bin` with a `lib` beside it. A project may have those too, so a folder with a
/// repository or a manifest is none, and nor is a folder around `here`.
pub fn installation_of<'a>(path: &'a Path, here: &Path) -> Option<&'a Path> {
    let is_a_part = |folder: &&Path| PARTS.iter().any(|name| folder.ends_with(name));
    path.ancestors().filter(is_a_part).filter_map(Path::parent).find(|folder| {
        let has = |name: &&str| folder.join(name).exists();
        let is_a_project = has(&".git") || MANIFESTS.iter().any(has) || here.starts_with(folder);
        has(&"bin") && PARTS[1..].iter().any(has) && !is_a_project && !is_shared(folder)
    })
}

/// Whether a folder is marked as a cache, as cargo marks its `target`.
pub fn is_cache(folder: &Path) -> bool {
    folder.join("CACHEDIR.TAG").is_file() && !holds_packages(folder)
}

/// Whether a virtual environment imports from `project`, as after `pip install -e`.
pub fn imports_from(environment: &Path, project: &Path) -> bool {
    let entries = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten();
    let versions = entries(environment.join("lib")).map(|version| version.path());
    let libraries = versions.chain([environment.join("Lib")]);
    let project = project.to_string_lossy();
    libraries
        .flat_map(|library| entries(library.join("site-packages")))
        .any(|file| fs::read_to_string(file.path()).is_ok_and(|text| text.contains(&*project)))
}

/// Whether a full path leads to the system or to an installed tool, which works the same from a copy.
pub fn is_a_tool(path: &Path, here: &Path) -> bool {
    const SYSTEM: [&str; 9] =
        ["/bin", "/dev", "/etc", "/lib", "/nix", "/opt", "/proc", "/sys", "/usr"];
    let is_in_project = project_around(here).is_some_and(|project| path.starts_with(project));
    if !path.has_root() || is_in_project || path.parent() == Some(here) {
        return false;
    }
    let search_path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&search_path).any(|folder| path.parent() == Some(&folder))
        || path.ancestors().any(is_virtual_environment)
        || installation_of(path, here).is_some()
        || SYSTEM.iter().any(|folder| path.starts_with(folder) && !here.starts_with(folder))
}
