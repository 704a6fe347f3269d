//! The `automata` command. This folder holds the only code that prints or exits.

mod answers;
mod args;
mod commands;
mod context;
mod files;
mod interrupt;
mod picture;
mod progress;
mod report;
mod results;
mod select;
mod shrink;
mod site;
mod store;
mod terminal;

use std::process::ExitCode;

use clap::CommandFactory;

use self::{
    args::{Cli, Command},
    commands::{bench, check, completions, fetch, record, run, show, submit},
    context::Context,
};

fn main() -> ExitCode {
    let (command, globals) = args::parse();
    let outcome = Context::new(globals).and_then(|context| match command {
        Command::Run(args) => run::run(&context, &args),
        Command::Check(args) => check::run(&context, &args),
        Command::Bench(args) => bench::run(&context, &args),
        Command::Record(args) => record::run(&context, &args),
        Command::Fetch(args) => fetch::run(&context, &args),
        Command::Submit(args) => submit::run(&context, &args),
        Command::Show(args) => show::run(&context, &args),
        Command::Completions(args) => completions::run(Cli::command(), &args),
    });
    ExitCode::from(outcome.unwrap_or_else(|error| terminal::error(&error)) as u8)
}
