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

use anyhow::{Context, Result, ensure};
use toml_edit::{Array, DocumentMut, Item, value};

use super::{
    attributes::{Library, Registration},
    player_crate::{PlayerCrate, manifest_in},
};
use crate::{
    exec::{CrateWorker, WORKER_SOURCES, tool},
    model::{Exit, LastLines, Listener, Notice},
    system::{files, pattern},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// An integer that overflows is a panic, and not a wrong answer.
    OverflowChecks,
    ForTiming,
}

impl Profile {
    /// Each has a program of its own, so that neither undoes the other.
    fn program(self) -> &'static str {
        if self == Self::OverflowChecks { "automata-checked" } else { "automata-timed" }
    }
}

/// A crate's folder and manifest, or those of its workspace.
#[derive(Clone)]
struct Place {
    folder: PathBuf,
    manifest: DocumentMut,
}

/// Returns the worker, and the solvers that it really has.
pub fn build(
    player_crate: &PlayerCrate,
    profile: Profile,
    listener: &mut dyn Listener,
) -> Result<(CrateWorker, Vec<Registration>)> {
    let mut library = Library::read(&player_crate.root);
    let own = Place::at(&player_crate.folder.join("."))?;
    let workspace = own.workspace(listener)?;
    let name = &player_crate.package;
    let folder = own.folder.clone();
    let target = folder.join("target");
    let ours = target.join("automata");
    let lock = ours.join("lock");
    let _held = files::lock(&lock, &mut || listener.notice(Notice::WaitingForLock(lock.clone())))?;
    // In a workspace, the user's own rules may ignore only the `target/` at its top.
    if folder != workspace.folder {
        write_if_changed(&target.join(".gitignore"), b"*\n")?;
    }
    generate(&ours, name, &own, &workspace)?;

    let cargo = |verb: &str| {
        let mut cargo = Command::new("cargo");
        cargo.args([verb, "--release", "--manifest-path"]).arg(ours.join("Cargo.toml"));
        cargo.arg("--target-dir").arg(&target).env("CARGO_BUILD_BUILD_DIR", &target);
        for name in own.helpers(&workspace).chain([&**name]) {
            if profile == Profile::OverflowChecks
                && !turns_off_overflow_checks(&workspace.manifest, name)
            {
                cargo.arg(format!("--config=profile.release.package.{name}.overflow-checks=true"));
            }
        }
        cargo.current_dir(&folder);
        cargo
    };

    // Our empty library brings in the crate's. That is built in sight, since its errors are the user's.
    let start = SystemTime::now();
    let mut first = cargo("build");
    first.arg("--lib");
    ensure!(
        tool::run_visibly(first)? == Exit::SUCCESS,
        "{name} does not compile, so nothing was run"
    );
    add_solvers_that_macros_wrote(&mut library, &target, start)?;

    let main = include_str!("templates/main.rs.in").replace("$LIST", &library.list("season"));
    write_if_changed(&ours.join(format!("src/bin/{}.rs", profile.program())), main.as_bytes())?;
    // Started by cargo, it also learns the `[env]` of the crate's configuration.
    let mut second = cargo("run");
    second.args(["--bin", profile.program(), "--", "--describe"]);
    let description = output_of(second, listener)
        .inspect_err(|_| drop(fs::remove_file(ours.join("completed.json"))))?;
    let lines = |kind| description.lines().filter_map(move |line| line.strip_prefix(kind));
    let program = lines("program ").next().context("cargo has built no worker")?.into();
    let env = lines("env ").filter_map(|line| line.split_once('='));
    let env = env.map(|(name, value)| (name.into(), value.into())).collect();
    Ok((CrateWorker { program, folder, env }, lines("solver ").filter_map(registration).collect()))
}

impl Place {
    fn at(folder: &Path) -> Result<Self> {
        let folder = dunce::canonicalize(folder)?;
        Ok(Self { manifest: manifest_in(&folder)?, folder })
    }

    /// Starting cargo adds to every wait, so it is asked only if there may be a workspace above.
    fn workspace(&self, listener: &mut dyn Listener) -> Result<Self> {
        let names_one = self.manifest.get("package").and_then(|it| it.get("workspace")).is_some();
        if !names_one && !self.folder.ancestors().skip(1).any(|it| it.join("Cargo.toml").exists()) {
            return Ok(self.clone());
        }
        let mut cargo = Command::new("cargo");
        cargo.args(["locate-project", "--workspace", "--message-format=plain"]);
        cargo.current_dir(&self.folder);
        Self::at(&Path::new(output_of(cargo, listener)?.trim_end()).with_file_name(""))
    }

