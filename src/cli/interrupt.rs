//! What happens when the user interrupts: finished rows are printed, no draft stays on the disk,
//! the terminal gets its cursor back, and the command dies by its signal.

use std::{
    fs, io,
    path::PathBuf,
    process::{self, ChildStdin},
    sync::{
        Mutex, MutexGuard, Once, PoisonError, Weak,
        atomic::{AtomicBool, AtomicI32, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use crate::{progress, terminal};

/// What must be undone if the program ends now.
pub struct Unfinished {
    /// Files and folders.
    pub drafts: Vec<PathBuf>,
    /// Whether an animation has the screen.
    pub has_screen: bool,
    /// Each passes on the signals that are written to it.
    pub wardens: Vec<Weak<ChildStdin>>,
}

static UNFINISHED: Mutex<Unfinished> =
    Mutex::new(Unfinished { drafts: Vec::new(), has_screen: false, wardens: Vec::new() });
static SIGNAL: AtomicI32 = AtomicI32::new(0);
static IS_DEFERRED: AtomicBool = AtomicBool::new(false);

/// An interrupt waits while this is held, so a change and its entry here happen together.
pub fn unfinished() -> MutexGuard<'static, Unfinished> {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| {
        if let Err(error) = listen() {
            terminal::warning(format_args!("Ctrl-C will not clean up after itself: {error}"));
        }
    });
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, an interrupt leaves the command a moment to notice it and print what it has.
pub fn defer() {
    drop(unfinished());
    IS_DEFERRED.store(true, Relaxed);
}

pub fn has_come() -> bool {
    SIGNAL.load(Relaxed) != 0
}

/// A shell ends its loop only if the command dies by the signal.
pub fn die_if_it_has_come() {
    /// Shells report this for a program that Ctrl-C has ended.
    const INTERRUPTED: i32 = 130;
    if !has_come() {
        return;
    }
    let unfinished = unfinished();
    for draft in &unfinished.drafts {
        let _ = fs::remove_file(draft).or_else(|_| fs::remove_dir_all(draft));
    }
    if unfinished.has_screen {
        let _ = terminal::take_screen(false);
    }
    progress::clear();
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(SIGNAL.load(Relaxed));
    process::exit(INTERRUPTED)
}

fn interrupt(signal: i32) {
    SIGNAL.store(signal, Relaxed);
    if IS_DEFERRED.load(Relaxed) {
        thread::sleep(Duration::from_secs(3));
    }
    die_if_it_has_come();
}

#[cfg(unix)]
fn listen() -> io::Result<()> {
    use std::io::Write;

    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGTERM, SIGTSTP},
        iterator::Signals,
        low_level::emulate_default_handler,
    };

    // `nohup` has us ignore a hang-up, and catching it would undo that. Where the system does not
    // list the ignored signals, it is left alone.
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let hang_up = ignored.filter(|ignored| ignored >> (SIGHUP - 1) & 1 == 0).map(|_| SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGTSTP].into_iter().chain(hang_up))?;
    let handle = move || {
        for signal in &mut signals {
            if signal != SIGTSTP {
                return interrupt(signal);
            }
            // Ctrl-Z: give the screen back, stop with our children, and undo both when resumed.
            let unfinished = unfinished();
            let send = |is_running: bool, signal: &str| {
                let _ = unfinished.has_screen.then(|| terminal::take_screen(is_running));
                for warden in unfinished.wardens.iter().filter_map(Weak::upgrade) {
                    let _ = writeln!(&*warden, "{signal}");
                }
            };
            send(false, "TSTP");
            let _ = emulate_default_handler(SIGTSTP);
            send(true, "CONT");
        }
    };
    thread::Builder::new().spawn(handle).map(drop)
}

#[cfg(not(unix))]
fn listen() -> io::Result<()> {
    const CTRL_C: i32 = 2;
    ctrlc::set_handler(|| interrupt(CTRL_C)).map_err(io::Error::other)
}
