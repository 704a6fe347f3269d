//! How a solver may use the machine.

use std::{fmt, num::NonZeroUsize, thread};

use crate::{SimdLevel, pool::Pool};

/// The settings for how a solver may use the machine. No option changes an answer.
///
/// ```
/// # extern crate advent_automata_engines as advent_automata;
/// use advent_automata::{Options, SimdLevel};
///
/// let report = |share: f64| eprintln!("{:.0}%", 100.0 * share);
/// let options = Options::new().simd(SimdLevel::best()).threads(1).progress(&report);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Options<'a> {
    pub(crate) simd: SimdLevel,
    threads: usize,
    progress: Option<&'a (dyn Fn(f64) + Sync)>,
}

impl<'a> Options<'a> {
    /// Returns the default options: the best vectors, every core, and no progress reports.
    #[inline]
    pub fn new() -> Self {
        Self { simd: SimdLevel::best(), threads: 0, progress: None }
    }

    /// Uses this instruction set.
    pub fn simd(self, simd: SimdLevel) -> Self {
        Self { simd, ..self }
    }

    /// Uses at most this many threads, or one per core for 0. Small jobs stay on the calling thread.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Calls `progress` now and then with the share of the work that is done, from 0 to 1.
    /// Any of the job's threads may call it, and a job may end well before it reports 1.
    pub fn progress(self, progress: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    #[inline]
    #[expect(clippy::cast_precision_loss, reason = "a share needs few digits")]
    pub(crate) fn report(&self, done: u64, total: u64) {
        if let Some(progress) = self.progress {
            progress((done as f64 / total.max(1) as f64).min(1.0));
        }
    }

    /// Starts a pool of up to `useful` threads. Where the system gives none, the caller does the work
    /// alone.
    #[inline]
    pub(crate) fn pool(&self, useful: usize) -> Pool {
        let wanted = if self.threads == 0 { useful } else { useful.min(self.threads) };
        if wanted < 2 {
            return Pool::ALONE;
        }
        // Tests must reach the threaded code on a machine with one core too.
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Pool::new(wanted.min(if cfg!(test) { cores.max(2) } else { cores }))
    }
}

impl Default for Options<'_> {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Options");
        fields.field("simd", &self.simd).field("threads", &self.threads).finish_non_exhaustive()
    }
}
