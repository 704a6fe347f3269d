//! How `--steps`, `--dims` and `--simd` reach a generator, to which the macros pass only the text.

use std::sync::{
    OnceLock,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use engines::Options;

/// The settings that the user has changed. Under `cargo aoc`, all keep their defaults.
#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub steps: Option<u64>,
    pub dims: Option<u64>,
    pub options: Options<'static>,
}

static INSTALLED: OnceLock<Settings> = OnceLock::new();
static WERE_READ: AtomicBool = AtomicBool::new(false);

impl Settings {
    pub fn change_the_question(&self) -> bool {
        self.steps.or(self.dims).is_some()
    }

    /// Returns the settings that were installed, or else the usual ones.
    #[inline]
    pub fn current() -> Self {
        WERE_READ.store(true, Relaxed);
        INSTALLED.get().copied().unwrap_or_default()
    }

    /// Gives these settings to every generator that this process runs. Whoever installs them also
    /// tells the user about the input, so the generators keep quiet.
    pub fn install(self) {
        INSTALLED.get_or_init(|| self);
    }

    #[inline]
    pub(crate) fn are_installed() -> bool {
        INSTALLED.get().is_some()
    }

    /// Runs a generator, and also returns whether it read the settings.
    pub fn read_by<T>(generate: impl FnOnce() -> T) -> (T, bool) {
        WERE_READ.store(false, Relaxed);
        (generate(), WERE_READ.load(Relaxed))
    }
}
