//! What `cargo metadata` says about a crate and its workspace.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{
    exec::tool::{self, Captured},
    model::{Exit, LastLines, Listener},
};

#[derive(Default)]
pub struct Metadata {
    pub name: String,
    pub version: String,
    /// Without links.
    pub folder: PathBuf,
    pub workspace_folder: PathBuf,
    pub edition: String,
    pub rust_version: Option<String>,
    pub features: Vec<String>,
    /// The entry for `aoc-runner` among its dependencies.
    pub aoc_runner: Option<Value>,
    /// The packages that it takes from a `path`, which are the player's own code too.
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
        let all: Option<Value> = run.stdout.parse().ok();
        all.and_then(|all| Self::read(&all, folder))
            .context("`cargo metadata` does not describe the crate")
    }

    /// The crate and its helpers.
    pub fn own_packages(&self) -> impl Iterator<Item = &String> {
        self.helpers.iter().map(|helper| &helper.name).chain([&self.name])
    }

    fn read(all: &Value, folder: PathBuf) -> Option<Self> {
        let packages = all["packages"].as_array()?;
        let package = package_in(packages, &folder)?;
        Some(Self {
            name: text(&package["name"])?,
            version: text(&package["version"])?,
            workspace_folder: text(&all["workspace_root"])?.into(),
            edition: text(&package["edition"])?,
            rust_version: text(&package["rust_version"]),
            features: package["features"].as_object()?.keys().cloned().collect(),
            aoc_runner: dependencies(package)
                .find(|dependency| dependency["name"] == "aoc-runner")
                .cloned(),
            helpers: helpers(package, packages),
            members: packages.iter().filter_map(|member| text(&member["name"])).collect(),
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

/// Without its dependencies, cargo needs no network and writes no lock file.
fn ask_cargo(folder: &Path, listener: &mut dyn Listener) -> Result<Captured> {
    let mut cargo = Command::new("cargo");
    cargo.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(folder);
    tool::run_quietly(cargo, listener)
}

fn package_in<'a>(packages: &'a [Value], folder: &Path) -> Option<&'a Value> {
    let manifest = folder.join("Cargo.toml");
    packages
        .iter()
        .find(|package| package["manifest_path"].as_str().map(Path::new) == Some(&manifest))
}

/// Those of tests and build scripts are left out.
fn dependencies(package: &Value) -> impl Iterator<Item = &Value> {
    package["dependencies"]
        .as_array()
        .into_iter()
        .flatten()
        .filter(|dependency| dependency["kind"].is_null())
}

/// The helpers of a helper are known too, if that is in the workspace.
fn helpers(package: &Value, packages: &[Value]) -> Vec<Helper> {
    let mut helpers: Vec<Helper> = Vec::new();
    let mut unvisited = vec![package];
    while let Some(package) = unvisited.pop() {
        for dependency in dependencies(package) {
            if let Some(name) = text(&dependency["name"])
                && let Some(folder) = text(&dependency["path"]).map(PathBuf::from)
                && helpers.iter().all(|helper| helper.folder != folder)
            {
                unvisited.extend(package_in(packages, &folder));
                helpers.push(Helper { name, folder });
            }
        }
    }
    helpers
}

pub fn text(value: &Value) -> Option<String> {
    value.as_str().map(String::from)
}
