//! A worker for our own days, whose generators can take `--steps`, `--dims`, `--simd` and `--threads`.
//!
//! The worker for our checkout is built from this text too, so it keeps to edition 2021.

use std::{env, error::Error, fmt};

use advent_automata::{LimitError, Options, Settings, SimdLevel};
use aoc_runner::{ArcStr, Runner};

use super::{
    protocol::Message,
    registered::{Generator, Registered},
    serve::{Fallible, Server, set_share},
};

/// Reads the settings from arguments such as `steps=4`, installs them for the generators to read, and
/// returns the server.
pub fn server(solvers: &'static [Registered]) -> Server {
    let words: Vec<String> = env::args().skip(1).collect();
    let value =
        |name: &str| words.iter().find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
    let simd = value("simd").and_then(SimdLevel::named).unwrap_or_else(SimdLevel::best);
    let threads = value("threads").and_then(|threads| threads.parse().ok()).unwrap_or(0);
    let settings = Settings {
        steps: value("steps").and_then(|steps| steps.parse().ok()),
        dims: value("dims").and_then(|dims| dims.parse().ok()),
        options: Options::new().simd(simd).threads(threads).progress(&set_share),
    };
    settings.install();

    let mut server = Server { recognise, ..Server::new(solvers) };
    if settings.change_the_question() {
        server.generate = generate_with_settings;
    }
    server
}

/// Calls a generator, and fails if that does not read the settings and so would answer another question.
fn generate_with_settings(generator: Generator, text: ArcStr) -> Fallible<Box<dyn Runner>> {
    let (runner, has_read_them) = Settings::read_by(|| generator(text));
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
