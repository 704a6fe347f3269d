//! `cargo automata`, which is `automata` for the crate that you are in.

use std::{
    env,
    process::{Command, ExitCode},
};

fn main() -> ExitCode {
    let name = format!("automata{}", env::consts::EXE_SUFFIX);
    let mut automata = Command::new(env::current_exe().unwrap_or_default().with_file_name(name));
    // Cargo passes the name of the subcommand as the first argument.
    let mut words = env::args_os().skip(1).peekable();
    words.next_if(|word| word == "automata");
    automata.arg("--under-cargo").args(words);

    #[cfg(unix)]
    let ended: std::io::Result<std::process::ExitStatus> =
        Err(std::os::unix::process::CommandExt::exec(&mut automata));
    #[cfg(not(unix))]
    let ended = automata.status();
    let code = match ended {
        Ok(status) => status.code().and_then(|code| u8::try_from(code).ok()),
        Err(error) => {
            eprintln!("error: cannot start automata: {error}");
            None
        }
    };
    ExitCode::from(code.unwrap_or(2))
}
