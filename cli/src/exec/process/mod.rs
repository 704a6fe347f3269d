//! Child processes that are watched, and that leave nothing behind. `watchdog` and `windows` say how.

mod capture;
#[cfg(unix)]
mod descendants;
mod launch;
mod stopwatch;
pub mod tool;
#[cfg(unix)]
mod unix;
#[cfg(unix)]
mod watchdog;
mod watched;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use self::watchdog::watch_if_asked;
pub use self::{
    capture::{capture, start_with_pipes},
    launch::{Launch, Stdin, cannot_prepare, this_program},
    stopwatch::Stopwatch,
    watched::{Activity, Pace, Process},
};
