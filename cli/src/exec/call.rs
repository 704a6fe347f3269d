//! One call of one solver, and the trait of whatever makes such calls.

use std::{sync::Arc, time::Duration};

use crate::model::{Input, Listener, Outcome, Puzzle, Question, Solver};

/// Something that calls solvers. `ProcessExecutor` really runs solvers, and the unit tests have a scripted one.
pub trait Executor {
    fn call(&mut self, call: &Call, listener: &mut dyn Listener) -> Outcome;
}

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub puzzle: &'a Puzzle,
    pub solver: &'a Solver,
    pub input: &'a Arc<Input>,
    pub timing: Timing,
    /// The time that one run of the solver may take.
    pub limit: Option<Duration>,
    pub reuse: Reuse,
    pub echo: Echo,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    /// Parse and solve this many times, from scratch.
    Repeat(u32),
    /// Run over and over for about this long, to collect timings.
    For(Duration),
}

/// Which earlier calls a solver's process may have served.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reuse {
    Never,
    /// Calls on the same input, as under `cargo aoc`. What a solver keeps between calls then cannot spoil
    /// another input's answer. The days of our own crate may share a process.
    SameInput,
    /// Any calls, since starting a process would take longer than most calls.
    AnyInput,
}

/// How much of what a solver prints is passed on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Echo {
    Nothing,
    Panics,
    /// All that it prints in its first call, and after that only panics.
    FirstCall,
    /// Everything: a Rust solver uses the user's terminal directly, as it does under cargo.
    Direct,
}

impl<'a> Call<'a> {
    /// Returns the usual call: a single run, whose output the user sees.
    pub fn once(question: &'a Question, solver: &'a Solver, limit: Option<Duration>) -> Self {
        Self {
            puzzle: &question.puzzle,
            solver,
            input: &question.input,
            timing: Timing::Repeat(1),
            limit,
            reuse: Reuse::SameInput,
            echo: Echo::FirstCall,
        }
    }
}
