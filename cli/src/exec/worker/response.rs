//! What comes back from a worker for one request, put together into an outcome.

use super::{protocol::Message, serve::PANICKED};
use crate::{
    exec::call::{Call, Echo, Timing},
    model::{Answer, Event, Exit, Failure, Listener, Notice, Obstacle, Outcome, Times},
};

pub struct Response {
    pub runs_ended: u64,
    /// How far the whole request has come, from 0 to 1.
    pub share: f64,
    pub is_done: bool,
    timing: Timing,
    echo: Echo,
    /// The first answer, and the first that differs from it.
    answers: Vec<String>,
    parses: Vec<u64>,
    solves: Vec<u64>,
    timed_runs: u64,
    failure: Option<Failure>,
    /// The first panic that was reported. If a thread that the solver started panics, that is the cause of
    /// the panics that follow.
    first_panic: Option<Failure>,
    has_overflowed: bool,
}

impl Response {
    pub fn new(call: &Call) -> Self {
        Self {
            runs_ended: 0,
            share: 0.0,
            is_done: false,
            timing: call.timing,
            echo: call.echo,
            answers: Vec::new(),
            parses: Vec::new(),
            solves: Vec::new(),
            timed_runs: 0,
            failure: None,
            first_panic: None,
            has_overflowed: false,
        }
    }

    pub fn take_printed(&mut self, text: &str, listener: &mut dyn Listener) {
        // Rust's runtime prints this before it aborts.
        self.has_overflowed |= text.contains("has overflowed its stack");
        let is_wanted = match self.echo {
            Echo::Nothing | Echo::Direct => false,
            Echo::Panics => self.first_panic.is_some(),
            Echo::FirstCall => self.first_panic.is_some() || self.answers.is_empty(),
        };
        if is_wanted && !text.is_empty() {
            listener.hear(Event::Printed(text));
        }
    }

    pub fn take(&mut self, message: Message) {
        match message {
            Message::Answer(text) if self.answers.len() < 2 => self.answers.push(text),
            Message::Progress { runs_ended, share } => self.take_progress(runs_ended, share),
            Message::Parses(times) => self.parses.extend(times),
            Message::Solves(times) => self.solves.extend(times),
            Message::Runs(runs) => self.timed_runs = runs,
            Message::Error(text) => self.failure = Some(failure_of(text)),
            Message::PastLimit(limit) => self.failure = Some(Failure::PastLimit(limit)),
            Message::SettingsUnread => {
                self.failure = Some(Failure::CannotTakeVariation(Obstacle::OwnGenerator));
            }
            Message::Panic { place, message, is_printed, is_generators } => {
                self.first_panic.get_or_insert(Failure::Panicked {
                    place,
                    message,
                    is_printed,
                    is_generators,
                });
            }
            Message::Done => self.is_done = true,
            Message::Request { .. }
            | Message::Variable { .. }
            | Message::Year(_)
            | Message::Answer(_) => {}
        }
    }

    #[expect(clippy::cast_precision_loss, reason = "a share needs few digits")]
    fn take_progress(&mut self, runs_ended: u64, share_of_run: f64) {
        self.runs_ended = runs_ended;
        self.share = match self.timing {
            Timing::Repeat(repeat @ 2..) => runs_ended as f64 / f64::from(repeat),
            _ => share_of_run,
        };
    }

    pub fn outcome(self, listener: &mut dyn Listener) -> Outcome {
        // The solver has caught the panic, or it was in another thread. Either way its author will want to
        // know.
        if let Some(Failure::Panicked { place, message, is_printed: false, .. }) = self.first_panic
            && self.echo != Echo::Nothing
        {
            listener.notice(Notice::Warning(format!(
                "the solver went on after a panic at {place}: {message}"
            )));
        }
        if let Some(failure) = self.failure {
            return Err(failure);
        }
        let times = Times::new(self.parses, self.solves, self.timed_runs);
        let mut answers = self.answers.into_iter();
        let first = Answer::new(&answers.next().unwrap_or_default(), times);
        Ok(Answer { later: answers.next(), ..first })
    }

    /// Returns why the worker has ended in the middle of the request.
    pub fn cause_of_death(&self, exit: Exit) -> Failure {
        // A solver may catch a panic, and later exit by its own choice.
        let chose_to_exit = matches!(exit, Exit::Code(0..PANICKED));
        match &self.first_panic {
            _ if self.has_overflowed => Failure::OverflowedStack,
            Some(panic) if !chose_to_exit => panic.clone(),
            _ => Failure::Vanished(exit),
        }
    }
}

/// Turns the text of an error into a failure. When a solver or a generator returns `None`, aoc-runner's
/// macros make an error with the words matched here.
fn failure_of(error: String) -> Failure {
    match error.as_str() {
        "runner produce no value" => Failure::ReturnedNone,
        "generator produce no value" => Failure::GeneratorReturnedNone,
        _ => Failure::Error(error),
    }
}
