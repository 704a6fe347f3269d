//! The executor that a command asks its solvers through.

use crate::{
    exec::{CrateWorker, Machine, ProcessExecutor},
    program::Program,
    project::{Project, inputs::saved_inputs},
};

/// Makes an executor for the project's solvers, and for the program of `--with`.
pub fn executor(
    project: &Project,
    machine: Machine,
    crate_worker: Option<CrateWorker>,
    program: Option<Program>,
) -> ProcessExecutor {
    let programs_file = program.as_ref().and_then(|program| program.own_file.clone());
    let saved_inputs = saved_inputs(project, programs_file);
    ProcessExecutor::new(machine, crate_worker, saved_inputs).with_program(program)
}
