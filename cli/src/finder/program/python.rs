//! Finds the commands that start Python 3 and Python 2.

use std::process::Command;

use crate::{
    exec::process::tool,
    model::{Exit, Listener},
};

/// Returns the command for Python 3. On Windows, `python3` is mostly a stub that opens the Store.
pub fn python3() -> Vec<String> {
    if !cfg!(windows) {
        words("python3")
    } else if which::which("py").is_ok() {
        words("py -3")
    } else {
        words("python")
    }
}

/// Finds a command that runs Python 2. Each candidate is really started, since a version manager has commands
/// for versions that it will not run.
pub fn python2(listener: &mut dyn Listener) -> Option<Vec<String>> {
    ["python2", "python2.7", "py -2"].map(words).into_iter().find(|python| {
        let mut command = Command::new(&python[0]);
        command.args(&python[1..]).args(["-c", "import sys; sys.exit(sys.version_info[0] - 2)"]);
        tool::run_quietly(command, listener).is_ok_and(|run| run.exit == Exit::SUCCESS)
    })
}

fn words(command: &str) -> Vec<String> {
    command.split(' ').map(String::from).collect()
}
