//! The real executor. It owns every process, and sends each call to the right one.

use super::{
    call::{Call, Echo, Executor},
    worker::Workers,
};
use crate::{
    model::{
        Answer, Backend, Failure, Listener, Obstacle, Outcome, Solver, Times, Variation, Work,
    },
    system::{
        interrupt::{self, Deferral},
        token,
    },
};

/// The part of the executor that makes the calls for which a worker is not enough: those of a `--with`
/// program, and those of the user's Rust solvers on inputs that are not the user's own.
pub trait Delegate {
    fn call(&mut self, call: &Call, workers: &mut Workers, listener: &mut dyn Listener) -> Outcome;
}

pub struct ProcessExecutor {
    // The workers end first, since some run in a folder that the delegate removes.
    workers: Workers,
    delegate: Box<dyn Delegate>,
    /// The solvers whose first call is over.
    called: Vec<Solver>,
    // This is dropped last, since dropping it ends the command if an interrupt has come.
    _deferral: Deferral,
}

impl ProcessExecutor {
    /// Makes an executor. While it lives, an interrupt ends the present call and lets the command finish its report.
    pub fn new(workers: Workers, delegate: Box<dyn Delegate>) -> Self {
        Self { workers, delegate, called: Vec::new(), _deferral: Deferral::start() }
    }

    fn echo_for(&mut self, call: &Call) -> Echo {
        let was_called = self.called.contains(call.solver);
        if !was_called && call.echo != Echo::Nothing {
            self.called.push(call.solver.clone());
        }
        // Our own solvers print nothing, and so leave the terminal to the progress bar.
        let wants_terminal =
            matches!(&call.solver.backend, Backend::Function(function) if !function.is_ours);
        match call.echo {
            Echo::Direct if wants_terminal => Echo::Direct,
            Echo::Direct | Echo::FirstCall if was_called => Echo::Panics,
            Echo::Direct => Echo::FirstCall,
            other => other,
        }
    }

    fn dispatch(&mut self, call: &Call, listener: &mut dyn Listener) -> Outcome {
        if call.input.variation != Variation::NONE && !call.solver.takes_a_variation() {
            let is_a_program = call.solver.is_a_program();
            let obstacle =
                if is_a_program { Obstacle::TakesOnlyAnInput } else { Obstacle::OwnCrate };
            return Err(Failure::CannotTakeVariation(obstacle));
        }
        match &call.solver.backend {
            Backend::Typed(answer) => Ok(Answer::new(answer, Times::default())),
            Backend::Function(function) if function.is_ours || call.input.is_the_users => {
                self.workers.call(function, call, None, listener)
            }
            _ => self.delegate.call(call, &mut self.workers, listener),
        }
    }
}

impl Executor for ProcessExecutor {
    fn call(&mut self, call: &Call, listener: &mut dyn Listener) -> Outcome {
        if interrupt::must_stop() {
            return Err(Failure::Interrupted);
        }
        let call = Call { echo: self.echo_for(call), ..*call };
        let work = match call.echo {
            Echo::Direct => Work::LendingTerminal,
            _ => Work::Calling(call.puzzle, call.solver),
        };
        match listener.during(work, |listener| self.dispatch(&call, listener)) {
            // Ctrl-C also ends a process that we are just starting, and that is no fault of its own.
            Err(_) if interrupt::must_stop() => Err(Failure::Interrupted),
            Err(failure) if call.solver.is_stub() && failure.could_be_a_stubs() => {
                Err(Failure::NotWritten)
            }
            Err(failure) => Err(failure),
            Ok(answer) if token::is_in(&answer.text) => Err(Failure::ReturnedToken),
            // Leading zeros in a count mean nothing, so `007` becomes `7`.
            Ok(answer) => Ok(match call.puzzle.normalised(&answer.text) {
                Ok(text) => Answer { text, ..answer },
                Err(_) => answer,
            }),
        }
    }
}
