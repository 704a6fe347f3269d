//! Running cargo to build a player's crate and its worker, the program that calls its solvers.
//!
//! The worker's source names every solver, but the list of solvers is known only once the crate is compiled.
//! That list seldom changes, so we build both in one go with the last list, and build again only if it was
//! wrong.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, SystemTime},
};

use anyhow::{Result, bail, ensure};
use days::{Library, Registration};
use itertools::Itertools;
use toml_edit::DocumentMut;

use super::{
    contents::BuiltFrom,
    hints::hint_for,
    messages::{Messages, rendered},
    metadata::Metadata,
    package,
    profiles::{self, Kind},
    solver_list::SolverList,
    sources,
    target::{lock_in_target, our_folder_for},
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

/// The most by which a file's time may be off. Some disks keep it only to the second or two.
const COARSEST_FILE_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// A build in which an integer that overflows causes a panic, and not a wrong answer.
    OverflowChecks,
    ForTiming,
}

/// The user's options for a build: `--debug` and `--features`.
#[derive(Clone, Default)]
pub struct BuildOptions {
    pub debug: bool,
    pub features: Vec<String>,
}

struct Build<'a> {
    metadata: Metadata,
    workspace: DocumentMut,
    kind: Kind,
    is_checkout: bool,
    options: &'a BuildOptions,
    /// The folder of the package that we generate.
    ours: PathBuf,
}

/// A run of cargo in which the crate's library has compiled.
struct Compiled {
    start: SystemTime,
    library: PathBuf,
    /// Whether the library was left from an earlier build.
    is_fresh: bool,
    run: Captured,
    messages: Messages,
}

/// Builds the crate and its worker. Returns the worker, and the solvers that it has.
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
    let ours = our_folder_for(&metadata);
    let _held = lock_in_target(&ours, "lock", listener)?;
    // The macros write into the crate's own `target/`, which git may not ignore if cargo builds elsewhere.
    let ignore = metadata.folder.join("target/.gitignore");
    if !ours.starts_with(metadata.folder.join("target")) && !ignore.exists() {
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
    let (worker, built) = Build {
        metadata,
        workspace,
        kind,
        is_checkout: player_crate.year().is_none(),
        options,
        ours,
    }
    .run_on_present_contents(&in_source, listener)?;
    Ok((worker, as_in_source(built, &in_source)))
}

