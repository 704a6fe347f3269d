//! A progress bar for work that lasts over a second.

use std::{
    io::{self, IsTerminal, Write},
    sync::{
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError::Timeout},
    },
    thread,
    time::{Duration, Instant},
};

use advent_automata::Options;

/// The bits of an `f64` from 0 to 1.
static SHARE: AtomicU64 = AtomicU64::new(0);
static HAS_BAR: AtomicBool = AtomicBool::new(false);

/// The solver only stores a number and another thread draws it, so that timings stay true.
/// Work that is part of other work gets no bar of its own.
pub fn with_bar<T>(
    label: &str,
    options: Options<'static>,
    work: impl FnOnce(Options<'static>) -> T,
) -> T {
    if !io::stderr().is_terminal() || HAS_BAR.swap(true, Relaxed) {
        return work(options);
    }
    SHARE.store(0, Relaxed);
    let (working, drawer) = start_drawing(label.to_owned());
    let result = work(options.progress(&|share| SHARE.store(share.to_bits(), Relaxed)));
    drop(working);
    drop(drawer.map(thread::JoinHandle::join));
    HAS_BAR.store(false, Relaxed);
    result
}

/// Draws until the sender is dropped. Without a thread there is no bar, and the work goes on.
fn start_drawing(label: String) -> (mpsc::Sender<()>, io::Result<thread::JoinHandle<()>>) {
    let (working, finished) = mpsc::channel();
    (working, thread::Builder::new().spawn(move || draw(&label, &finished)))
}

fn draw(label: &str, finished: &Receiver<()>) {
    const CLEAR_LINE: &str = "\r\x1b[K";
    let (start, mut pause) = (Instant::now(), Duration::from_secs(1));
    let mut terminal = anstream::AutoStream::always(io::stderr());
    while finished.recv_timeout(pause) == Err(Timeout) {
        let (share, seconds) = (f64::from_bits(SHARE.load(Relaxed)), start.elapsed().as_secs());
        let bar: String =
            (1..=30).map(|cell| if f64::from(cell) <= 30.0 * share { '█' } else { '░' }).collect();
        let _ = write!(terminal, "{CLEAR_LINE}{label} {bar} {:3.0}% {seconds} s", 100.0 * share);
        pause = Duration::from_millis(100);
    }
    if start.elapsed() >= Duration::from_secs(1) {
        let _ = write!(terminal, "{CLEAR_LINE}");
    }
}
