//! Building a worker for a crate's solvers, in a package that we generate under its `target/`.
//!
//! Cargo takes the lock file, the patches and the profile only from the package at the top. So the
//! generated one gets copies of the crate's.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::SystemTime,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;
use toml_edit::{Array, DocumentMut, Item, value};

use super::{Season, manifest_in};
use crate::{
    attributes::{Library, Registration},
    files,
    paths::shown,
    runner::{Captured, Host, WORKER_SOURCE, run_in_sight},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    /// An integer that overflows is a panic, and not a wrong answer.
    Checked,
    ForTiming,
}

impl Build {
    /// Each has a program of its own, so that neither undoes the other.
    fn program(self) -> &'static str {
        if self == Self::Checked { "automata-checked" } else { "automata-timed" }
    }
}

/// What we need of `cargo metadata`.
struct Package {
    name: String,
    folder: PathBuf,
    workspace: PathBuf,
    /// The package's own entry.
    fields: Value,
}

impl Season {
    /// Returns the worker, and the solvers that it really has.
    pub(super) fn build(
        &self,
        mut library: Library,
        build: Build,
    ) -> Result<(Host, Vec<Registration>)> {
        let package = self.metadata()?;
        let (folder, theirs) = (package.folder.clone(), manifest_in(&package.workspace)?);
        let (target, ours) = (folder.join("target"), folder.join("target/automata"));
        let _lock = files::lock(&ours.join("lock"))?;
        // In a workspace, the user's own rules may ignore only the `target/` at its top.
        if folder != package.workspace {
            write_if_changed(&target.join(".gitignore"), b"*\n")?;
        }
        generate(&ours, &package, &theirs)?;

        let cargo = || {
            let mut cargo = Command::new("cargo");
            cargo.args(["build", "--release", "--manifest-path"]).arg(ours.join("Cargo.toml"));
            cargo.arg("--target-dir").arg(&target).env("CARGO_BUILD_BUILD_DIR", &target);
            if build == Build::Checked && !turns_off_overflow_checks(&theirs, &package.name) {
                cargo.arg(format!(
                    "--config=profile.release.package.{}.overflow-checks=true",
                    package.name
                ));
            }
            cargo.current_dir(&folder);
            cargo
        };

        // Our empty library brings in the crate's. That is built in sight, since its errors are the user's.
        let (mut first, start) = (cargo(), SystemTime::now());
        first.arg("--lib");
        ensure!(run_in_sight(first)?, "{} does not compile, so nothing was run", package.name);
        add_solvers_that_macros_wrote(&mut library, &target, start)?;

        let main = include_str!("templates/main.rs.in").replace("$LIST", &library.list("season"));
        write_if_changed(&ours.join(format!("src/bin/{}.rs", build.program())), main.as_bytes())?;
        let mut second = cargo();
        second.args(["--bin", build.program(), "--message-format=json-render-diagnostics"]);
        let messages = output_of(second)
            .inspect_err(|_| drop(fs::remove_file(ours.join("completed.json"))))?;
        let last = messages.lines().rev().flat_map(serde_json::from_str::<Value>);
        let program = last.into_iter().find_map(|it| it["executable"].as_str().map(PathBuf::from));
        let host = Host { program: program.context("cargo has built no worker")?, folder };

        let mut list = Command::new(&host.program);
        list.arg("--list");
        Ok((host, output_of(list)?.lines().filter_map(registration).collect()))
    }

    fn metadata(&self) -> Result<Package> {
        let mut cargo = Command::new("cargo");
        cargo
            .args(["metadata", "--no-deps", "--format-version=1"])
            .current_dir(self.folder.join("."));
        let metadata: Value = serde_json::from_str(&output_of(cargo)?)?;
        let package = || {
            let fields =
                items(&metadata["packages"]).find(|it| it["name"] == *self.package)?.clone();
            let folder = Path::new(fields["manifest_path"].as_str()?).with_file_name("");
            let workspace = metadata["workspace_root"].as_str()?.into();
            Some(Package { name: self.package.clone(), folder, workspace, fields })
        };
        package().context("cargo does not know the crate's package")
    }
}

