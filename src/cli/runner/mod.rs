//! Text goes to a solver, in a process that we watch, and an answer or a failure comes back.
//! Nothing here knows any puzzle.

mod built_in;
mod capture;
mod letters;
mod outcome;
mod output;
mod process;
mod program;
mod scratch;
mod serve;
mod times;
mod worker;

use std::{
    cell::Cell,
    path::PathBuf,
    process::Command,
    rc::{Rc, Weak},
    time::Duration,
};

pub use self::{
    built_in::{Machine, serve_if_asked},
    capture::{Captured, quoted, run_in_sight},
    outcome::{Answer, Failure, Outcome},
    program::{Adapt, Adapter, Program, Terms},
    times::Times,
};
use self::{process::Watch, worker::Worker};
use crate::interrupt;

/// The source of the library that every worker is made of.
pub const WORKER_SOURCE: &str = include_str!("serve.rs");

/// A number by which the user changes a puzzle's question, with the name of its option.
pub type Setting = (&'static str, u64);

/// What a solver is given.
#[derive(Default)]
pub struct Input {
    /// The path, `-` for standard input, or a description such as `built-in sample`.
    pub name: String,
    /// This goes to a generator.
    pub text: String,
    /// The same as clean rows, unless the text already is that.
    pub clean: Option<String>,
    pub is_sample: bool,
    pub settings: Vec<Setting>,
    pub env: Vec<(String, String)>,
}

impl Input {
    /// One row for each line, each with its line feed.
    pub fn rows(&self) -> &str {
        self.clean.as_ref().unwrap_or(&self.text)
    }

    pub fn setting(&self, name: &str) -> Option<u64> {
        self.settings.iter().find(|setting| setting.0 == name).map(|setting| setting.1)
    }

    /// The name, as it reads in a sentence.
    pub fn title(&self) -> &str {
        if self.name == "-" { "standard input" } else { &self.name }
    }

    /// The same question about other rows.
    pub fn with_rows(&self, rows: &str) -> Rc<Self> {
        let (settings, env) = (self.settings.clone(), self.env.clone());
        Rc::new(Self { text: rows.into(), settings, env, ..Self::default() })
    }
}

pub struct Solver {
    pub name: String,
    pub part: u8,
    /// Whether it answers when the user names no solver.
    pub is_default: bool,
    pub kind: Kind,
    was_called: Cell<bool>,
    pub has_answered: Cell<bool>,
}

#[derive(Clone)]
pub enum Kind {
    /// A function with an `#[aoc]` attribute, which has this day and name. Without a host, it is
    /// compiled into this program.
    Rust {
        day: u8,
        name: Option<String>,
        host: Option<Rc<Host>>,
    },
    Program(Rc<Program>),
    /// An answer that the user has typed.
    Typed(String),
}

/// The worker of another crate, with the folder and the variables that it runs in.
pub struct Host {
    pub program: PathBuf,
    pub folder: PathBuf,
    pub env: Vec<(String, String)>,
}

impl Solver {
    pub fn new(name: &str, part: u8, is_default: bool, kind: Kind) -> Rc<Self> {
        let (was_called, has_answered) = Default::default();
        Rc::new(Self { name: name.into(), part, is_default, kind, was_called, has_answered })
    }

    pub fn program(&self) -> Option<&Program> {
        if let Kind::Program(program) = &self.kind { Some(program) } else { None }
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }
}

#[derive(Clone, Copy)]
pub enum Timing {
    /// Parse and solve this many times, from scratch.
    Repeat(u32),
    /// Take about this much time's worth of times, and no answer.
    For(Duration),
}

impl Timing {
    pub const ONCE: Self = Self::Repeat(1);
}

/// How much of what a solver prints is passed on.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Echo {
    #[default]
    Nothing,
    Panics,
    All,
}

struct Job<'a> {
    input: &'a Rc<Input>,
    timing: Timing,
}

/// As under `cargo aoc`, the Rust solvers of one input share a process, and the next input gets a
/// new one. So what a solver keeps between calls cannot spoil another input's answer.
pub struct Runner {
    machine: Machine,
    /// The time that one call may take.
    pub limit: Option<Duration>,
    /// One process serves all inputs, since starting it would take longer than most calls.
    pub is_in_a_hurry: bool,
    /// Not even a panic is passed on.
    pub is_quiet: bool,
    input: Weak<Input>,
    /// Our own, and a host's.
    workers: [Option<Worker>; 2],
}

impl Runner {
    pub fn new(machine: Machine, limit: Option<Duration>) -> Self {
        Self {
            machine,
            limit,
            is_in_a_hurry: false,
            is_quiet: false,
            input: Weak::new(),
            workers: [None, None],
        }
    }

    /// `waiting` is called now and then, with the share of the work that is done.
    pub fn ask(
        &mut self,
        solver: &Solver,
        input: &Rc<Input>,
        timing: Timing,
        waiting: &mut dyn FnMut(f64),
    ) -> Outcome {
        if interrupt::has_come() {
            return Err(Failure::Interrupted);
        }
        let last = std::mem::replace(&mut self.input, Rc::downgrade(input));
        if !self.is_in_a_hurry && !last.ptr_eq(&self.input) {
            self.workers = [None, None];
        }
        let echo = match solver.was_called.replace(true) {
            _ if self.is_quiet => Echo::Nothing,
            true => Echo::Panics,
            false => Echo::All,
        };
        let (job, mut watch) = (Job { input, timing }, Watch::new(self.limit, waiting));
        let outcome = match &solver.kind {
            Kind::Typed(answer) => Ok(Answer::new(answer, Times::default())),
            Kind::Program(program) => program.ask(solver.part, &job, echo, &mut watch),
            Kind::Rust { host: Some(_), .. } if !input.settings.is_empty() => {
                Err(Failure::unchangeable("is in a crate of its own", input))
            }
            Kind::Rust { day, name, host } => {
                let entry = format!("{day} {} {}", solver.part, name.as_deref().unwrap_or("-"));
                let which = usize::from(host.is_some());
                let mut worker = self.workers[which]
                    .take()
                    .map_or_else(|| self.start(host.as_deref(), input), Ok)?;
                let outcome = worker.ask(&entry, &job, echo, &mut watch);
                self.workers[which] = worker.is_idle.then_some(worker);
                outcome
            }
        };
        solver.has_answered.set(solver.has_answered.get() || outcome.is_ok());
        outcome
    }

    fn start(&self, host: Option<&Host>, input: &Input) -> Result<Worker, Failure> {
        let mut command = built_in::command(self.machine, &input.settings);
        if let Some(Host { program, folder, env }) = host {
            command = Command::new(program);
            command.current_dir(folder).envs(env.iter().cloned());
        }
        command.envs(input.env.iter().cloned());
        Worker::start(command).map_err(|error| Failure::Failed(format!("cannot start: {error}")))
    }
}