impl Build<'_> {
    /// Cleans each package that has a change which cargo would miss, and then builds. See `BuiltFrom`.
    fn run_on_present_contents(
        &self,
        in_source: &[Registration],
        listener: &mut dyn Listener,
    ) -> Result<(CrateWorker, Vec<Registration>)> {
        let start = SystemTime::now();
        let record = self.ours.join("contents.json");
        let earlier = BuiltFrom::load(&record);
        let mut contents = BuiltFrom::now(earlier.as_ref());
        let stale: Vec<&String> = match &earlier {
            Some(earlier) => contents
                .changed_unseen(earlier)
                .flat_map(|file| self.metadata.packages_that_may_read(file))
                .collect(),
            None if self.ours.join("build").exists() => self.metadata.own_packages().collect(),
            None => Vec::new(),
        };
        for package in stale.into_iter().unique() {
            self.clean(package, listener)?;
        }
        contents.save(&record)?;
        let built = self.run(in_source, listener);
        contents.finish(start, sources::listed_in(&sources::list_in(&self.ours)));
        contents.save(&record)?;
        built
    }

    /// Removes a package's build products in both profiles. A package that is in no build has none.
    fn clean(&self, package: &str, listener: &mut dyn Listener) -> Result<()> {
        for profile in ["dev", "release"] {
            let clean = self.cargo(&["clean", "--package", package, "--profile", profile]);
            let tool::Captured { exit, stderr, .. } = tool::run_quietly(clean, listener)?;
            ensure!(
                exit == Exit::SUCCESS || stderr.contains("did not match any packages"),
                "cannot remove the old build of {package}:\n{}",
                stderr.trim_end()
            );
        }
        Ok(())
    }

    fn run(
        &self,
        in_source: &[Registration],
        listener: &mut dyn Listener,
    ) -> Result<(CrateWorker, Vec<Registration>)> {
        let program = self.program_name();
        let mut list = SolverList::load(self.ours.join(format!("{program}.json")));
        let expected = list.solvers.clone();
        let mut compiled = self.compile(&program, expected.as_deref(), listener)?;
        if compiled.is_fresh && !list.belongs_to(&compiled.library) {
            // An earlier command was stopped before it had read the list, so the macros must write it again.
            self.clean(&self.metadata.name, listener)?;
            compiled = self.compile(&program, expected.as_deref(), listener)?;
        }
        if !compiled.is_fresh {
            list.update(&self.metadata.folder, &compiled.library, compiled.start, in_source)?;
        }
        let solvers = list.solvers.unwrap_or_default();
        if expected.as_ref() != Some(&solvers) {
            compiled = self.compile(&program, Some(&solvers), listener)?;
        }

        let Compiled { run, messages, .. } = compiled;
        let Some(executable) = messages.executable() else {
            let errors =
                messages.from_compiler.iter().map(|error| &error.message.message).join("\n");
            bail!(
                "the program that calls your solvers does not compile{}",
                LastLines::of(&[&errors, &run.stderr])
            );
        };
        ensure!(
            run.exit == Exit::SUCCESS,
            "its worker {}{}",
            run.exit,
            LastLines::of(&[&run.stderr])
        );
        Ok((self.worker(executable, &run.stdout), solvers))
    }

    /// Returns the name of the worker's program. Each kind of build and each set of features has its own, so
    /// that one build does not overwrite another.
    fn program_name(&self) -> String {
        let kind = match self.kind {
            Kind::Debug => "debug",
            Kind::Checked => "checked",
            Kind::Timed => "timed",
        };
        let features = sha256(&self.options.features.join(" "));
        format!("automata-{kind}-{features:.8}")
    }

    /// Runs cargo once. If `solvers` is `None`, it builds only the crate. Otherwise it also builds the worker
    /// and starts it once, which is how we learn the `[env]` of the crate's cargo configuration.
    fn compile(
        &self,
        program: &str,
        solvers: Option<&[Registration]>,
        listener: &mut dyn Listener,
    ) -> Result<Compiled> {
        let mut cargo = if let Some(solvers) = solvers {
            package::write_program(&self.ours, program, solvers, self.is_checkout)?;
            self.cargo(&["run", "--bin", program])
        } else {
            self.cargo(&["build", "--lib"])
        };
        cargo.args(profiles::arguments(self.kind, &self.workspace, &self.metadata));
        cargo.arg("--message-format=json-diagnostic-rendered-ansi");
        CrateWorker::ask_for_new_variables(&mut cargo);
        let start = SystemTime::now() - COARSEST_FILE_TIME;
        let run = tool::run_quietly(cargo, listener)?;
        let messages = Messages::parse(&run.stdout);
        self.pass_on(&messages, listener);
        sources::update(&self.ours, &self.metadata, &messages)?;

        let Some((library, is_fresh)) = messages.library_of(&self.metadata.id) else {
            return Err(self.why_not_compiled(&messages, &run));
        };
        Ok(Compiled { start, library, is_fresh, run, messages })
    }

    fn cargo(&self, action: &[&str]) -> Command {
        let target = self.ours.join("build");
        let mut cargo = Command::new("cargo");
        cargo.args(action).arg("--quiet").current_dir(&self.metadata.folder);
        cargo.arg("--manifest-path").arg(self.ours.join("Cargo.toml"));
        cargo.arg("--target-dir").arg(&target).env("CARGO_BUILD_BUILD_DIR", &target);
        cargo
    }

    /// Passes the compiler's new messages on to the user, except those about our generated package. An error
    /// there comes from an outdated list of solvers, and is not the user's fault.
    fn pass_on(&self, messages: &Messages, listener: &mut dyn Listener) {
        for message in
            messages.news().filter(|message| !message.target.src_path.starts_with(&self.ours))
        {
            for line in rendered(message).lines() {
                listener.hear(Event::Printed(line));
            }
        }
    }

    fn why_not_compiled(&self, messages: &Messages, run: &Captured) -> anyhow::Error {
        let mut text = format!("{} does not compile, so nothing was run", self.metadata.name);
        // The compiler's own errors have been printed already.
        if !run.stderr.contains("previous error") {
            text += &LastLines::of(&[&run.stderr]).to_string();
        }
        for hint in messages.from_compiler.iter().filter_map(hint_for).unique() {
            text += "\nhelp: ";
            text += hint;
        }
        anyhow::Error::msg(text)
    }

    /// Returns the description of the built worker, with the environment to start it in. Cargo's variables
    /// describe our generated package, so they are replaced by those of the player's crate.
    fn worker(&self, program: PathBuf, stdout: &str) -> CrateWorker {
        let Metadata { name, version, folder, .. } = &self.metadata;
        let path = |path: &Path| path.to_string_lossy().into_owned();
        let mut env = CrateWorker::new_variables_in(stdout);
        env.retain(|(name, _)| !name.starts_with("CARGO_PKG_") && name != "CARGO_BUILD_BUILD_DIR");
        // `play` compares the workers of two builds, and the variables come in no fixed order.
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

/// Puts the built solvers in the order of the source, and marks the stubs. Only the source shows either.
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
