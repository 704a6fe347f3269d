//! The keys of `play`, read only while it asks for them. In between, the keyboard is the solver's.

#[cfg(unix)]
pub use self::unix::Keyboard;
#[cfg(windows)]
pub use self::windows::Keyboard;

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

    /// The terminal is put back as it was found, even if a solver has changed it.
    pub struct Keyboard {
        usual: Arc<Termios>,
        hook: Option<Hook>,
    }

    impl Keyboard {
        pub fn open() -> io::Result<Self> {
            let mut keyboard = Self { usual: Arc::new(tcgetattr(stdin())?), hook: None };
            keyboard.stop_listening();
            Ok(keyboard)
        }

        /// Keys that were pressed before this are dropped, since they were not meant for us.
        pub fn listen(&mut self) {
            let mut single_keys = Termios::clone(&self.usual);
            single_keys.local_modes -= LocalModes::ECHO | LocalModes::ICANON;
            // A read then never waits.
            single_keys.special_codes[SpecialCodeIndex::VMIN] = 0;
            single_keys.special_codes[SpecialCodeIndex::VTIME] = 0;
            self.switch_to(single_keys);
        }

        pub fn stop_listening(&mut self) {
            self.switch_to(Termios::clone(&self.usual));
        }

        fn switch_to(&mut self, mode: Termios) {
            let usual = Arc::clone(&self.usual);
            let mut hooks = interrupt::hold();
            set(&mode);
            let hook =
                hooks.add(move |moment| set(if moment == Moment::Resume { &mode } else { &usual }));
            drop(hooks);
            self.hook = Some(hook);
        }

        /// This does not wait. It fails if the terminal has gone.
        #[expect(clippy::unused_self, reason = "on Windows, the keyboard has state")]
        pub fn key(&mut self) -> io::Result<Option<char>> {
            // After Ctrl-Z the terminal is briefly the shell's, and a read would wait for a whole line.
            if rustix::io::ioctl_fionread(stdin())? == 0 {
                return Ok(None);
            }
            let mut bytes = [0; 64];
            // An arrow key or a paste is several bytes, and none of them is a command.
            Ok((rustix::io::read(stdin(), &mut bytes)? == 1).then(|| bytes[0].into()))
        }
    }

    impl Drop for Keyboard {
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

    /// A read cannot be called off, so it has a thread, and may take one key from a solver.
    pub struct Keyboard {
        reading: Option<JoinHandle<io::Result<(char, Instant)>>>,
        since: Instant,
    }

    /// A key that is there this soon was waiting in the console's buffer.
    const TYPED_AHEAD_MS: u128 = 100;

    impl Keyboard {
        pub fn open() -> io::Result<Self> {
            Ok(Self { reading: None, since: Instant::now() })
        }

        pub fn listen(&mut self) {
            self.since = Instant::now();
        }

        pub fn stop_listening(&mut self) {}

        pub fn key(&mut self) -> io::Result<Option<char>> {
            if let Some(done) = self.reading.take_if(|reading| reading.is_finished()) {
                let (key, when) =
                    done.join().map_err(|_| io::Error::other("no key was read"))??;
                if when.duration_since(self.since).as_millis() > TYPED_AHEAD_MS {
                    return Ok(Some(key));
                }
            }
            if self.reading.is_none() {
                self.read_next();
            }
            Ok(None)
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
