//! The command line: one file a command. The only code that prints or exits.

mod args;
mod check;
mod completions;
mod fetch;
mod progress;
mod record;
mod report;
mod results;
mod run;
mod select;
mod show;
mod submit;
mod terminal;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use advent_automata::{
    Grid, Options, SimdLevel,
    runner::{Input, Puzzle},
};
use anyhow::{Context as _, Result, ensure};
use clap::{CommandFactory, Parser};

use self::args::{Cli, Command, Globals};

/// The exit code. Of several, the greatest wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    #[default]
    Agreed = 0,
    Wrong = 1,
    NotDone = 2,
}

pub fn main() -> ExitCode {
    let Cli { command, globals } = Cli::parse();
    let outcome = Context::new(globals).and_then(|context| match command {
        None => run::run(&context, &run::Args::parse_from(["run"])),
        Some(Command::Run(args)) => run::run(&context, &args),
        Some(Command::Check(args)) => check::run(&context, &args),
        Some(Command::Record(args)) => record::run(&context, &args),
        Some(Command::Fetch(args)) => fetch::run(&context, &args),
        Some(Command::Submit(args)) => submit::run(&context, &args),
        Some(Command::Show(args)) => show::run(&context, &args),
        Some(Command::Completions(args)) => completions::run(Cli::command(), &args),
    });
    ExitCode::from(outcome.unwrap_or_else(|error| terminal::error(&error)) as u8)
}

/// The global options, as commands use them.
struct Context {
    input_dir: PathBuf,
    simd: SimdLevel,
    options: Options<'static>,
}

impl Context {
    fn new(Globals { input_dir, threads, simd }: Globals) -> Result<Self> {
        if let Some(named) = &input_dir {
            ensure!(
                named.is_dir(),
                "--input-dir {} is not a folder\nhelp: create it first",
                named.display()
            );
        }
        let simd = simd.unwrap_or_else(SimdLevel::best);
        let options = Options::new().simd(simd).threads(threads.map_or(0, usize::from));
        Ok(Self { input_dir: input_dir.unwrap_or_else(|| "input".into()), simd, options })
    }

    /// Finds and reads a puzzle's grid, with a note on whatever may surprise the user.
    fn load(
        &self,
        puzzle: &Puzzle,
        asked: Option<&Path>,
        is_experiment: bool,
    ) -> Result<(Input, Grid)> {
        let own = self.input_dir.join(puzzle.slot.file);
        if asked.is_none() && puzzle.slot.link_is_taken(&self.input_dir) {
            let link = puzzle.slot.link(&self.input_dir);
            terminal::warning(format_args!(
                "only `cargo aoc` reads {}: move it to {}",
                link.display(),
                own.display()
            ));
        }
        let input = Input::find(puzzle, asked, &self.input_dir)?;
        let reading =
            Grid::read(&input.bytes, &self.options).with_context(|| input.title().to_owned())?;
        if let Some(note) = reading.note() {
            terminal::note(format_args!("{}: {note}", input.title()));
        }
        let (grid, size) = (reading.grid, puzzle.advent.map(|advent| advent.size));
        if let Some((height, width)) =
            size.filter(|&size| !is_experiment && size != (grid.height(), grid.width()))
        {
            let (title, name) = (input.title(), puzzle.name);
            terminal::note(format_args!(
                "{title} is {}×{} (rows × columns), but real inputs of {name} are {height}×{width}",
                grid.height(),
                grid.width()
            ));
        }
        if input.name == Input::BUILT_IN {
            terminal::note(format_args!(
                "{} uses a sample until you save {}",
                puzzle.name,
                own.display()
            ));
        }
        Ok((input, grid))
    }
}
