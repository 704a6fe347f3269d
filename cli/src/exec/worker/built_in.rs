//! `automata` itself, started again as the worker for the solvers that are compiled into it.

use std::{env, process::Command};

use advent_automata::{Options, REGISTRY, SimdLevel};

use super::with_settings;
use crate::{exec::process::this_program, model::Variation};

const FLAG: &str = "--as-worker";

/// The user's choices of vector instructions and threads, which change no answer.
#[derive(Clone, Copy)]
pub struct Machine {
    pub simd: SimdLevel,
    /// The number of threads. 0 means one for each core.
    pub threads: usize,
}

impl Machine {
    pub fn options(self) -> Options<'static> {
        Options::new().simd(self.simd).threads(self.threads)
    }

    /// Returns the arguments from which a worker of ours takes its settings.
    pub(super) fn arguments(self, variation: Variation) -> Vec<String> {
        let own = [format!("simd={}", self.simd.name()), format!("threads={}", self.threads)];
        let numbers = variation.given().map(|(name, value)| format!("{name}={value}"));
        own.into_iter().chain(numbers).collect()
    }
}

pub fn command() -> Command {
    let mut command = Command::new(this_program());
    command.arg(FLAG);
    command
}

/// Runs this process as a worker if it was started by [`command`], and then never returns.
pub fn serve_if_asked() {
    if env::args_os().nth(1).is_some_and(|first| first == FLAG) {
        with_settings::server(REGISTRY.solvers).serve();
    }
}
