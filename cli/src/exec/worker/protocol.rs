//! All that the command and a worker say to each other.
//!
//! Solvers print what they like into the same channel. So a message is one line that starts with
//! [`MARK`], and its place among their lines shows which call printed what.
//!
//! A crate's worker is built from this text too, so it needs only `std`, and keeps to edition 2021.

pub const MARK: &str = "\0automata ";

/// The environment variable that tells a worker how to reach the command. It is empty unless the solvers
/// have the user's terminal. It then holds the address at which the command listens, and a password.
pub const CHANNEL: &str = "AUTOMATA_CHANNEL";
/// The environment variable that asks a worker only to print its year and its environment variables. It
/// holds the [`variable_hash`] of each variable that the command already has, and those are left out.
pub const KNOWN_VARIABLES: &str = "AUTOMATA_KNOWN_VARIABLES";

/// Hashes a variable's name and value with FNV-1a, which unlike the standard hash is the same in every
/// version of Rust.
pub fn variable_hash(name: &str, value: &str) -> String {
    let bytes = name.bytes().chain([0]).chain(value.bytes());
    let hash = bytes
        .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{hash:08x}")
}

#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    /// A request to run a solver, and the only message that the command sends. It names the solver by its
    /// `#[aoc]` attribute, and `bytes` bytes of input follow its line.
    Request {
        day: u8,
        part: u8,
        name: Option<String>,
        task: Task,
        bytes: usize,
    },

    /// The solver's answer. It comes again only if a later run gives another answer, or after a batch of times.
    Answer(String),
    /// The runs that have ended since the request, and how far the present one has come.
    Progress {
        runs_ended: u64,
        share: f64,
    },
    /// Some timings of the generator, in nanoseconds. They are sent a few at a time, since a short line
    /// arrives in one piece.
    Parses(Vec<u64>),
    Solves(Vec<u64>),
    /// The number of solver runs that the timings cover.
    Runs(u64),
    Error(String),
    PastLimit(String),
    /// The generator has not looked at `--steps` or `--dims`.
    SettingsUnread,
    /// A panic in the worker. It is printed in the usual way too if the user has asked for a backtrace.
    Panic {
        place: String,
        message: String,
        is_printed: bool,
        is_generators: bool,
    },
    Variable {
        name: String,
        value: String,
    },
    /// The year of the `aoc_lib!` that was compiled.
    Year(u32),
    /// The worker is ready for the next request.
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    /// Parse and solve this many times, from scratch.
    Solve { repeat: u64 },
    /// Run over and over for about this long, to collect timings.
    Time { nanoseconds: u64 },
}

impl Message {
    /// Returns the message as a whole line, from [`MARK`] to the line feed, with tabs between its fields.
    pub fn encode(&self) -> String {
        let numbers = |numbers: &[u64]| numbers.iter().map(u64::to_string).collect();
        let (kind, fields): (&str, Vec<String>) = match self {
            Self::Request { day, part, name, task, bytes } => {
                let (kind, amount) = match task {
                    Task::Solve { repeat } => ("solve", repeat),
                    Task::Time { nanoseconds } => ("time", nanoseconds),
                };
                let name = name.clone().unwrap_or_default();
                let numbers = [amount.to_string(), bytes.to_string()];
                (
                    kind,
                    [day.to_string(), part.to_string(), name].into_iter().chain(numbers).collect(),
                )
            }
            Self::Answer(text) => ("answer", vec![text.clone()]),
            Self::Progress { runs_ended, share } => {
                ("progress", vec![runs_ended.to_string(), share.to_string()])
            }
            Self::Parses(times) => ("parses", numbers(times)),
            Self::Solves(times) => ("solves", numbers(times)),
            Self::Runs(runs) => ("runs", numbers(&[*runs])),
            Self::Error(text) => ("error", vec![text.clone()]),
            Self::PastLimit(text) => ("past-limit", vec![text.clone()]),
            Self::SettingsUnread => ("settings-unread", Vec::new()),
            Self::Panic { place, message, is_printed, is_generators } => {
                let flags = [is_printed, is_generators].map(ToString::to_string);
                ("panic", [[place.clone(), message.clone()], flags].concat())
            }
            Self::Variable { name, value } => ("variable", vec![name.clone(), value.clone()]),
            Self::Year(year) => ("year", vec![year.to_string()]),
            Self::Done => ("done", Vec::new()),
        };
        let mut line = format!("{MARK}{kind}");
        for field in fields {
            line.push('\t');
            line.push_str(&escape(&field));
        }
        line + "\n"
    }

