//! `automata completions`: a script for a shell.

use clap_complete::Shell;

use crate::{model::Status, report::Reporter};

#[derive(clap::Args)]
pub struct Args {
    /// The shell that the script is for
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command, reporter: &mut Reporter) -> Status {
    // `clap_complete` panics if it cannot write, so it writes to a buffer and not to standard output.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "automata", &mut script);
    reporter.print(|out| out.write_all(&script));
    Status::Fine
}
