//! `cargo automata`, which is `automata` for the crate that you are in.

use std::{
    env,
    ffi::OsString,
    io,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

fn main() -> ExitCode {
    // Cargo passes the name of the subcommand as the first argument.
    let mut words = env::args_os().skip(1).peekable();
    words.next_if(|word| word == "automata");
    let words: Vec<OsString> = words.collect();

    let names_a_crate = words.iter().any(|word| word.to_string_lossy().starts_with("--crate"));
    let automata = match checkout_around().filter(|_| !names_a_crate) {
        Some(checkout) => built_from(&checkout),
        None => Ok(installed()),
    };
    let code =
        automata.and_then(|mut automata| run(automata.args(words))).unwrap_or_else(|error| {
            eprintln!("error: cannot start automata: {error}");
            None
        });
    ExitCode::from(code.and_then(|code| u8::try_from(code).ok()).unwrap_or(2))
}

/// Our own checkout, unless we are in a player's crate inside it.
fn checkout_around() -> Option<PathBuf> {
    let here = env::current_dir().ok()?;
    let package = here.ancestors().find(|folder| folder.join("Cargo.toml").is_file())?;
    let top = if package.ends_with("cli") { package.parent()? } else { package };
    (top.join("input/0").is_dir() && top.join("cli/Cargo.toml").is_file()).then(|| top.into())
}

fn installed() -> Command {
    let name = format!("automata{}", env::consts::EXE_SUFFIX);
    let mut automata = Command::new(env::current_exe().unwrap_or_default().with_file_name(name));
    automata.arg("--under-cargo");
    automata
}

/// The checkout's solvers are compiled into `automata`, so there it is built from the code on disk.
fn built_from(checkout: &Path) -> io::Result<Command> {
    let cargo = |action: &str| {
        let mut cargo = Command::new("cargo");
        cargo.args([action, "--release", "--bin", "automata"]);
        cargo.arg("--manifest-path").arg(checkout.join("cli/Cargo.toml"));
        cargo.arg("--config").arg(checkout.join("cli/.cargo/config.toml"));
        cargo
    };
    // `cargo run` alone would exit with 101 here, which is none of our codes.
    if !cargo("build").status()?.success() {
        return Err(io::Error::other("the code in this checkout does not compile"));
    }
    let mut automata = cargo("run");
    automata.args(["--quiet", "--", "--from-checkout"]);
    Ok(automata)
}

#[cfg(unix)]
fn run(automata: &mut Command) -> io::Result<Option<i32>> {
    Err(std::os::unix::process::CommandExt::exec(automata))
}

#[cfg(not(unix))]
fn run(automata: &mut Command) -> io::Result<Option<i32>> {
    Ok(automata.status()?.code())
}
