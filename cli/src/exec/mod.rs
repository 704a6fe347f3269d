//! A question goes to a solver, in a process that we watch, and an outcome comes back.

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

/// The command starts itself again as a worker and as a watchdog. As those, it never returns.
pub fn serve_if_asked() {
    worker::serve_if_asked();
    #[cfg(unix)]
    process::watch_if_asked();
}
