//! The build itself.
//!
//! The worker names every solver, and which there are is known only once the crate is compiled. But the
//! list seldom changes, so both are built in one go with the last list, and again only if that was wrong.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, SystemTime},
};

use advent_automata::harness::attributes::{Library, Registration};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use toml_edit::DocumentMut;

use super::{
    hints::hint_for,
    messages::Messages,
    metadata::Metadata,
    package,
    profiles::{self, Kind},
    solver_list::SolverList,
    sources,
    target::lock_in_target,
};
use crate::{
    exec::{
        CrateWorker,
        tool::{self, Captured},
    },
    model::{Event, Exit, LastLines, Listener, Work},
    project::player_crate::{PlayerCrate, manifest_in},
    system::{files, sha256},
};

/// Some disks keep the time of a file only to the second or two.
const COARSEST_FILE_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// An integer that overflows is a panic, and not a wrong answer.
    OverflowChecks,
    ForTiming,
}

/// What the user has asked for.
#[derive(Clone, Default)]
pub struct BuildOptions {
    pub debug: bool,
    pub features: Vec<String>,
}

struct Build<'a> {
    metadata: Metadata,
    workspace: DocumentMut,
    kind: Kind,
    options: &'a BuildOptions,
    /// The folder of our package.
    ours: PathBuf,
}

/// Returns the worker, and the solvers that it has.
pub fn build(
    player_crate: &PlayerCrate,
    profile: Profile,
    options: &BuildOptions,
    listener: &mut dyn Listener,
) -> Result<(CrateWorker, Vec<Registration>)> {
    listener
        .during(Work::Building, |listener| build_worker(player_crate, profile, options, listener))
}

fn build_worker(
    player_crate: &PlayerCrate,
    profile: Profile,
    options: &BuildOptions,
    listener: &mut dyn Listener,
) -> Result<(CrateWorker, Vec<Registration>)> {
    let metadata = Metadata::of(&player_crate.folder, listener)?;
    if let Some(unknown) =
        options.features.iter().find(|feature| !metadata.features.contains(feature))
    {
        let known =
            if metadata.features.is_empty() { "none".into() } else { metadata.features.join(", ") };
        bail!("{} has no feature `{unknown}`\nhelp: it has {known}", metadata.name);
    }
    let ours = metadata.folder.join("target/automata");
    let _held = lock_in_target(&metadata.folder, "lock", listener)?;
    // In a workspace, the user's own rules may ignore only the `target/` at its top.
    let ignore = metadata.folder.join("target/.gitignore");
    if metadata.folder != metadata.workspace_folder && !ignore.exists() {
        files::write(&ignore, b"*\n")?;
    }
    let workspace = manifest_in(&metadata.workspace_folder)?;
    package::generate(&ours, &metadata, &workspace, &options.features)?;

    let in_source = Library::read(&player_crate.root).solvers;
    let kind = match profile {
        _ if options.debug => Kind::Debug,
        Profile::OverflowChecks => Kind::Checked,
        Profile::ForTiming => Kind::Timed,
    };
    let (worker, built) =
        Build { metadata, workspace, kind, options, ours }.run(&in_source, listener)?;
    Ok((worker, as_in_source(built, &in_source)))
}

