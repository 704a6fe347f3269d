//! A progress bar for work that lasts over a second.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use advent_automata::Options;
use indicatif::{ProgressBar, ProgressStyle};

const STEPS: f64 = 1000.0;

struct Work {
    label: String,
    start: Instant,
    bar: Option<ProgressBar>,
}

static WORK: Mutex<Option<Work>> = Mutex::new(None);

fn work() -> MutexGuard<'static, Option<Work>> {
    WORK.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Work that is part of other work gets no bar of its own.
pub struct Bar {
    is_outermost: bool,
}

impl Bar {
    pub fn new(label: &str) -> Self {
        let mut work = work();
        let is_outermost = work.is_none();
        work.get_or_insert_with(|| Work { label: label.into(), start: Instant::now(), bar: None });
        Self { is_outermost }
    }

    #[expect(clippy::cast_precision_loss, reason = "a share needs few digits")]
    pub fn count(&self, done: u64, total: u64) {
        self.set(done as f64 / total as f64);
    }

    /// `share` is from 0 to 1.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is a share")]
    pub fn set(&self, share: f64) {
        let Some(Work { label, start, bar }) = &mut *work() else { return };
        if bar.is_none() && start.elapsed() > Duration::from_secs(1) {
            let new = ProgressBar::new(STEPS as u64).with_style(style("{msg} {spinner} {elapsed}"));
            let new = new.with_message(label.clone()).with_elapsed(start.elapsed());
            new.enable_steady_tick(Duration::from_millis(200));
            *bar = Some(new);
        }
        if let Some(bar) = bar.as_ref().filter(|_| self.is_outermost && share > 0.0) {
            // Only our own solvers say how far they have come.
            if bar.position() == 0 {
                bar.set_style(style("{msg} {bar:30} {percent:>3}% {elapsed}"));
            }
            bar.set_position((share * STEPS) as u64);
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if self.is_outermost {
            clear();
        }
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("it is valid")
}

pub fn clear() {
    if let Some(bar) = work().take().and_then(|work| work.bar) {
        bar.finish_and_clear();
    }
}

/// Takes the bar off the screen while something is printed.
pub fn hidden_for<T>(print: impl FnOnce() -> T) -> T {
    let bar = work().as_ref().and_then(|work| work.bar.clone());
    match bar {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

/// Runs an engine in this process, with a bar.
pub fn with_bar<T>(label: &str, options: Options, solve: impl FnOnce(&Options) -> T) -> T {
    let bar = Bar::new(label);
    solve(&options.progress(&|share| bar.set(share)))
}
