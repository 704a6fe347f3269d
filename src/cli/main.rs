//! The `automata` command. `docs/architecture.md` draws its layers.

mod answers;
mod args;
#[cfg(test)]
mod attributes;
mod commands;
mod context;
mod descriptors;
mod files;
mod guests;
mod inputs;
mod interrupt;
mod judge;
mod paths;
mod picture;
mod progress;
mod puzzle;
mod report;
mod runner;
mod select;
mod site;
mod store;
mod terminal;

use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;

use self::{
    args::{Cli, Command},
    commands::{bench, check, completions, fetch, record, run, show, submit},
    context::{Context, Status},
};

fn main() -> ExitCode {
    runner::serve_if_asked();
    let (command, globals) = args::parse();
    let status = Context::new(globals).and_then(|context| {
        run(&context, command)?;
        Ok(context.status.get())
    });
    let status = status.inspect_err(terminal::error).unwrap_or(Status::NotDone);
    interrupt::die_if_it_has_come();
    ExitCode::from(status as u8)
}

fn run(context: &Context, command: Command) -> Result<()> {
    match command {
        Command::Run(args) => run::run(context, &args),
        Command::Check(args) => check::run(context, &args),
        Command::Bench(args) => bench::run(context, &args),
        Command::Record(args) => record::run(context, &args),
        Command::Fetch(args) => fetch::run(context, &args),
        Command::Submit(args) => submit::run(context, &args),
        Command::Show(args) => show::run(context, &args),
        Command::Completions(args) => completions::run(Cli::command(), &args),
    }
}
