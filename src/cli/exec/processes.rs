//! The real executor. It owns every process, and sends each call to the right one.

use super::{
    call::{Call, Echo, Executor},
    program::Program,
    worker::{CrateWorker, Host, Machine, Workers},
};
use crate::{
    model::{Answer, Backend, Failure, Listener, Outcome, Solver, Times, Work},
    system::interrupt,
};

pub struct Processes {
    workers: Workers,
    program: Option<Program>,
    /// The solvers whose first call is over.
    called: Vec<Solver>,
}

impl Processes {
    /// From here on, an interrupt ends the present call and lets the command finish its report.
    pub fn new(
        machine: Machine,
        crate_worker: Option<CrateWorker>,
        program: Option<Program>,
    ) -> Self {
        interrupt::defer();
        Self { workers: Workers::new(machine, crate_worker), program, called: Vec::new() }
    }

    fn dispatch(&mut self, call: &Call, listener: &mut dyn Listener) -> Outcome {
        match &call.solver.backend {
            Backend::Typed(answer) => Ok(Answer::new(answer, Times::default())),
            Backend::BuiltIn(function) => {
                self.workers.call(Host::BuiltIn, function, call, listener)
            }
            Backend::Crate(function) => self.workers.call(Host::Crate, function, call, listener),
            Backend::Program | Backend::Foobar(_) => {
                let program = self.program.as_mut().expect("the solver was made from it");
                program.call(call, listener)
            }
        }
    }
}

impl Executor for Processes {
    fn call(&mut self, call: &Call, listener: &mut dyn Listener) -> Outcome {
        if interrupt::has_come() {
            return Err(Failure::Interrupted);
        }
        let mut call = *call;
        if !self.called.contains(call.solver) {
            self.called.push(call.solver.clone());
        } else if call.echo == Echo::FirstCall {
            call.echo = Echo::Panics;
        }
        let work = Work::Calling(call.puzzle, call.solver);
        match listener.during(work, |listener| self.dispatch(&call, listener)) {
            // Ctrl-C also ends a process that we are just starting, and that is no fault of its own.
            Err(_) if interrupt::has_come() => Err(Failure::Interrupted),
            outcome => outcome,
        }
    }
}
