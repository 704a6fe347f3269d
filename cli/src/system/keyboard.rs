//! Single keys, read only while they are asked for. In between, the keyboard is the solver's.

use std::{
    io,
    time::{Duration, Instant},
};

use itertools::Itertools;

#[cfg(unix)]
use self::unix::Device;
#[cfg(windows)]
use self::windows::Device;

/// The time within which a key that is held down repeats. We need it since a terminal does not tell when a
/// key is let go.
const LONGEST_REPEAT: Duration = Duration::from_secs(1);

pub struct Keyboard {
    device: Device,
    /// A key that may still be held, and when it last came.
    held: Option<(char, Instant)>,
}

impl Keyboard {
    pub fn open() -> io::Result<Self> {
        Ok(Self { device: Device::open()?, held: None })
    }

    /// Starts reading single keys. Keys that were pressed before this are dropped, since they were not
    /// meant for us.
    pub fn listen(&mut self) {
        self.device.listen();
        while self.typed().is_ok_and(|typed| !typed.is_empty()) {}
        // A solver may have read the repeats, so the time in which we did not listen does not count.
        if let Some((_, last)) = &mut self.held
            && last.elapsed() > LONGEST_REPEAT
        {
            *last = Instant::now().checked_sub(LONGEST_REPEAT * 4 / 5).unwrap_or(*last);
        }
    }

    pub fn stop_listening(&mut self) {
        self.device.stop_listening();
    }

    /// Returns the key that has been pressed, if any, without waiting. Fails if the terminal has gone.
    pub fn key(&mut self) -> io::Result<Option<char>> {
        self.held.take_if(|(_, last)| last.elapsed() > LONGEST_REPEAT);
        let typed = self.typed()?;
        // An arrow key or a paste is several different characters, and none of them is a command.
        Ok(typed.chars().all_equal_value().ok().filter(|_| self.held.is_none()))
    }

    /// Returns the first typed key that is one of `keys`, even if it came among others. This is for keys
    /// that stop something.
    pub fn any_of(&mut self, keys: &[char]) -> Option<char> {
        self.typed().ok()?.chars().find(|key| keys.contains(key))
    }

    /// Ignores the repeats of `key`. It counts again once it has been let go, or another key has been pressed.
    pub fn ignore_while_held(&mut self, key: char) {
        self.held = Some((key, Instant::now()));
    }

    /// Treats any held key as let go, for when the player has been busy elsewhere.
    pub fn note_release(&mut self) {
        self.held = None;
    }

    fn typed(&mut self) -> io::Result<String> {
        let typed = self.device.read()?.to_ascii_lowercase();
        if let Some(last) = typed.chars().last() {
            self.held = self.held.filter(|&(key, _)| key == last).map(|_| (last, Instant::now()));
        }
        Ok(typed)
    }
}

#[cfg(unix)]
mod unix {
    use std::{
        io::{self, stdin},
        sync::Arc,
    };

    use rustix::termios::{
        LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr,
    };

    use crate::system::interrupt::{self, Hook, Moment};

    /// The terminal's keyboard. The terminal is put back as it was found, even if a solver has changed it.
    pub struct Device {
        usual: Arc<Termios>,
        hook: Option<Hook>,
    }

    impl Device {
        pub fn open() -> io::Result<Self> {
            let mut keyboard = Self { usual: Arc::new(tcgetattr(stdin())?), hook: None };
            keyboard.stop_listening();
            Ok(keyboard)
        }

        pub fn listen(&mut self) {
            let mut single_keys = Termios::clone(&self.usual);
            single_keys.local_modes -= LocalModes::ECHO | LocalModes::ICANON;
            // A read then never waits.
            single_keys.special_codes[SpecialCodeIndex::VMIN] = 0;
            single_keys.special_codes[SpecialCodeIndex::VTIME] = 0;
            self.switch_to(single_keys, OptionalActions::Now);
        }

        pub fn stop_listening(&mut self) {
            self.switch_to(Termios::clone(&self.usual), OptionalActions::Flush);
        }

        fn switch_to(&mut self, mode: Termios, when: OptionalActions) {
            let usual = Arc::clone(&self.usual);
            let mut hooks = interrupt::hold();
            let _ = tcsetattr(stdin(), when, &mode);
            let hook =
                hooks.add(move |moment| set(if moment == Moment::Resume { &mode } else { &usual }));
            drop(hooks);
            self.hook = Some(hook);
        }

        /// Returns what has been typed, without waiting. Fails if the terminal has gone.
        #[expect(clippy::unused_self, reason = "on Windows, the keyboard has state")]
        pub fn read(&mut self) -> io::Result<String> {
            // After Ctrl-Z the terminal is briefly the shell's, and a read would wait for a whole line.
            if rustix::io::ioctl_fionread(stdin())? == 0 {
                return Ok(String::new());
            }
            let mut bytes = [0; 4096];
            let length = rustix::io::read(stdin(), &mut bytes)?;
            Ok(String::from_utf8_lossy(&bytes[..length]).into())
        }
    }

    impl Drop for Device {
        fn drop(&mut self) {
            set(&self.usual);
        }
    }

    fn set(mode: &Termios) {
        // A terminal that has gone needs no putting back.
        let _ = tcsetattr(stdin(), OptionalActions::Flush, mode);
    }
}

#[cfg(windows)]
#[expect(clippy::unnecessary_wraps, clippy::unused_self, reason = "Unix needs them")]
mod windows {
    use std::{
        io,
        thread::{self, JoinHandle},
        time::Instant,
    };

    use console::Term;

    /// The console's keyboard. A read cannot be cancelled, so it runs in a thread of its own, and may take
    /// one key that was meant for a solver.
    pub struct Device {
        reading: Option<JoinHandle<io::Result<(char, Instant)>>>,
        since: Instant,
    }

    /// The milliseconds after we start listening in which keys are ignored. A key that comes this soon was
    /// already waiting in the console's buffer.
    const TYPED_AHEAD_MS: u128 = 100;

    impl Device {
        pub fn open() -> io::Result<Self> {
            Ok(Self { reading: None, since: Instant::now() })
        }

        pub fn listen(&mut self) {
            self.since = Instant::now();
        }

        pub fn stop_listening(&mut self) {}

        pub fn read(&mut self) -> io::Result<String> {
            if let Some(done) = self.reading.take_if(|reading| reading.is_finished()) {
                let (key, when) =
                    done.join().map_err(|_| io::Error::other("no key was read"))??;
                if when.duration_since(self.since).as_millis() > TYPED_AHEAD_MS {
                    return Ok(key.into());
                }
            }
            if self.reading.is_none() {
                self.read_next();
            }
            Ok(String::new())
        }

        fn read_next(&mut self) {
            let since = self.since;
            self.reading = Some(thread::spawn(move || {
                loop {
                    let key = Term::stderr().read_char()?;
                    if since.elapsed().as_millis() > TYPED_AHEAD_MS {
                        return Ok((key, Instant::now()));
                    }
                }
            }));
        }
    }
}
