//! The inside of a worker: the process in which Rust solvers are called and timed.
//!
//! Another crate's worker is built from this same text, so it needs only `std` and `aoc-runner`,
//! and keeps to edition 2021. Solvers print what they like, so each line of a reply starts with
//! [`MARK`], and its place among their lines shows which call printed what.

use std::{
    error::Error,
    fmt::Display,
    hint::black_box,
    io::{self, BufRead, BufReader, Read, Write},
    panic, process,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use aoc_runner::{ArcStr, Runner};

pub const MARK: &str = "\0automata ";
/// The exit code of any Rust program that panics.
pub const PANICKED: i32 = 101;
/// A solver gets 256 MiB, and the rest is for our own frames.
const STACK: usize = 257 << 20;

type Fallible<T> = Result<T, Box<dyn Error>>;
/// Runs a solver's generator, and returns the solver ready to run.
pub type Generator = fn(ArcStr) -> Fallible<Box<dyn Runner>>;
/// The day, part and name in a solver's attribute.
pub type Entry = (u8, u8, Option<&'static str>, Generator);

/// The calls that have ended since the request came.
static CALLS: AtomicU64 = AtomicU64::new(0);
/// How far the present call has come, as the bits of an `f64`. Only our own engines tell.
pub static SHARE: AtomicU64 = AtomicU64::new(0);

pub struct Worker {
    pub solvers: &'static [Entry],
    pub generate: fn(Generator, ArcStr) -> Fallible<Box<dyn Runner>>,
    /// The kind of reply that an error gets.
    pub kind_of: fn(&(dyn Error + 'static)) -> &'static str,
}

impl Worker {
    /// Answers requests until there are no more. A panic or a crash ends the process.
    pub fn serve(self) -> ! {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            send("panic", &panic.to_string());
            usual(panic);
        }));
        // Without this thread there is no bar, and the work goes on.
        let _ = thread::Builder::new().spawn(|| {
            loop {
                thread::sleep(Duration::from_millis(100));
                let share = f64::from_bits(SHARE.load(Relaxed));
                send("progress", &format!("{} {share}", CALLS.load(Relaxed)));
            }
        });
        let solving = thread::Builder::new().name("solver".into()).stack_size(STACK);
        let answer_all = |requests| {
            let mut requests = BufReader::new(requests);
            solving.spawn(move || while self.answer_next(&mut requests).is_some() {})
        };
        match requests().and_then(answer_all) {
            Ok(solving) => process::exit(solving.join().map_or(PANICKED, |()| 0)),
            Err(error) => {
                send("error", &format!("the system has no room for its stack: {error}"));
                send("done", "");
                process::exit(1)
            }
        }
    }

    /// A request is a line `DAY PART NAME REPEAT SPAN BYTES`, and then that many bytes of input.
    fn answer_next(&self, requests: &mut dyn BufRead) -> Option<()> {
        let line = requests.lines().next()?.ok()?;
        let words: Vec<&str> = line.split(' ').collect();
        let number = |at: usize| words.get(at)?.parse::<u64>().ok();
        let (repeat, span, bytes) = (number(3)?, Duration::from_nanos(number(4)?), number(5)?);
        let mut read = String::with_capacity(usize::try_from(bytes).ok()?);
        requests.take(bytes).read_to_string(&mut read).ok()?;
        let text = ArcStr::from(&read);
        drop(read);

        let asked = (number(0)?, number(1)?, words[2]);
        let is_asked = |it: &&Entry| (it.0.into(), it.1.into(), it.2.unwrap_or("-")) == asked;
        let generator = self.solvers.iter().find(is_asked)?.3;
        let generate = || (self.generate)(generator, text.clone());
        CALLS.store(0, Relaxed);
        SHARE.store(0, Relaxed);
        let done = if repeat > 0 { call(&generate, repeat) } else { time_for(&generate, span) };
        let _ = io::stdout().flush();
        if let Err(error) = done {
            let causes = std::iter::successors(Some(&*error), |&error| error.source());
            let causes: Vec<String> = causes.map(ToString::to_string).collect();
            send((self.kind_of)(&*error), &causes.join("\ncaused by: "));
        }
        send("done", "");
        Some(())
    }
}

/// Requests come through the socket that is our standard error, or else on standard input.
fn requests() -> io::Result<impl Read + Send> {
    #[cfg(unix)]
    let source = std::os::fd::AsFd::as_fd(&io::stderr()).try_clone_to_owned();
    #[cfg(windows)]
    let source = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    source.map(std::fs::File::from)
}

/// Calls the generator and then the solver, from scratch, `repeat` times.
fn call(generate: &dyn Fn() -> Fallible<Box<dyn Runner>>, repeat: u64) -> Fallible<()> {
    let (mut parses, mut solves) = (Vec::new(), Vec::new());
    for done in 0..repeat {
        let start = Instant::now();
        let runner = generate()?;
        let middle = Instant::now();
        let answer = black_box(black_box(&runner).try_run())?;
        solves.push(middle.elapsed().as_nanos());
        parses.push((middle - start).as_nanos());
        CALLS.store(done + 1, Relaxed);
        if done == 0 {
            let answer = answer.to_string();
            let _ = io::stdout().flush();
            send("answer", &answer);
        }
    }
    send_times(&parses, &solves, repeat);
    Ok(())
}

/// Takes about `span` worth of times, and at least one of each kind.
fn time_for(generate: &dyn Fn() -> Fallible<Box<dyn Runner>>, span: Duration) -> Fallible<()> {
    let runner = generate()?;
    let (parses, _) = in_batches(span / 5, || drop(black_box(generate())));
    let (solves, runs) = in_batches(span * 4 / 5, || runner.bench(keep));
    send_times(&parses, &solves, runs);
    Ok(())
}

fn keep(answer: &dyn Display) {
    black_box(answer);
}

/// Returns the mean time of a call in each batch, and the number of calls that were timed.
fn in_batches(span: Duration, work: impl Fn()) -> (Vec<u128>, u64) {
    /// Reading the clock takes some 30 ns, which is nothing beside a batch of this length.
    const SHORTEST: Duration = Duration::from_micros(20);
    let (end, mut times, mut batch, mut calls) = (Instant::now() + span, Vec::new(), 1, 0);
    while calls == 0 || Instant::now() < end {
        let start = Instant::now();
        (0..batch).for_each(|_| work());
        let taken = start.elapsed();
        CALLS.fetch_add(batch, Relaxed);
        if taken < SHORTEST && calls == 0 {
            batch *= 2;
        } else {
            times.push(taken.as_nanos() / u128::from(batch));
            calls += batch;
        }
    }
    (times, calls)
}

fn send_times(parses: &[u128], solves: &[u128], runs: u64) {
    for (kind, times) in [("parses", parses), ("solves", solves)] {
        // A short line arrives in one piece, whatever else is writing to it.
        for times in times.chunks(40) {
            send(kind, &times.iter().map(u128::to_string).collect::<Vec<_>>().join(" "));
        }
    }
    send("runs", &runs.to_string());
}

/// If nobody is listening any more, the worker ends.
fn send(kind: &str, text: &str) {
    for line in text.split('\n') {
        if io::stderr().write_all(format!("{MARK}{kind} {line}\n").as_bytes()).is_err() {
            process::exit(1);
        }
    }
}
