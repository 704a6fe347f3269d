//! A worker's job, done on a thread of this process.
//!
//! To send a large yard to another process takes as long as to step it. Our own engines do not crash or
//! print, so they need that process only if they may have to be stopped while the command goes on.

use std::{
    sync::{Arc, OnceLock},
    thread,
};

use aoc_runner::ArcStr;

use super::{
    built_in::{self, Machine},
    client::request_for,
    protocol::Message,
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
        let told: Arc<OnceLock<Vec<Message>>> = Arc::default();
        let (to_tell, waiting) = (Arc::clone(&told), thread::current());
        let solve = move || {
            let mut messages = Vec::new();
            server.answer(&solver, task, &text, &mut |message| messages.push(message))?;
            to_tell.set(messages).ok()?;
            waiting.unpark();
            Some(())
        };
        let solving = thread::Builder::new().stack_size(serve::STACK).spawn(solve).ok()?;

        let mut response = Response::new(call);
        let mut stopwatch = Stopwatch::start(None);
        while told.get().is_none() && !solving.is_finished() {
            // After Ctrl-C the thread is left to itself, since the command is about to end.
            if let Err(failure) = stopwatch.check() {
                return Some(Err(failure));
            }
            thread::park_timeout(TICK);
            response.take(serve::progress());
            listener.hear(Event::Progress(response.share));
        }
        // If it has panicked after all, a worker will tell where.
        for message in told.get()? {
            response.take(message.clone());
        }
        Some(response.outcome(listener))
    }

    fn text_of(&mut self, input: &Arc<Input>) -> ArcStr {
        self.last.take_if(|(last, _)| !Arc::ptr_eq(last, input));
        let copy = || (Arc::clone(input), ArcStr::from(&input.text));
        self.last.get_or_insert_with(copy).1.clone()
    }
}

fn suits(function: &Function, call: &Call) -> bool {
    static OFFERED: OnceLock<Settings> = OnceLock::new();
    let input = call.input;
    let is_our_engine = call.puzzle.automaton().is_some() && function.name.is_none();
    is_our_engine
        && call.limit.is_none()
        && input.text.len() >= FEWEST_BYTES
        && *OFFERED.get_or_init(|| input.settings) == input.settings
}
