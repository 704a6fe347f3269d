//! `automata` itself, started again as the worker for the solvers that are compiled into it.

use std::{
    env, error::Error, fmt, path::PathBuf, process::Command, sync::atomic::Ordering::Relaxed,
};

use advent_automata::{
    LimitError, Options, SimdLevel,
    harness::{REGISTERED, Settings},
};

use super::serve::{SHARE, Worker};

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

pub(super) fn command(machine: Machine, settings: &[(&str, u64)]) -> Command {
    // A new build may take the file's place, and the system would then name the deleted one.
    static PROGRAM: std::sync::LazyLock<PathBuf> =
        std::sync::LazyLock::new(|| env::current_exe().unwrap_or_else(|_| "automata".into()));
    let mut command = Command::new(&*PROGRAM);
    command.args([FLAG, &format!("simd={}", machine.simd.name())]);
    command.arg(format!("threads={}", machine.threads));
    command.args(settings.iter().map(|(name, value)| format!("{name}={value}")));
    command
}

/// If this process was started by [`command`], it serves and never returns.
pub fn serve_if_asked() {
    if env::args_os().nth(1).is_none_or(|first| first != FLAG) {
        return;
    }
    let words: Vec<String> = env::args().skip(2).collect();
    let word = |name: &str| words.iter().find_map(|it| it.strip_prefix(name)?.strip_prefix('='));
    let number = |name: &str| word(name)?.parse::<u64>().ok();
    let machine = Machine {
        simd: word("simd").and_then(SimdLevel::named).unwrap_or_else(SimdLevel::best),
        threads: word("threads").and_then(|threads| threads.parse().ok()).unwrap_or(0),
    };
    let options = machine.options().progress(&|share| SHARE.store(share.to_bits(), Relaxed));
    let settings = Settings::new(&number, options);
    settings.offer();
    Worker {
        solvers: REGISTERED,
        generate: if settings.change_the_question() {
            |generator, text| match Settings::read_by(|| generator(text)) {
                (runner, true) => runner,
                (_, false) => Err(SettingsUnread.into()),
            }
        } else {
            |generator, text| generator(text)
        },
        kind_of: |error| match (error.is::<LimitError>(), error.is::<SettingsUnread>()) {
            (true, _) => "limit",
            (_, true) => "unread",
            _ => "error",
        },
    }
    .serve()
}

#[derive(Debug)]
struct SettingsUnread;

impl fmt::Display for SettingsUnread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("has its own generator")
    }
}

impl Error for SettingsUnread {}
