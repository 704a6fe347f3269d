//! The keys that are pressed during an animation.

use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, Receiver},
    thread,
};

/// Without a keyboard, no key ever comes.
pub fn listen() -> Receiver<char> {
    let (pressed, keys) = mpsc::channel();
    if io::stdin().is_terminal() {
        let listen = move || std::iter::from_fn(next).try_for_each(|key| pressed.send(key));
        let _ = thread::Builder::new().spawn(listen);
    }
    keys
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
