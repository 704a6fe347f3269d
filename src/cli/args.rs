//! The commands and the options that they all take.

use std::{num::NonZeroUsize, path::PathBuf};

use advent_automata::SimdLevel;
use clap::{Args, Parser, Subcommand};
use itertools::Itertools;

use super::{check, completions, fetch, record, run, show, submit};

const EXAMPLES: &str = "\
Examples:
  automata                                    every part of every puzzle
  automata run lights -p 2 -i yard.txt        one part, on your file
  automata fetch && automata check            your inputs, against the site's answers
  automata record nebula 11567                keep the answer that Foobar accepted
  automata show lights --play                 watch the lights

Exit codes: 0 answered, 1 an answer is wrong, 2 not done.";

/// Solves and times Expanding Nebula, Conway Cubes and Like a GIF For Your Yard
#[derive(Parser)]
#[command(name = "automata", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub globals: Globals,
}

#[derive(Subcommand)]
pub enum Command {
    /// Solve and time (the default)
    Run(run::Args),
    /// Hold every solver against the others and the recorded answers
    Check(check::Args),
    /// Keep an answer that a site accepted
    Record(record::Args),
    /// Download your input and your accepted answers from adventofcode.com
    Fetch(fetch::Args),
    /// Solve your input and send the answer to adventofcode.com
    Submit(submit::Args),
    /// Print or draw the automaton itself
    Show(show::Args),
    /// Print a completion script for your shell
    Completions(completions::Args),
}

#[derive(Args)]
#[command(next_help_heading = "Global options")]
pub struct Globals {
    /// The folder with your inputs and answers.toml [default: input]
    #[arg(long, global = true, value_name = "DIR")]
    pub input_dir: Option<PathBuf>,
    /// The most threads that a large job may use [default: one a core]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// avx512, avx2, sse4.2, neon or baseline [default: the best that the CPU has]
    #[arg(long, global = true, value_name = "LEVEL", value_parser = simd_level)]
    pub simd: Option<SimdLevel>,
}

fn simd_level(name: &str) -> Result<SimdLevel, String> {
    SimdLevel::named(name).ok_or_else(|| {
        format!("this CPU has {}", SimdLevel::available().map(SimdLevel::name).join(", "))
    })
}