/// The worker's own code is a library, so that an edit does not compile it again.
fn generate(ours: &Path, package: &Package, theirs: &DocumentMut) -> Result<()> {
    let Package { name, folder, workspace, fields } = package;
    let manifest = |name: &str, rest: &str| {
        format!("[package]\nname = '{name}'\nversion = '0.0.0'\nedition = '2021'\n{rest}")
            .parse::<DocumentMut>()
    };
    let Some(runner) = items(&fields["dependencies"]).find(|it| it["name"] == "aoc-runner") else {
        bail!("{name} does not depend on aoc-runner\nhelp: `cargo add aoc-runner` adds it");
    };
    let mut worker = manifest("automata-worker", "[dependencies.aoc-runner]")?;
    let (key, source) =
        if runner["path"].is_null() { ("version", "req") } else { ("path", "path") };
    worker["dependencies"]["aoc-runner"][key] = value(runner[source].as_str().unwrap_or_default());

    let tables = "[workspace]\n[features]\n[dependencies]\nautomata-worker.path = 'worker'\n[dependencies.season]";
    let mut top = manifest("automata-season", tables)?;
    top["dependencies"]["season"]["package"] = value(name);
    top["dependencies"]["season"]["path"] = value(&*folder.to_string_lossy());
    // With the same features, a solver's `#[cfg]` means the same in our list.
    for (feature, implied) in fields["features"].as_object().into_iter().flatten() {
        let implied = items(implied)
            .filter_map(Value::as_str)
            .filter(|&it| fields["features"][it].is_array());
        top["features"][feature] = value(implied.collect::<Array>());
    }
    for table in ["profile", "patch"].into_iter().filter(|table| theirs.contains_key(table)) {
        top[table] = theirs[table].clone();
    }
    let registries = top
        .get_mut("patch")
        .and_then(Item::as_table_like_mut)
        .into_iter()
        .flat_map(|it| it.iter_mut());
    for (_, patch) in
        registries.filter_map(|it| it.1.as_table_like_mut()).flat_map(|it| it.iter_mut())
    {
        if let Some(path) =
            patch.get("path").and_then(Item::as_str).map(|path| workspace.join(path))
        {
            patch["path"] = value(&*path.to_string_lossy());
        }
    }

    write_if_changed(&ours.join("Cargo.toml"), top.to_string().as_bytes())?;
    write_if_changed(&ours.join("src/lib.rs"), b"")?;
    write_if_changed(&ours.join("worker/Cargo.toml"), worker.to_string().as_bytes())?;
    write_if_changed(&ours.join("worker/src/lib.rs"), WORKER_SOURCE.as_bytes())?;
    // Cargo adds our two packages to the copy, so a second one shows when theirs has changed.
    if let Ok(lock) = fs::read(workspace.join("Cargo.lock"))
        && write_if_changed(&ours.join("their.lock"), &lock)?
    {
        files::write(&ours.join("Cargo.lock"), &lock)?;
    }
    Ok(())
}

fn turns_off_overflow_checks(manifest: &DocumentMut, package: &str) -> bool {
    let release = manifest.get("profile").and_then(|profile| profile.get("release"));
    let own = release.and_then(|release| release.get("package")?.get(package));
    own.into_iter().chain(release).find_map(|it| it.get("overflow-checks")?.as_bool())
        == Some(false)
}

/// Only the macros' own list has these. An editor may empty it at any time, so it counts only if
/// our build has just written it, and then a copy is kept.
fn add_solvers_that_macros_wrote(
    library: &mut Library,
    target: &Path,
    start: SystemTime,
) -> Result<()> {
    let (theirs, copy) =
        (target.join("aoc/completed.json"), target.join("automata/completed.json"));
    if theirs.metadata().and_then(|file| file.modified()).is_ok_and(|time| time >= start) {
        write_if_changed(&copy, &fs::read(theirs)?)?;
    }
    let completed: Value =
        serde_json::from_str(&fs::read_to_string(copy).unwrap_or_default()).unwrap_or_default();
    for solver in items(&completed["parts"]) {
        let [day, part] = ["day", "part"]
            .map(|field| solver[field].as_u64().and_then(|it| u8::try_from(it).ok()));
        let (Some(day), Some(part)) = (day, part) else { continue };
        let name = solver["name"].as_str().map(String::from);
        if !library.solvers.iter().any(|it| (it.day, it.part, &it.name) == (day, part, &name)) {
            library.solvers.push(Registration { day, part, name, cfg: String::new() });
        }
    }
    Ok(())
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn registration(line: &str) -> Option<Registration> {
    let mut words = line.split_whitespace();
    let (day, part) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    Some(Registration { day, part, name: words.next().map(String::from), cfg: String::new() })
}

/// A new time on a file would make cargo compile it again.
fn write_if_changed(path: &Path, contents: &[u8]) -> Result<bool> {
    let has_changed = fs::read(path).ok().as_deref() != Some(contents);
    if has_changed {
        files::write(path, contents)?;
    }
    Ok(has_changed)
}

fn output_of(command: Command) -> Result<String> {
    let name = shown(command.get_program().as_ref());
    let run = Captured::from_tool(command).map_err(|failure| anyhow!("the build {failure}"))?;
    ensure!(run.status.success(), "`{name}` {}", run.complaint());
    Ok(run.stdout)
}
