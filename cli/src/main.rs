//! The `automata` command. `docs/architecture.md` explains its steps and its folders.

mod answers;
mod args;
mod commands;
mod exec;
mod finder;
mod model;
mod picture;
mod plan;
mod project;
mod report;
mod site;
mod system;
mod trials;

use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;

use self::{
    args::{Cli, Command},
    commands::{
        Globals, bench, check, completions, fetch, new, play, read, record, run, show, submit,
    },
    model::Status,
    report::Reporter,
    system::interrupt,
};

fn main() -> ExitCode {
    exec::serve_if_asked();
    let (command, globals) = args::parse();
    let mut reporter = Reporter::default();
    let status = dispatch(&command, &globals, &mut reporter).unwrap_or_else(|error| {
        reporter.error(&error);
        Status::NotDone
    });
    interrupt::die_if_pending();
    ExitCode::from(status as u8)
}

fn dispatch(command: &Command, globals: &Globals, reporter: &mut Reporter) -> Result<Status> {
    let status = match command {
        Command::Run(args) => run::run(args, globals, reporter),
        Command::Bench(args) => bench::run(args, globals, reporter),
        Command::Check(args) => check::run(args, globals, reporter),
        Command::Fetch(args) => fetch::run(args, globals, reporter),
        Command::Record(args) => record::run(args, globals, reporter),
        Command::Submit(args) => submit::run(args, globals, reporter),
        Command::Show(args) => show::run(args, globals, reporter),
        Command::New(args) => new::run(args, globals, reporter),
        Command::Play(args) => play::run(args, globals, reporter),
        Command::Read(args) => read::run(args, globals, reporter),
        Command::Completions(args) => Ok(completions::run(args, Cli::command(), reporter)),
    }?;
    reporter.take_write_error()?;
    Ok(status)
}
