//! A pseudo-terminal that controls the command, as the user's own does.
#![cfg(target_os = "linux")]

use std::{
    fs::File,
    io::{Read, Write},
    process::{Child, Command, ExitStatus},
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
    time::Duration,
};

use rustix::{
    pty::{self, OpenptFlags},
    termios::{self, LocalModes, OptionalActions, Winsize},
};

use crate::user::User;

pub struct Terminal {
    child: Child,
    keyboard: File,
    shown: Arc<Mutex<Vec<u8>>>,
    reading: Option<JoinHandle<()>>,
    /// How much of the screen `next` has passed.
    seen: usize,
    first_modes: LocalModes,
}

#[track_caller]
pub fn wait_for(mut is_so: impl FnMut() -> bool) {
    assert!(happens(&mut is_so), "it did not happen within two minutes");
}

fn happens(is_so: &mut dyn FnMut() -> bool) -> bool {
    (0..12_000).inspect(|_| thread::sleep(Duration::from_millis(10))).any(|_| is_so())
}

/// A letter such as `S` for sleeping or `T` for stopped, or `X` if the process has gone.
pub fn state_of(process: &str) -> char {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or(") X".into());
    stat.rsplit(") ").next().unwrap().chars().next().unwrap()
}

impl Terminal {
    pub fn start(user: &User, args: &str) -> Self {
        Self::start_with(user, args, LocalModes::empty())
    }

    /// `modes` are set beside the usual ones, as `stty` would set them.
    pub fn start_with(user: &User, args: &str, modes: LocalModes) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let keyboard = File::from(pty::openpt(flags).unwrap());
        pty::unlockpt(&keyboard).unwrap();
        let size = Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        termios::tcsetwinsize(&keyboard, size).unwrap();
        let mut settings = termios::tcgetattr(&keyboard).unwrap();
        settings.local_modes |= modes;
        termios::tcsetattr(&keyboard, OptionalActions::Now, &settings).unwrap();

        let its_end = || pty::ioctl_tiocgptpeer(&keyboard, flags).unwrap();
        let automata = user.command(args);
        let child = user
            .prepare(Command::new("setsid"))
            .arg("--ctty")
            .arg(automata.get_program())
            .args(automata.get_args())
            .stdin(its_end())
            .stdout(its_end())
            .stderr(its_end())
            .spawn()
            .unwrap();

        let shown = Arc::<Mutex<Vec<u8>>>::default();
        let (mut screen, all) = (keyboard.try_clone().unwrap(), Arc::clone(&shown));
        let reading = thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = screen.read(&mut buffer) {
                all.lock().unwrap().extend(&buffer[..length]);
            }
        });
        Self {
            child,
            keyboard,
            shown,
            reading: Some(reading),
            seen: 0,
            first_modes: settings.local_modes,
        }
    }

    /// All that has been sent to the screen.
    pub fn shown(&self) -> String {
        String::from_utf8_lossy(&self.shown.lock().unwrap()).into()
    }

    /// The same as one line, since prose may be broken between any two words.
    fn unwrapped(&self) -> String {
        self.shown().replace("\r\n", "\n").replace('\n', " ")
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        // Once the screen is closed, nothing more can come.
        let is_closed = || self.reading.as_ref().is_none_or(JoinHandle::is_finished);
        let is_shown = || self.shown().contains(text) || self.unwrapped().contains(text);
        happens(&mut || is_closed() || is_shown());
        assert!(is_shown(), "no {text:?} in {}", self.shown());
        self
    }

    /// Waits for text that comes after the last that this has waited for.
    #[track_caller]
    pub fn next(&mut self, text: &str) -> &mut Self {
        let is_closed = || self.reading.as_ref().is_none_or(JoinHandle::is_finished);
        happens(&mut || is_closed() || self.unwrapped()[self.seen..].contains(text));
        let found = self.unwrapped()[self.seen..].find(text);
        self.seen +=
            found.unwrap_or_else(|| panic!("no new {text:?} in {}", self.shown())) + text.len();
        self
    }

    pub fn is_as_found(&self) -> bool {
        termios::tcgetattr(&self.keyboard).unwrap().local_modes == self.first_modes
    }

    /// Does what a shell does when Ctrl-Z has given it the terminal.
    pub fn reset_modes(&self) {
        let mut settings = termios::tcgetattr(&self.keyboard).unwrap();
        settings.local_modes = self.first_modes;
        termios::tcsetattr(&self.keyboard, OptionalActions::Now, &settings).unwrap();
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub fn end(&mut self) -> ExitStatus {
        let has_ended = happens(&mut || self.child.try_wait().unwrap().is_some());
        assert!(has_ended, "it hangs after {}", self.shown());
        self.reading.take().unwrap().join().unwrap();
        self.child.wait().unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
