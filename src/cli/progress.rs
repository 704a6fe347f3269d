//! A progress bar for work that lasts over a second.

use std::{
    io::{self, IsTerminal},
    sync::{
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError::Timeout},
    },
    thread,
    time::Duration,
};

use advent_automata::Options;
use indicatif::{ProgressBar, ProgressStyle};

/// The solver only stores a number and another thread draws it, so that timings stay true.
pub fn with_bar<T>(label: &str, options: &Options, work: impl FnOnce(&Options) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(options);
    }
    let share = &AtomicU64::new(0);
    let (working, finished) = mpsc::channel::<()>();
    let draw = move || {
        if finished.recv_timeout(Duration::from_secs(1)) != Err(Timeout) {
            return;
        }
        let style = ProgressStyle::with_template("{msg} {bar:40} {percent:>3}% {elapsed}");
        let bar = ProgressBar::new(1000)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let bar = bar.with_message(label.to_owned()).with_elapsed(Duration::from_secs(1));
        while finished.recv_timeout(Duration::from_millis(100)) == Err(Timeout) {
            #[expect(
                clippy::cast_possible_truncation,
                clippy::cast_sign_loss,
                reason = "it is from 0 to 1"
            )]
            bar.set_position((1000.0 * f64::from_bits(share.load(Relaxed))) as u64);
        }
        bar.finish_and_clear();
    };
    thread::scope(|scope| {
        // Without a thread there is no bar, and the work goes on.
        let _ = thread::Builder::new().spawn_scoped(scope, draw);
        let _working = working;
        work(&options.progress(&|done| share.store(done.to_bits(), Relaxed)))
    })
}