    /// A dependency's `path` must lead to the same place from our package.
    fn make_absolute(&self, dependency: &mut Item) {
        if let Some(path) = dependency.get("path").and_then(Item::as_str) {
            dependency["path"] = value(&*self.folder.join(path).to_string_lossy());
        }
    }

    /// The packages that the crate takes from a `path`, which are the player's own code too.
    fn helpers<'a>(&'a self, workspace: &'a Self) -> impl Iterator<Item = &'a str> {
        let all = self.manifest.get("dependencies").and_then(Item::as_table_like);
        all.into_iter().flat_map(|all| all.iter()).filter_map(|(name, mut dependency)| {
            if dependency.get("workspace").is_some() {
                dependency = workspace.manifest.get("workspace")?.get("dependencies")?.get(name)?;
            }
            dependency.get("path")?;
            Some(dependency.get("package").and_then(Item::as_str).unwrap_or(name))
        })
    }

    fn aoc_runner(&self, table: Option<&Item>) -> Option<Item> {
        let mut dependency = table?.get("dependencies")?.get("aoc-runner")?.clone();
        self.make_absolute(&mut dependency);
        Some(dependency).filter(|it| it.get("workspace").is_none())
    }
}

/// The worker's own code is a library, so that an edit does not compile it again.
fn generate(ours: &Path, name: &str, own: &Place, workspace: &Place) -> Result<()> {
    let manifest = |name: &str, rest: &str| {
        format!("[package]\nname = '{name}'\nversion = '0.0.0'\nedition = '2021'\n{rest}")
            .parse::<DocumentMut>()
    };
    let runner = own.aoc_runner(Some(own.manifest.as_item()));
    let runner = runner.or_else(|| workspace.aoc_runner(workspace.manifest.get("workspace")));
    let mut worker = manifest("automata-worker", "[dependencies]")?;
    worker["dependencies"]["aoc-runner"] = runner.unwrap_or(value("0.3"));

    let tables = "[workspace]\n[features]\n[dependencies]\nautomata-worker.path = 'worker'\n[dependencies.season]";
    let mut top = manifest("automata-season", tables)?;
    top["dependencies"]["season"]["package"] = value(name);
    top["dependencies"]["season"]["path"] = value(&*own.folder.to_string_lossy());
    // With the same features, a solver's `#[cfg]` means the same in our list.
    let features = own.manifest.get("features").and_then(Item::as_table_like);
    for (feature, implied) in features.into_iter().flat_map(|features| features.iter()) {
        let implied = implied.as_array().into_iter().flatten().filter_map(|it| it.as_str());
        let is_a_feature = |it: &&str| features.is_some_and(|features| features.contains_key(it));
        top["features"][feature] = value(implied.filter(is_a_feature).collect::<Array>());
    }
    for table in ["profile", "patch"].into_iter().filter(|it| workspace.manifest.contains_key(it)) {
        top[table] = workspace.manifest[table].clone();
    }
    let registries = top
        .get_mut("patch")
        .and_then(Item::as_table_like_mut)
        .into_iter()
        .flat_map(|it| it.iter_mut());
    for (_, patch) in
        registries.filter_map(|it| it.1.as_table_like_mut()).flat_map(|it| it.iter_mut())
    {
        workspace.make_absolute(patch);
    }

    write_if_changed(&ours.join("Cargo.toml"), top.to_string().as_bytes())?;
    write_if_changed(&ours.join("src/lib.rs"), b"")?;
    write_if_changed(&ours.join("worker/Cargo.toml"), worker.to_string().as_bytes())?;
    for (name, text) in WORKER_SOURCES {
        write_if_changed(&ours.join("worker/src").join(name), text.as_bytes())?;
    }
    // Cargo adds our two packages to the copy, so a second one shows when theirs has changed.
    if let Ok(lock) = fs::read(workspace.folder.join("Cargo.lock"))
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
    let entry = pattern(r#""day":\s*(\d+),\s*"part":\s*(\d),\s*"name":\s*(?:"(.*?)"|null)"#);
    for found in entry.captures_iter(&fs::read_to_string(copy).unwrap_or_default()) {
        let (day, part) = (found[1].parse()?, found[2].parse()?);
        let name = found.get(3).map(|name| name.as_str().to_owned());
        if !library.solvers.iter().any(|it| (it.day, it.part, &it.name) == (day, part, &name)) {
            library.solvers.push(Registration { day, part, name, cfg: String::new() });
        }
    }
    Ok(())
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

fn output_of(cargo: Command, listener: &mut dyn Listener) -> Result<String> {
    let run = tool::run_quietly(cargo, listener)?;
    ensure!(run.exit == Exit::SUCCESS, "`cargo` {}{}", run.exit, LastLines::of(&[&run.stderr]));
    Ok(run.stdout)
}
