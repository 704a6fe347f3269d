//! `automata completions`: a script for a shell.

use anyhow::Result;
use clap_complete::Shell;

use super::{Status, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(mut command: clap::Command, args: &Args) -> Result<Status> {
    // The generator panics if it cannot write, so it does not get the pipe itself.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "automata", &mut script);
    terminal::output(|out| out.write_all(&script))?;
    Ok(Status::Agreed)
}
