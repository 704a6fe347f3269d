//! A worker's job, done on a thread of this process.
//!
//! To send a large yard to another process takes as long as to step it. Our own engines do not crash or
//! print, so they need that process only if they may have to be stopped while the command goes on.

use std::{
    sync::{
        Arc, OnceLock,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
};

use aoc_runner::ArcStr;

use super::{
    built_in::{self, Machine},
    client::request_for,
    response::Response,
    serve,
};
use crate::{
    exec::{
        call::Call,
        process::{Stopwatch, TICK},
    },
    model::{Event, Function, Input, Listener, Outcome, Settings},
};

/// A smaller input reaches a worker within a millisecond.
const FEWEST_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct InProcess {
    /// The last input, with the copy that generators take. The next part needs it too.
    last: Option<(Arc<Input>, ArcStr)>,
}

impl InProcess {
    /// Returns `None` if the call is one for a worker.
    pub fn try_call(
        &mut self,
        machine: Machine,
        function: &Function,
        call: &Call,
        listener: &mut dyn Listener,
    ) -> Option<Outcome> {
        if !suits(function, call) {
            return None;
        }
        let server = built_in::server(machine, call.input.settings);
        let (solver, task) = request_for(function, call);
        let text = self.text_of(call.input);
        let (sender, reply) = mpsc::channel();
        let solve = move || {
            let mut messages = Vec::new();
            server.answer(&solver, task, &text, &mut |message| messages.push(message))?;
            sender.send(messages).ok()
        };
        thread::Builder::new().stack_size(serve::STACK).spawn(solve).ok()?;

        let mut response = Response::new(call);
        let mut stopwatch = Stopwatch::start(None);
        let messages = loop {
            listener.hear(Event::Progress(response.share));
            // After Ctrl-C the thread is left to itself, since the command is about to end.
            if let Err(failure) = stopwatch.check() {
                return Some(Err(failure));
            }
            match reply.recv_timeout(TICK) {
                Ok(messages) => break messages,
                Err(RecvTimeoutError::Timeout) => response.take(serve::progress()),
                // If it has panicked after all, a worker will tell where.
                Err(RecvTimeoutError::Disconnected) => return None,
            }
        };
        for message in messages {
            response.take(message);
        }
        Some(response.outcome(listener))
    }

    fn text_of(&mut self, input: &Arc<Input>) -> ArcStr {
        self.last.take_if(|(last_input, _)| !Arc::ptr_eq(last_input, input));
        let copy = || (Arc::clone(input), ArcStr::from(&input.text));
        let (_, text) = self.last.get_or_insert_with(copy);
        text.clone()
    }
}

fn suits(function: &Function, call: &Call) -> bool {
    /// The generators of this process keep the first settings that they are offered.
    static OFFERED: OnceLock<Settings> = OnceLock::new();
    let input = call.input;
    let is_our_engine = call.puzzle.automaton().is_some() && function.name.is_none();
    is_our_engine
        && call.limit.is_none()
        && input.text.len() >= FEWEST_BYTES
        && *OFFERED.get_or_init(|| input.settings) == input.settings
}
