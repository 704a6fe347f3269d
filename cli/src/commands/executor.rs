//! The executor that a command asks its solvers through.

use crate::{
    exec::{CrateWorker, Machine, ProcessExecutor, Workers},
    finder::{Program, UsersCode},
    project::{Project, inputs::SavedInputs},
};

/// Makes an executor for the project's solvers, and for the program of `--with`.
pub fn executor(
    project: &Project,
    machine: Machine,
    crate_worker: Option<CrateWorker>,
    program: Option<Program>,
) -> ProcessExecutor {
    let programs_file = program.as_ref().and_then(|program| program.own_file.clone());
    let users_code = UsersCode::new(program, SavedInputs::new(project, programs_file));
    ProcessExecutor::new(Workers::new(machine, crate_worker), Box::new(users_code))
}
