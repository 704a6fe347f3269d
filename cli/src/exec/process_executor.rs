//! The real executor. It owns every process, and sends each call to the right one.

use std::sync::Arc;

use super::{
    call::{Call, Echo, Executor},
    worker::{CrateWorker, Machine, Workers},
};
use crate::{
    model::{Answer, Backend, Failure, Input, Listener, Outcome, Puzzle, Solver, Times, Work},
    system::{
        interrupt::{self, Deferral},
        token,
    },
};

/// Reads the input that the user has saved for a puzzle.
pub type SavedInputs = Box<dyn Fn(&Puzzle) -> Option<Input>>;

pub struct ProcessExecutor {
    saved_inputs: SavedInputs,
    /// The user's own input for the puzzle that was last asked about.
    own_input: Option<(Puzzle, Option<Arc<Input>>)>,
    workers: Workers,
    /// The program of `--with`.
    program: Option<Box<dyn Executor>>,
    /// The solvers whose first call is over.
    called: Vec<Solver>,
    // This goes last, since it may end the command.
    _deferral: Deferral,
}

impl ProcessExecutor {
    /// While this lives, an interrupt ends the present call and lets the command finish its report.
    pub fn new(
        machine: Machine,
        crate_worker: Option<CrateWorker>,
        saved_inputs: SavedInputs,
    ) -> Self {
        Self {
            saved_inputs,
            own_input: None,
            workers: Workers::new(machine, crate_worker),
            program: None,
            called: Vec::new(),
            _deferral: Deferral::start(),
        }
    }

    pub fn with_program(mut self, program: Option<impl Executor + 'static>) -> Self {
        self.program = program.map(|program| Box::new(program) as Box<dyn Executor>);
        self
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

    /// Returns the file of the user's that was last asked about, or else the one that they have saved.
    fn own_input_for(&mut self, call: &Call) -> Option<Arc<Input>> {
        if call.input.name.is_a_file() {
            self.own_input = Some((*call.puzzle, Some(Arc::clone(call.input))));
        }
        self.own_input.take_if(|(puzzle, _)| puzzle != call.puzzle);
        let read = || (*call.puzzle, (self.saved_inputs)(call.puzzle).map(Arc::new));
        let (_, input) = self.own_input.get_or_insert_with(read);
        input.clone()
    }

    fn dispatch(&mut self, call: &Call, listener: &mut dyn Listener) -> Outcome {
        match &call.solver.backend {
            Backend::Typed(answer) => Ok(Answer::new(answer, Times::default())),
            Backend::Function(function) => self.workers.call(function, call, listener),
            Backend::Program | Backend::Foobar(_) => {
                let program = self.program.as_mut().expect("the solver was made from it");
                program.call(call, listener)
            }
        }
    }
}

impl Executor for ProcessExecutor {
    fn call(&mut self, call: &Call, listener: &mut dyn Listener) -> Outcome {
        if interrupt::must_stop() {
            return Err(Failure::Interrupted);
        }
        let own_input = if call.solver.is_ours() { None } else { self.own_input_for(call) };
        let call = Call { echo: self.echo_for(call), own_input: own_input.as_ref(), ..*call };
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
            // Zeros before a count mean nothing.
            Ok(answer) => Ok(match call.puzzle.normalised(&answer.text) {
                Ok(text) => Answer { text, ..answer },
                Err(_) => answer,
            }),
        }
    }
}
