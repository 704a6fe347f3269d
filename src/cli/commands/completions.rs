//! `automata completions`: a script for a shell.

use anyhow::Result;
use clap_complete::Shell;

use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// The shell that the script is for
    shell: Shell,
}

pub fn run(mut command: clap::Command, args: &Args) -> Result<()> {
    // The generator panics if it cannot write, so it does not get the pipe itself.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "automata", &mut script);
    terminal::output(|out| out.write_all(&script))
}
