//! `cargo automata`, which is `automata` for the crate that you are in.

use std::{
    env, io,
    process::{Command, ExitCode},
};

fn main() -> ExitCode {
    // Cargo passes the name of the subcommand as the first argument.
    let mut words = env::args_os().skip(1).peekable();
    words.next_if(|word| word == "automata");

    let name = format!("automata{}", env::consts::EXE_SUFFIX);
    let mut automata = Command::new(env::current_exe().unwrap_or_default().with_file_name(name));
    let code = run(automata.arg("--under-cargo").args(words)).unwrap_or_else(|error| {
        eprintln!("error: cannot start automata: {error}");
        None
    });
    ExitCode::from(code.and_then(|code| u8::try_from(code).ok()).unwrap_or(2))
}

#[cfg(unix)]
fn run(automata: &mut Command) -> io::Result<Option<i32>> {
    Err(std::os::unix::process::CommandExt::exec(automata))
}

#[cfg(not(unix))]
fn run(automata: &mut Command) -> io::Result<Option<i32>> {
    Ok(automata.status()?.code())
}
