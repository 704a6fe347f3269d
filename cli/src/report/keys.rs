//! The keys that are pressed during an animation.

use std::{
    io::{self, IsTerminal},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
};

static IS_PAUSED: AtomicBool = AtomicBool::new(false);
static HAS_QUIT: AtomicBool = AtomicBool::new(false);

pub fn listen() {
    let listen = || {
        while let Some(key) = next() {
            IS_PAUSED.fetch_xor(key == ' ', Relaxed);
            HAS_QUIT.fetch_or(key.eq_ignore_ascii_case(&'q'), Relaxed);
        }
    };
    // Without a keyboard or a thread, the animation just plays.
    if io::stdin().is_terminal() {
        let _ = thread::Builder::new().spawn(listen);
    }
}

pub fn is_paused() -> bool {
    IS_PAUSED.load(Relaxed) && !has_quit()
}

pub fn has_quit() -> bool {
    HAS_QUIT.load(Relaxed)
}

/// `terminal::take_screen` has the keys arrive one by one, while Ctrl-C and Ctrl-Z still work.
#[cfg(unix)]
fn next() -> Option<char> {
    io::Read::bytes(io::stdin().lock()).next()?.ok().map(char::from)
}

#[cfg(not(unix))]
fn next() -> Option<char> {
    console::Term::stdout().read_char().ok()
}