impl Build<'_> {
    fn run(
        &self,
        in_source: &[Registration],
        listener: &mut dyn Listener,
    ) -> Result<(CrateWorker, Vec<Registration>)> {
        let program = self.program_name();
        let mut list = SolverList::load(self.ours.join(format!("{program}.json")));
        let mut last_words = String::new();
        for _ in 0..4 {
            let expected = list.solvers.clone();
            let start = SystemTime::now() - COARSEST_FILE_TIME;
            let run = self.compile(&program, expected.as_deref(), listener)?;
            let messages = Messages::parse(&run.stdout);
            self.pass_on(&messages, listener);
            sources::update(&self.metadata, &messages)?;

            let Some(artifact) = messages.library_in(&self.metadata.folder) else {
                return Err(self.why_not_compiled(&messages, &run));
            };
            let library = artifact.library.as_deref().context("the crate has no library")?;
            if !artifact.is_fresh {
                list.update(&self.metadata.folder, library, start, in_source)?;
            } else if !list.belongs_to(library) {
                // An earlier command was stopped before it had read the list.
                fs::remove_file(library)?;
                continue;
            }
            match (messages.executable().cloned(), expected) {
                (Some(program), Some(solvers)) if list.solvers.as_ref() == Some(&solvers) => {
                    ensure!(
                        run.exit == Exit::SUCCESS,
                        "its worker {}{}",
                        run.exit,
                        LastLines::of(&[&run.stderr])
                    );
                    return Ok((self.worker(program, &run.stdout), solvers));
                }
                _ => {
                    last_words = messages.diagnostics.iter().map(|error| &error.message).join("\n")
                        + "\n"
                        + &run.stderr;
                }
            }
        }
        bail!(
            "the program that calls your solvers does not compile{}",
            LastLines::of(&[&last_words])
        )
    }

    /// Each kind of build has a program of its own, so that none undoes another.
    fn program_name(&self) -> String {
        let kind = match self.kind {
            Kind::Debug => "debug",
            Kind::Checked => "checked",
            Kind::Timed => "timed",
        };
        let features = sha256(&self.options.features.join(" "));
        format!("automata-{kind}-{features:.8}")
    }

    /// Without a list, only the crate is built. With one, cargo also starts the worker once, which so
    /// learns the `[env]` of the crate's configuration.
    fn compile(
        &self,
        program: &str,
        solvers: Option<&[Registration]>,
        listener: &mut dyn Listener,
    ) -> Result<Captured> {
        let mut cargo = Command::new("cargo");
        if let Some(solvers) = solvers {
            package::write_program(&self.ours, program, solvers)?;
            cargo.args(["run", "--bin", program]);
            CrateWorker::ask_for_new_variables(&mut cargo);
        } else {
            cargo.args(["build", "--lib"]);
        }
        let target = self.ours.join("build");
        cargo.args(["--quiet", "--message-format=json-diagnostic-rendered-ansi"]);
        cargo.arg("--manifest-path").arg(self.ours.join("Cargo.toml"));
        cargo.arg("--target-dir").arg(&target).env("CARGO_BUILD_BUILD_DIR", &target);
        cargo
            .args(profiles::arguments(self.kind, &self.workspace, &self.metadata))
            .current_dir(&self.metadata.folder);
        tool::run_quietly(cargo, listener)
    }

    /// An error in our own package comes of a list that is out of date, and is not the user's.
    fn pass_on(&self, messages: &Messages, listener: &mut dyn Listener) {
        for diagnostic in
            messages.news().filter(|diagnostic| !diagnostic.package.starts_with(&self.ours))
        {
            for line in diagnostic.rendered.lines() {
                listener.hear(Event::Printed(line));
            }
        }
    }

    fn why_not_compiled(&self, messages: &Messages, run: &Captured) -> anyhow::Error {
        let mut text = format!("{} does not compile, so nothing was run", self.metadata.name);
        // The compiler's own errors are in sight already.
        if !run.stderr.contains("previous error") {
            text += &LastLines::of(&[&run.stderr]).to_string();
        }
        for hint in messages.diagnostics.iter().filter_map(hint_for).unique() {
            text += "\nhelp: ";
            text += hint;
        }
        anyhow::Error::msg(text)
    }

    /// Cargo has told the worker about our package, and the solvers must hear of their own.
    fn worker(&self, program: PathBuf, stdout: &str) -> CrateWorker {
        let Metadata { name, version, folder, .. } = &self.metadata;
        let path = |path: &Path| path.to_string_lossy().into_owned();
        let mut env = CrateWorker::new_variables_in(stdout);
        env.retain(|(name, _)| !name.starts_with("CARGO_PKG_") && name != "CARGO_BUILD_BUILD_DIR");
        // Two builds are compared, and these come in no fixed order.
        env.sort();
        env.extend([
            ("CARGO_MANIFEST_DIR".into(), path(folder)),
            ("CARGO_MANIFEST_PATH".into(), path(&folder.join("Cargo.toml"))),
            ("CARGO_PKG_NAME".into(), name.clone()),
            ("CARGO_PKG_VERSION".into(), version.clone()),
        ]);
        if self.options.debug && env::var_os("RUST_BACKTRACE").is_none() {
            env.push(("RUST_BACKTRACE".into(), "1".into()));
        }
        let built_at = program.metadata().and_then(|file| file.modified()).ok();
        let year = CrateWorker::year_in(stdout);
        CrateWorker { program, built_at, year, folder: folder.clone(), env }
    }
}

/// Only the source shows the order of the solvers, and which are stubs.
fn as_in_source(mut built: Vec<Registration>, in_source: &[Registration]) -> Vec<Registration> {
    let position = |solver: &Registration| {
        in_source.iter().position(|written| written.identity() == solver.identity())
    };
    built.sort_by_key(|solver| position(solver).unwrap_or(usize::MAX));
    for solver in &mut built {
        solver.is_stub = position(solver).is_some_and(|position| in_source[position].is_stub);
    }
    built
}
