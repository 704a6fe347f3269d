//! Leaves no draft on the disk and no terminal without its cursor, when the user interrupts.

use std::{
    fs, io,
    path::PathBuf,
    process,
    sync::{Mutex, MutexGuard, Once, PoisonError},
};

use crate::terminal;

/// What must be undone if the program ends now.
pub struct Unfinished {
    pub drafts: Vec<PathBuf>,
    /// The sequences that gave the screen to an animation, and that give it back.
    pub screen: Option<[&'static str; 2]>,
}

static UNFINISHED: Mutex<Unfinished> = Mutex::new(Unfinished { drafts: Vec::new(), screen: None });

/// An interrupt waits while this is held, so a change and its entry here happen together.
pub fn unfinished() -> MutexGuard<'static, Unfinished> {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| {
        if let Err(error) = listen() {
            terminal::warning(format_args!("Ctrl-C will not clean up after itself: {error}"));
        }
    });
    lock()
}

fn lock() -> MutexGuard<'static, Unfinished> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn clean_up_and_exit() -> ! {
    /// Shells report this for a program that Ctrl-C has ended.
    const INTERRUPTED: i32 = 130;
    let unfinished = lock();
    for draft in &unfinished.drafts {
        let _ = fs::remove_file(draft);
    }
    if let Some([_, leave]) = unfinished.screen {
        let _ = terminal::control(leave);
    }
    process::exit(INTERRUPTED)
}

#[cfg(unix)]
fn listen() -> io::Result<()> {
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
                clean_up_and_exit();
            }
            // Ctrl-Z: give the screen back, stop, and take it again when the shell resumes us.
            let unfinished = lock();
            let [enter, leave] = unfinished.screen.unwrap_or_default();
            let send = |sequence: &str| sequence.is_empty() || terminal::control(sequence).is_ok();
            send(leave);
            let _ = emulate_default_handler(SIGTSTP);
            send(enter);
        }
    };
    std::thread::Builder::new().spawn(handle).map(drop)
}

#[cfg(not(unix))]
fn listen() -> io::Result<()> {
    ctrlc::set_handler(|| clean_up_and_exit()).map_err(io::Error::other)
}
