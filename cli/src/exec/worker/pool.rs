//! Which worker gets a call: one that is running, or a new one.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
    time::SystemTime,
};

use super::{
    built_in::{self, Machine},
    client::Worker,
    connection::Connection,
    protocol::{KNOWN_VARIABLES, Message, variable_hash},
};
use crate::{
    exec::call::{Call, Echo, Reuse},
    model::{Failure, Function, Host, Input, Listener, Outcome},
    system::paths::path_text,
};

/// The worker that was built for a player's crate, with the folder and variables that it runs in.
#[derive(Clone, PartialEq)]
pub struct CrateWorker {
    pub program: PathBuf,
    /// The modification time of the program's file, which tells one build from the next.
    pub built_at: Option<SystemTime>,
    /// The year of the crate's `aoc_lib!`. A crate without any solver has none.
    pub year: Option<u16>,
    pub folder: PathBuf,
    pub env: Vec<(String, String)>,
}

impl CrateWorker {
    /// Changes `command` so that the worker which it starts solves nothing. The worker only prints its
    /// year, and the environment variables that it has and we do not.
    pub fn ask_for_new_variables(command: &mut Command) {
        let known = env::vars_os()
            .map(|(name, value)| variable_hash(&name.to_string_lossy(), &value.to_string_lossy()));
        command.env(KNOWN_VARIABLES, known.collect::<Vec<String>>().join(" "));
    }

    pub fn year_in(stdout: &str) -> Option<u16> {
        stdout.split_inclusive('\n').find_map(|line| match Message::decode(line)? {
            Message::Year(year @ 1..) => year.try_into().ok(),
            _ => None,
        })
    }

    pub fn new_variables_in(stdout: &str) -> Vec<(String, String)> {
        let variable = |line: &str| match Message::decode(line)? {
            Message::Variable { name, value } => Some((name, value)),
            _ => None,
        };
        stdout.split_inclusive('\n').filter_map(variable).collect()
    }
}

pub struct Workers {
    machine: Machine,
    crate_worker: Option<CrateWorker>,
    /// The workers that wait for another call. There is at most one for each host, folder and kind of reuse.
    idle: Vec<Idle>,
}

struct Idle {
    worker: Worker,
    host: Host,
    reuse: Reuse,
    is_direct: bool,
    is_in_copy: bool,
    last_day: u8,
    last_input: Arc<Input>,
}

impl Workers {
    pub fn new(machine: Machine, crate_worker: Option<CrateWorker>) -> Self {
        Self { machine, crate_worker, idle: Vec::new() }
    }

    /// Returns the folder in which the worker for a host runs.
    pub fn folder_of(&self, host: Host) -> Option<&Path> {
        self.crate_worker.as_ref().filter(|_| host != Host::BuiltIn).map(|built| &*built.folder)
    }

    /// Calls a Rust solver. `enter_copy` makes a new worker run in a copy of the user's folder.
    pub fn call(
        &mut self,
        function: &Function,
        call: &Call,
        enter_copy: Option<&dyn Fn(&mut Command)>,
        listener: &mut dyn Listener,
    ) -> Outcome {
        let host = function.host;
        let is_in_copy = enter_copy.is_some();
        let is_direct = call.echo == Echo::Direct;
        let connect = if is_direct { Connection::direct } else { Connection::capturing };
        let mut worker = match self.take_idle(host, function.day, is_in_copy, call) {
            Some(worker) => worker,
            None => Worker::new(connect(self.command(host, call.input, enter_copy))?),
        };
        let mut outcome = worker.call(function, call, listener);
        // The user's crate is a dependency of the worker's package, so a panic names its file by a full path.
        if let (Err(Failure::Panicked { place, .. }), Some(built)) =
            (&mut outcome, &self.crate_worker)
            && let Ok(within_crate) = Path::new(place).strip_prefix(&built.folder)
        {
            *place = path_text(within_crate);
        }
        if worker.is_idle && call.reuse != Reuse::Never {
            let last_input = Arc::clone(call.input);
            self.idle.push(Idle {
                worker,
                host,
                reuse: call.reuse,
                is_direct,
                is_in_copy,
                last_day: function.day,
                last_input,
            });
        }
        outcome
    }

    fn take_idle(&mut self, host: Host, day: u8, is_in_copy: bool, call: &Call) -> Option<Worker> {
        let at = self.idle.iter().position(|idle| {
            idle.host == host && idle.reuse == call.reuse && idle.is_in_copy == is_in_copy
        })?;
        let Idle { worker, is_direct, last_day, last_input, .. } = self.idle.swap_remove(at);
        // The variation and the environment variables are fixed when a worker starts.
        let could_serve =
            last_input.variation == call.input.variation && last_input.env == call.input.env;
        // A worker moves on to another day only if that day is later. No solver of the new day has then run
        // in it, so none can have kept anything from another input.
        let is_a_new_day = host.has_our_days() && day > last_day;
        let fits = match call.reuse {
            Reuse::Never => false,
            Reuse::SameInput => last_input == *call.input || (is_a_new_day && could_serve),
            Reuse::AnyInput => could_serve,
        };
        (fits && is_direct == (call.echo == Echo::Direct)).then_some(worker)
    }

    fn command(
        &self,
        host: Host,
        input: &Input,
        enter_copy: Option<&dyn Fn(&mut Command)>,
    ) -> Command {
        let mut command = match host {
            Host::BuiltIn => built_in::command(),
            Host::Checkout | Host::Crate => {
                let built =
                    self.crate_worker.as_ref().expect("a crate is built before it is called");
                let mut command = Command::new(&built.program);
                command.current_dir(&built.folder).envs(built.env.iter().cloned());
                command
            }
        };
        if host.has_our_days() {
            command.args(self.machine.arguments(input.variation));
        }
        if let Some(enter_copy) = enter_copy {
            enter_copy(&mut command);
        }
        command.envs(input.env.iter().cloned());
        command
    }
}
