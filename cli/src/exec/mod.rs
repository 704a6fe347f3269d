//! Calling solvers. Each runs in a process that we watch, and gives an answer or a failure.

mod call;
pub mod process;
mod process_executor;
#[cfg(test)]
mod scripted;
mod worker;

#[cfg(test)]
pub use self::scripted::Scripted;
pub use self::{
    call::{Call, Echo, Executor, Reuse, Timing},
    process::tool,
    process_executor::{Delegate, ProcessExecutor},
    worker::{CrateWorker, Machine, WITH_SETTINGS_SOURCE, WORKER_SOURCES, Workers},
};

/// Runs this process as a worker or a watchdog if it was started as one, and then never returns. The
/// command starts copies of itself for both jobs.
pub fn serve_if_asked() {
    worker::serve_if_asked();
    #[cfg(unix)]
    process::watch_if_asked();
}
