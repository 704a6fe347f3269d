//! A progress bar for work that lasts over a second.

use std::{
    io::{self, IsTerminal, Write},
    sync::{
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError::Timeout},
    },
    thread,
    time::{Duration, Instant},
};

use advent_automata::Options;

/// The solver only stores a number and another thread draws it, so that timings stay true.
pub fn with_bar<T>(label: &str, options: &Options, work: impl FnOnce(&Options) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(options);
    }
    let share = &AtomicU64::new(0);
    let (working, finished) = mpsc::channel::<()>();
    let start = Instant::now();
    let draw = move || {
        if finished.recv_timeout(Duration::from_secs(1)) != Err(Timeout) {
            return;
        }
        let mut width = 0;
        while finished.recv_timeout(Duration::from_millis(100)) == Err(Timeout) {
            let line = bar(label, f64::from_bits(share.load(Relaxed)), start.elapsed());
            width = line.chars().count();
            let _ = write!(io::stderr(), "\r{line}");
        }
        let _ = write!(io::stderr(), "\r{:width$}\r", "");
    };
    thread::scope(|scope| {
        // Without a thread there is no bar, and the work goes on.
        let _ = thread::Builder::new().spawn_scoped(scope, draw);
        let _working = working;
        work(&options.progress(&|done| share.store(done.to_bits(), Relaxed)))
    })
}

fn bar(label: &str, share: f64, elapsed: Duration) -> String {
    let cells = (1..=30).map(|cell| if f64::from(cell) <= 30.0 * share { '█' } else { '░' });
    format!("{label} {} {:3.0}% {} s", String::from_iter(cells), 100.0 * share, elapsed.as_secs())
}
