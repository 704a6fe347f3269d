//! How `--steps`, `--dims` and `--simd` reach a generator, to which the macros pass only the text.

use std::cell::Cell;

use crate::Options;

/// What the user has changed. Under `cargo aoc`, nothing is.
#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub steps: Option<u64>,
    pub dims: Option<u64>,
    pub options: Options<'static>,
    /// Whether the caller prints the notes on an input, so that answers need not carry them.
    pub prints_notes: bool,
}

thread_local! {
    static OFFERED: Cell<Option<Settings>> = const { Cell::new(None) };
    static WERE_READ: Cell<bool> = const { Cell::new(false) };
}

impl Settings {
    /// The settings for the generator that is now running.
    #[inline]
    pub fn current() -> Self {
        WERE_READ.set(true);
        OFFERED.get().unwrap_or_default()
    }

    /// Offers these settings while `generate` runs, and also returns whether it read them.
    pub fn during<T>(self, generate: impl FnOnce() -> T) -> (T, bool) {
        struct Withdraw;
        impl Drop for Withdraw {
            fn drop(&mut self) {
                OFFERED.set(None);
            }
        }
        let _even_after_a_panic = Withdraw;
        OFFERED.set(Some(self));
        WERE_READ.set(false);
        (generate(), WERE_READ.get())
    }
}
