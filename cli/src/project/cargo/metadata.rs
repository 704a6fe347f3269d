//! What `cargo metadata` says about a crate and its workspace.

use std::{
    path::{Component, Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{
    Dependency, DependencyKind, Edition, MetadataCommand, Package, PackageId, semver::Version,
};
use toml_edit::{Item, TableLike};

use crate::{
    exec::tool::{self, Captured},
    model::{Exit, LastLines, Listener},
    project::player_crate::manifest_in,
};

pub struct Metadata {
    pub id: PackageId,
    pub name: String,
    pub version: String,
    /// The crate's folder, with symbolic links resolved.
    pub folder: PathBuf,
    pub workspace_folder: PathBuf,
    /// The build folder, as `CARGO_TARGET_DIR` or `build.target-dir` may have set it.
    pub target: PathBuf,
    pub edition: Edition,
    pub rust_version: Option<Version>,
    pub features: Vec<String>,
    /// The entry for `aoc-runner` among its dependencies.
    pub aoc_runner: Option<Dependency>,
    /// The packages that it reaches by `path`, which are the player's own code too.
    pub helpers: Vec<Helper>,
    /// The names of the packages in its workspace.
    pub members: Vec<String>,
}

pub struct Helper {
    pub name: String,
    pub folder: PathBuf,
}

impl Metadata {
    pub fn of(folder: &Path, listener: &mut dyn Listener) -> Result<Self> {
        let folder = dunce::canonicalize(folder.join("."))?;
        let run = ask_cargo(&folder, listener)?;
        ensure!(
            run.exit == Exit::SUCCESS,
            "cargo cannot read the crate{}",
            LastLines::of(&[&run.stderr])
        );
        let all = MetadataCommand::parse(&run.stdout).ok();
        all.and_then(|all| Self::read(&all, folder, listener))
            .context("`cargo metadata` does not describe the crate")
    }

    /// Returns the names of the player's own packages: the crate and its helpers.
    pub fn own_packages(&self) -> impl Iterator<Item = &String> {
        self.helpers.iter().map(|helper| &helper.name).chain([&self.name])
    }

    /// Returns the innermost of the player's own packages that holds `file`, or all of them if none does.
    pub fn packages_that_may_read(&self, file: &Path) -> Vec<&String> {
        let helpers = self.helpers.iter().map(|helper| (&helper.folder, &helper.name));
        let around = helpers.chain([(&self.folder, &self.name)]);
        let has_dots = file.components().any(|component| component == Component::ParentDir);
        match around.filter(|(folder, _)| file.starts_with(folder) && !has_dots).max() {
            Some((_, name)) => vec![name],
            None => self.own_packages().collect(),
        }
    }

    fn read(
        all: &cargo_metadata::Metadata,
        folder: PathBuf,
        listener: &mut dyn Listener,
    ) -> Option<Self> {
        let package = package_in(&all.packages, &folder)?;
        Some(Self {
            id: package.id.clone(),
            name: package.name.to_string(),
            version: package.version.to_string(),
            workspace_folder: all.workspace_root.clone().into(),
            target: all.target_directory.clone().into(),
            edition: package.edition,
            rust_version: package.rust_version.clone(),
            features: package.features.keys().cloned().collect(),
            aoc_runner: dependencies(package)
                .find(|dependency| dependency.name == "aoc-runner")
                .cloned(),
            helpers: helpers(package, all, listener),
            members: all.packages.iter().map(|member| member.name.to_string()).collect(),
            folder,
        })
    }
}

/// Whether a crate lies inside a workspace that does not list it. Cargo will then not build it.
pub fn is_shut_out_of_workspace(folder: &Path, listener: &mut dyn Listener) -> bool {
    let Ok(folder) = dunce::canonicalize(folder) else { return false };
    folder.ancestors().skip(1).any(|above| above.join("Cargo.toml").exists())
        && ask_cargo(&folder, listener)
            .is_ok_and(|run| run.stderr.contains("in a workspace when it's not"))
}

/// Runs `cargo metadata` in `folder`. With `--no-deps`, cargo needs no network and writes no lock file.
fn ask_cargo(folder: &Path, listener: &mut dyn Listener) -> Result<Captured> {
    let mut cargo = Command::new("cargo");
    cargo.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(folder);
    tool::run_quietly(cargo, listener)
}

fn package_in<'a>(packages: &'a [Package], folder: &Path) -> Option<&'a Package> {
    packages.iter().find(|package| package.manifest_path == folder.join("Cargo.toml"))
}

/// Returns a package's dependencies, except those of its tests and its build script.
fn dependencies(package: &Package) -> impl Iterator<Item = &Dependency> {
    package.dependencies.iter().filter(|dependency| dependency.kind == DependencyKind::Normal)
}

/// Returns the packages that a package reaches by `path`: as its dependencies, as theirs, or as patches.
fn helpers(
    package: &Package,
    all: &cargo_metadata::Metadata,
    listener: &mut dyn Listener,
) -> Vec<Helper> {
    let by_path = |package: &Package| -> Vec<Helper> {
        let helper = |Dependency { name, path, .. }: &Dependency| {
            Some(Helper { name: name.clone(), folder: path.clone()?.into() })
        };
        dependencies(package).filter_map(helper).collect()
    };
    let mut described = all.packages.clone();
    let mut helpers: Vec<Helper> = Vec::new();
    let mut unvisited = by_path(package);
    unvisited.extend(patches_in(all.workspace_root.as_ref()));
    while let Some(helper) = unvisited.pop() {
        if helpers.iter().any(|earlier| earlier.folder == helper.folder) {
            continue;
        }
        // Cargo describes only the members of one workspace at a time.
        if package_in(&described, &helper.folder).is_none()
            && let Ok(run) = ask_cargo(&helper.folder, listener)
            && let Ok(other) = MetadataCommand::parse(&run.stdout)
        {
            described.extend(other.packages);
        }
        unvisited.extend(package_in(&described, &helper.folder).into_iter().flat_map(by_path));
        helpers.push(helper);
    }
    helpers
}

/// Returns the packages that a workspace patches in by `path`. `cargo metadata` does not list them.
fn patches_in(workspace: &Path) -> Vec<Helper> {
    fn entries(table: &Item) -> impl Iterator<Item = (&str, &Item)> {
        table.as_table_like().into_iter().flat_map(TableLike::iter)
    }
    let helper = |(key, patch): (&str, &Item)| {
        let name = patch.get("package").and_then(Item::as_str).unwrap_or(key);
        let folder = dunce::canonicalize(workspace.join(patch.get("path")?.as_str()?)).ok()?;
        Some(Helper { name: name.into(), folder })
    };
    let manifest = manifest_in(workspace).unwrap_or_default();
    let registries = manifest.get("patch").into_iter().flat_map(entries);
    registries.flat_map(|(_, patches)| entries(patches)).filter_map(helper).collect()
}