    pub fn decode(line: &str) -> Option<Self> {
        let mut words = line.strip_prefix(MARK)?.strip_suffix('\n')?.split('\t');
        let kind = words.next()?;
        let fields: Vec<String> = words.map(unescape).collect();
        let numbers = || fields.iter().map(|field| field.parse().ok()).collect::<Option<_>>();
        Some(match (kind, &fields[..]) {
            ("solve" | "time", [day, part, name, amount, bytes]) => Self::Request {
                day: day.parse().ok()?,
                part: part.parse().ok()?,
                name: Some(name.clone()).filter(|name| !name.is_empty()),
                task: match kind {
                    "solve" => Task::Solve { repeat: amount.parse().ok()? },
                    _ => Task::Time { nanoseconds: amount.parse().ok()? },
                },
                bytes: bytes.parse().ok()?,
            },
            ("answer", [text]) => Self::Answer(text.clone()),
            ("progress", [runs_ended, share]) => {
                Self::Progress { runs_ended: runs_ended.parse().ok()?, share: share.parse().ok()? }
            }
            ("parses", _) => Self::Parses(numbers()?),
            ("solves", _) => Self::Solves(numbers()?),
            ("runs", [runs]) => Self::Runs(runs.parse().ok()?),
            ("error", [text]) => Self::Error(text.clone()),
            ("past-limit", [text]) => Self::PastLimit(text.clone()),
            ("settings-unread", []) => Self::SettingsUnread,
            ("panic", [place, message, is_printed, is_generators]) => Self::Panic {
                place: place.clone(),
                message: message.clone(),
                is_printed: is_printed.parse().ok()?,
                is_generators: is_generators.parse().ok()?,
            },
            ("variable", [name, value]) => {
                Self::Variable { name: name.clone(), value: value.clone() }
            }
            ("year", [year]) => Self::Year(year.parse().ok()?),
            ("done", []) => Self::Done,
            _ => return None,
        })
    }
}

fn escape(text: &str) -> String {
    text.replace('%', "%25").replace('\t', "%09").replace('\n', "%0A")
}

fn unescape(text: &str) -> String {
    text.replace("%0A", "\n").replace("%09", "\t").replace("%25", "%")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_message_is_one_line_and_comes_back_as_it_was() {
        let awkward = || format!("a\tb\r\n%0A%25 {MARK}done\n");
        let request = |name: Option<&str>, task| Message::Request {
            day: 18,
            part: 2,
            name: name.map(String::from),
            task,
            bytes: 10_100,
        };
        for message in [
            request(None, Task::Solve { repeat: 3 }),
            request(Some("mine"), Task::Time { nanoseconds: u64::MAX }),
            Message::Answer(awkward()),
            Message::Answer(String::new()),
            Message::Progress { runs_ended: 7, share: 0.1 },
            Message::Parses(Vec::new()),
            Message::Solves(vec![1, 20, 300]),
            Message::Runs(9),
            Message::Error(awkward()),
            Message::PastLimit(awkward()),
            Message::SettingsUnread,
            Message::Panic {
                place: "src/lib.rs:1:2".into(),
                message: awkward(),
                is_printed: true,
                is_generators: false,
            },
            Message::Variable { name: "STEPS".into(), value: awkward() },
            Message::Year(2022),
            Message::Done,
        ] {
            let line = message.encode();
            assert_eq!(line.find('\n'), Some(line.len() - 1));
            assert_eq!(Message::decode(&line), Some(message));
        }
    }
}
