//! Ctrl-C and Ctrl-Z. Whoever leaves something half done, such as a draft on the disk or a hidden
//! cursor, adds a hook that puts it right. The command then stops or dies by its signal.

use std::{
    error::Error,
    fmt, io, process,
    sync::{
        Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

/// The time that an interrupted command gets to finish its report, while there is a [`Deferral`].
const GRACE: Duration = Duration::from_secs(3);
/// The exit code that shells report for a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// What is about to happen to the command, or has just happened.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has Ctrl-Z"))]
pub enum Moment {
    Pause,
    Resume,
    Exit,
}

type Action = Box<dyn Fn(Moment) + Send>;

pub struct Hooks {
    next_id: u64,
    all: Vec<(u64, Action)>,
}

/// A handle to a hook that has been added. Dropping it removes the hook.
#[must_use]
pub struct Hook(u64);

static HOOKS: Mutex<Hooks> = Mutex::new(Hooks { next_id: 0, all: Vec::new() });
/// The number of the signal that has come, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static IS_WORK_CANCELLED: AtomicBool = AtomicBool::new(false);
static IS_DEFERRED: AtomicBool = AtomicBool::new(false);

/// Locks the list of hooks and returns it. A signal is not acted on while the lock is held, so that a
/// change and the hook that undoes it can be made together.
pub fn hold() -> MutexGuard<'static, Hooks> {
    static LISTENING: Once = Once::new();
    // If the system has no thread to spare, a signal simply ends the command.
    LISTENING.call_once(|| drop(listen()));
    HOOKS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Hooks {
    pub fn add(&mut self, hook: impl Fn(Moment) + Send + 'static) -> Hook {
        self.next_id += 1;
        self.all.push((self.next_id, Box::new(hook)));
        Hook(self.next_id)
    }

    pub fn add_for_exit(&mut self, hook: impl Fn() + Send + 'static) -> Hook {
        self.add(move |moment| {
            if moment == Moment::Exit {
                hook();
            }
        })
    }

    fn run(&self, moment: Moment) {
        for (_, hook) in self.all.iter().rev() {
            hook(moment);
        }
    }
}

impl Drop for Hook {
    fn drop(&mut self) {
        hold().all.retain(|(id, _)| *id != self.0);
    }
}

/// A guard that delays the exit after an interrupt. While it lives, the command has a moment to notice the
/// interrupt and print what it has.
pub struct Deferral(());

impl Deferral {
    pub fn start() -> Self {
        drop(hold());
        IS_DEFERRED.store(true, Relaxed);
        Self(())
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        IS_DEFERRED.store(false, Relaxed);
        die_if_pending();
    }
}

pub fn is_pending() -> bool {
    SIGNAL.load(Relaxed) != 0
}

/// Cancels the present work, or lifts the cancellation. Cancelled work stops as it would for Ctrl-C, but
/// the command goes on.
pub fn set_work_cancelled(is_cancelled: bool) {
    IS_WORK_CANCELLED.store(is_cancelled, Relaxed);
}

pub fn is_work_cancelled() -> bool {
    IS_WORK_CANCELLED.load(Relaxed)
}

/// Whether a build or a solver must stop, because of an interrupt or because the work was cancelled.
pub fn must_stop() -> bool {
    is_pending() || is_work_cancelled()
}

#[derive(Debug)]
pub struct CalledOff;

impl fmt::Display for CalledOff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the wait was called off")
    }
}

impl Error for CalledOff {}

/// Waits until `is_over` returns `true`, asking it every few milliseconds. Fails if the work must stop,
/// even if the wait has just ended.
pub fn wait_until(mut is_over: impl FnMut() -> bool) -> Result<(), CalledOff> {
    loop {
        let is_over = is_over();
        if must_stop() {
            return Err(CalledOff);
        }
        if is_over {
            return Ok(());
        }
        thread::sleep(Duration::from_millis(10));
    }
}

/// Runs the exit hooks and ends the command, if an interrupt has come. On Unix the command dies by that
/// signal, since only then does a shell break out of a loop that runs it.
pub fn die_if_pending() {
    if !is_pending() {
        return;
    }
    let hooks = hold();
    hooks.run(Moment::Exit);
    #[cfg(unix)]
    if let Ok(signal) = SIGNAL.load(Relaxed).try_into() {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    process::exit(INTERRUPTED)
}

fn on_interrupt() {
    if IS_DEFERRED.load(Relaxed) {
        thread::sleep(GRACE);
    }
    die_if_pending();
}

#[cfg(unix)]
fn listen() -> io::Result<()> {
    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGTERM, SIGTSTP},
        flag,
        iterator::Signals,
        low_level::emulate_default_handler,
    };

    let mut interrupts = vec![SIGINT, SIGTERM];
    // `nohup` has us ignore a hang-up, and catching it would undo that. Where the system does not
    // list the ignored signals, it is left alone.
    if is_ignored(SIGHUP) == Some(false) {
        interrupts.push(SIGHUP);
    }
    // The handler itself notes the signal, so that whatever fails because of it finds it noted.
    for &signal in &interrupts {
        flag::register_usize(signal, Arc::clone(&SIGNAL), signal.unsigned_abs() as usize)?;
    }
    let mut signals = Signals::new(interrupts.into_iter().chain([SIGTSTP]))?;
    thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            if signal != SIGTSTP {
                on_interrupt();
            } else if has_a_shell_to_resume_it() {
                let hooks = hold();
                hooks.run(Moment::Pause);
                let _ = emulate_default_handler(SIGTSTP);
                hooks.run(Moment::Resume);
            }
        }
    })?;
    Ok(())
}

/// Whether a shell could resume the command after Ctrl-Z. There is none if our process group leads its
/// session, as under `ssh -t`. The system does not stop such a group either.
#[cfg(unix)]
fn has_a_shell_to_resume_it() -> bool {
    // In a container, a session or a group whose leader is outside has the ID 0, which rustix cannot return.
    nix::unistd::getsid(None) != Ok(nix::unistd::getpgrp())
}

#[cfg(unix)]
fn is_ignored(signal: i32) -> Option<bool> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let mask = u64::from_str_radix(mask.trim(), 16).ok()?;
    Some(mask >> (signal - 1) & 1 == 1)
}

#[cfg(not(unix))]
fn listen() -> io::Result<()> {
    const CTRL_C: usize = 2;
    let handler = || {
        SIGNAL.store(CTRL_C, Relaxed);
        on_interrupt();
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)
}
