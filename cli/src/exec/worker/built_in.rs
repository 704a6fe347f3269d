//! `automata` itself, started again as the worker for the solvers that are compiled into it.

use std::{env, error::Error, fmt, process::Command};

use advent_automata::{
    LimitError, Options, SimdLevel,
    harness::{self, REGISTERED},
};
use aoc_runner::{ArcStr, Runner};

use super::{
    protocol::Message,
    serve::{self, Fallible, Generator, Server},
};
use crate::{exec::process::this_program, model::Variation};

/// Words such as `steps=4` follow this argument.
const FLAG: &str = "--as-worker";

/// The user's choices that change no answer.
#[derive(Clone, Copy)]
pub struct Machine {
    pub simd: SimdLevel,
    /// 0 means one for each core.
    pub threads: usize,
}

impl Machine {
    pub fn options(self) -> Options<'static> {
        Options::new().simd(self.simd).threads(self.threads)
    }
}

pub fn command(machine: Machine, variation: Variation) -> Command {
    let mut command = Command::new(this_program());
    command.arg(FLAG);
    command.arg(format!("simd={}", machine.simd.name()));
    command.arg(format!("threads={}", machine.threads));
    command.args(variation.given().map(|(name, value)| format!("{name}={value}")));
    command
}

/// If this process was started by [`command`], it serves and never returns.
pub fn serve_if_asked() {
    if env::args_os().nth(1).is_none_or(|first| first != FLAG) {
        return;
    }
    let words: Vec<String> = env::args().skip(2).collect();
    let value =
        |name: &str| words.iter().find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
    let machine = Machine {
        simd: value("simd").and_then(SimdLevel::named).unwrap_or_else(SimdLevel::best),
        threads: value("threads").and_then(|threads| threads.parse().ok()).unwrap_or(0),
    };
    let settings = harness::Settings {
        steps: value("steps").and_then(|steps| steps.parse().ok()),
        dims: value("dims").and_then(|dims| dims.parse().ok()),
        options: machine.options().progress(&serve::set_share),
    };
    settings.offer();

    let mut server = Server { recognise, ..Server::new(REGISTERED) };
    if settings.change_the_question() {
        server.generate = generate_with_settings;
    }
    server.serve()
}

/// A generator that does not read the settings would answer another question than the one asked.
fn generate_with_settings(generator: Generator, text: ArcStr) -> Fallible<Box<dyn Runner>> {
    let (runner, has_read_them) = harness::Settings::read_by(|| generator(text));
    if has_read_them { runner } else { Err(SettingsUnread.into()) }
}

fn recognise(error: &(dyn Error + 'static)) -> Option<Message> {
    if error.is::<LimitError>() {
        Some(Message::PastLimit(error.to_string()))
    } else if error.is::<SettingsUnread>() {
        Some(Message::SettingsUnread)
    } else {
        None
    }
}

#[derive(Debug)]
struct SettingsUnread;

impl fmt::Display for SettingsUnread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the generator has not read the settings")
    }
}

impl Error for SettingsUnread {}
