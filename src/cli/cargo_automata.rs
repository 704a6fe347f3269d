//! `cargo automata`, which is `automata` for the crate that you are in.

use std::{
    env,
    process::{Command, ExitCode},
};

fn main() -> ExitCode {
    let name = format!("automata{}", env::consts::EXE_SUFFIX);
    let mut automata = Command::new(env::current_exe().unwrap_or_default().with_file_name(name));
    // Cargo passes the name of the subcommand as the first argument.
    let words = env::args_os().skip(1).enumerate().filter(|(i, word)| *i > 0 || word != "automata");
    automata.arg("--under-cargo").args(words.map(|(_, word)| word));

    #[cfg(unix)]
    let ended: std::io::Result<std::process::ExitStatus> =
        Err(std::os::unix::process::CommandExt::exec(&mut automata));
    #[cfg(not(unix))]
    let ended = automata.status();
    let code = ended.inspect_err(|error| eprintln!("error: cannot start automata: {error}"));
    ExitCode::from(code.ok().and_then(|status| status.code()?.try_into().ok()).unwrap_or(2))
}
