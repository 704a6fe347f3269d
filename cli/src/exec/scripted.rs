//! An executor for unit tests, which starts no process.

use super::call::{Call, Executor};
use crate::model::{Listener, Outcome};

/// An executor in which one function, of the solver's name and the input's rows, stands in for all solvers.
pub struct Scripted<F> {
    script: F,
    /// The solver's name in each call so far.
    pub called: Vec<String>,
}

impl<F: FnMut(&str, &str) -> Outcome> Scripted<F> {
    pub fn new(script: F) -> Self {
        Self { script, called: Vec::new() }
    }

    pub fn calls_of(&self, name: &str) -> usize {
        self.called.iter().filter(|called| *called == name).count()
    }
}

impl<F: FnMut(&str, &str) -> Outcome> Executor for Scripted<F> {
    fn call(&mut self, call: &Call, _: &mut dyn Listener) -> Outcome {
        self.called.push(call.solver.name.clone());
        (self.script)(&call.solver.name, call.input.rows())
    }
}
