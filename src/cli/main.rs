//! The `automata` command. `docs/architecture.md` draws its layers.

mod answers;
mod args;
mod attributes;
mod commands;
mod context;
mod dates;
mod descriptors;
mod examples;
mod fields;
mod files;
mod guests;
mod inputs;
mod interrupt;
mod judge;
mod paths;
mod pattern;
mod picture;
mod progress;
mod puzzle;
mod report;
mod runner;
mod season;
mod select;
mod site;
mod store;
mod terminal;

use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;

use self::{
    args::{Cli, Command},
    commands::{bench, check, completions, fetch, new, record, run, show, submit},
    context::{Context, Globals, Status},
};

fn main() -> ExitCode {
    runner::serve_if_asked();
    let (command, globals) = args::parse();
    let status = run(command, globals).inspect_err(terminal::error).unwrap_or(Status::NotDone);
    interrupt::die_if_it_has_come();
    ExitCode::from(status as u8)
}

fn run(command: Command, globals: Globals) -> Result<Status> {
    let within = |command: &dyn Fn(&Context) -> Result<()>| {
        let context = Context::new(&globals)?;
        command(&context).map(|()| context.status.get())
    };
    match command {
        Command::Run(args) => within(&|context| run::run(context, &args)),
        Command::Check(args) => within(&|context| check::run(context, &args)),
        Command::Bench(args) => within(&|context| bench::run(context, &args)),
        Command::Record(args) => within(&|context| record::run(context, &args)),
        Command::Fetch(args) => within(&|context| fetch::run(context, &args)),
        Command::Submit(args) => within(&|context| submit::run(context, &args)),
        Command::Show(args) => within(&|context| show::run(context, &args)),
        Command::New(args) => new::run(globals, &args),
        Command::Completions(args) => {
            completions::run(Cli::command(), &args).map(|()| Status::Fine)
        }
    }
}
