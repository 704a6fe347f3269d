//! A worker from the inside. It times the calls itself, so starting a process never counts.
//!
//! A crate's worker is built from this text too, so it needs only `std` and `aoc-runner`, and keeps
//! to edition 2021.

use std::{
    backtrace::{Backtrace, BacktraceStatus},
    env,
    error::Error,
    fmt::Display,
    hint::black_box,
    io::{self, BufRead, BufReader, Read, Write},
    net::TcpStream,
    panic, process,
    sync::{
        Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use aoc_runner::{ArcStr, Runner};

use super::{
    protocol::{CHANNEL, KNOWN_VARIABLES, Message, Task, variable_hash},
    registered::{Generator, Registered},
};

/// The exit code of any Rust program that panics.
pub const PANICKED: i32 = 101;
/// The stack size of the solver's thread. A solver gets 256 MiB, and the rest is for our own frames.
const STACK: usize = 257 << 20;
const TIMES_PER_MESSAGE: usize = 40;

pub type Fallible<T> = Result<T, Box<dyn Error>>;

/// The runs that have ended since the request came.
static RUNS_ENDED: AtomicU64 = AtomicU64::new(0);
/// How far the present run has come, as the bits of an `f64`.
static SHARE: AtomicU64 = AtomicU64::new(0);

static IS_GENERATING: AtomicBool = AtomicBool::new(false);

/// The socket for messages, if the solvers have the user's terminal. Without it, messages go to standard error.
static OWN_CHANNEL: OnceLock<Mutex<TcpStream>> = OnceLock::new();

pub struct Server {
    pub solvers: &'static [Registered],
    /// The function through which every generator is called.
    pub generate: fn(Generator, ArcStr) -> Fallible<Box<dyn Runner>>,
    /// The function that gives an error a message of its own, or returns `None` for the usual `Message::Error`.
    pub recognise: fn(&(dyn Error + 'static)) -> Option<Message>,
}

impl Server {
    pub fn new(solvers: &'static [Registered]) -> Self {
        Self { solvers, generate: |generator, text| generator(text), recognise: |_| None }
    }

    /// Answers requests until there are no more. A panic or a crash ends the process.
    pub fn serve(self) -> ! {
        let requests = requests();
        report_panics();
        // If this thread cannot start, the progress bar does not move, but the work goes on.
        let _ = thread::Builder::new().spawn(report_progress);
        let solving = requests.and_then(|requests| {
            let mut requests = BufReader::new(requests);
            thread::Builder::new()
                .name("solver".into())
                .stack_size(STACK)
                .spawn(move || while self.answer_next(&mut requests).is_some() {})
        });
        match solving {
            Ok(solving) => process::exit(solving.join().map_or(PANICKED, |()| 0)),
            Err(error) => {
                send(&Message::Error(format!(
                    "its worker has no room for a stack, or no channel: {error}"
                )));
                send(&Message::Done);
                process::exit(1)
            }
        }
    }

    /// Reads one request and answers it. Returns `None` if no request comes, or one for a solver that is
    /// not here.
    fn answer_next(&self, requests: &mut dyn BufRead) -> Option<()> {
        let mut line = String::new();
        requests.read_line(&mut line).ok()?;
        let Message::Request { day, part, name, task, bytes } = Message::decode(&line)? else {
            return None;
        };
        let text = read_input(requests, bytes).ok()?;
        let is_wanted = |solver: &&Registered| {
            (solver.day, solver.part, solver.name) == (day, part, name.as_deref())
        };
        let generator = self.solvers.iter().find(is_wanted)?.generator;
        let generate = || {
            IS_GENERATING.store(true, Relaxed);
            let runner = (self.generate)(generator, text.clone());
            IS_GENERATING.store(false, Relaxed);
            runner
        };

        RUNS_ENDED.store(0, Relaxed);
        set_share(0.0);
        let result = match task {
            Task::Solve { repeat } => solve(&generate, repeat),
            Task::Time { nanoseconds } => time_for(&generate, Duration::from_nanos(nanoseconds)),
        };
        let _ = io::stdout().flush();
        if let Err(error) = result {
            send(&(self.recognise)(&*error).unwrap_or_else(|| with_causes(&*error)));
        }
        send(&Message::Done);
        Some(())
    }
}

/// Prints the crate's year and the environment variables that cargo sets, if the worker was started only
/// for that. Returns whether it was.
#[allow(dead_code, clippy::collapsible_if)] // Only a crate's worker calls it, perhaps with an old Rust.
pub fn introduce_itself(year: u32) -> bool {
    let Ok(known) = env::var(KNOWN_VARIABLES) else { return false };
    let _ = io::stdout().write_all(Message::Year(year).encode().as_bytes());
    for (name, value) in env::vars_os() {
        if let (Ok(name), Ok(value)) = (name.into_string(), value.into_string()) {
            if name != KNOWN_VARIABLES && !known.contains(&variable_hash(&name, &value)) {
                let _ =
                    io::stdout().write_all(Message::Variable { name, value }.encode().as_bytes());
            }
        }
    }
    true
}

/// Notes how far the present run has come, from 0 to 1. Only our own engines report that.
pub fn set_share(share: f64) {
    SHARE.store(share.to_bits(), Relaxed);
}

fn report_progress() {
    loop {
        thread::sleep(Duration::from_millis(100));
        let share = f64::from_bits(SHARE.load(Relaxed));
        send(&Message::Progress { runs_ended: RUNS_ENDED.load(Relaxed), share });
    }
}

fn report_panics() {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        // A panic displays as a line with the place, and then the message.
        let message = panic.to_string().split_once('\n').unwrap_or_default().1.into();
        let is_printed = Backtrace::capture().status() == BacktraceStatus::Captured;
        let is_generators = IS_GENERATING.load(Relaxed);
        send(&Message::Panic { place, message, is_printed, is_generators });
        if is_printed {
            usual_hook(panic);
        }
    }));
}

/// Opens the stream on which requests come. That is the TCP socket that [`CHANNEL`] names, if any.
/// Otherwise it is our standard error on Unix, where that is a socket, and our standard input on Windows.
fn requests() -> io::Result<Box<dyn Read + Send>> {
    if let Some((address, password)) = env::var(CHANNEL).unwrap_or_default().split_once(' ') {
        let mut channel = TcpStream::connect(address)?;
        channel.set_nodelay(true)?;
        channel.write_all(password.as_bytes())?;
        let requests = channel.try_clone()?;
        OWN_CHANNEL.get_or_init(|| Mutex::new(channel));
        return Ok(Box::new(requests));
    }
    #[cfg(unix)]
    let source = std::os::fd::AsFd::as_fd(&io::stderr()).try_clone_to_owned();
    #[cfg(windows)]
    let source = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    Ok(Box::new(std::fs::File::from(source?)))
}

fn read_input(requests: &mut dyn BufRead, bytes: usize) -> io::Result<ArcStr> {
    let mut text = String::with_capacity(bytes);
    requests.take(bytes as u64).read_to_string(&mut text)?;
    Ok(ArcStr::from(&text))
}

fn with_causes(error: &dyn Error) -> Message {
    let causes = std::iter::successors(Some(error), |&error| error.source());
    let causes: Vec<String> = causes.map(ToString::to_string).collect();
    Message::Error(causes.join("\ncaused by: "))
}

fn solve(generate: &dyn Fn() -> Fallible<Box<dyn Runner>>, repeat: u64) -> Fallible<()> {
    let mut parses = Vec::new();
    let mut solves = Vec::new();
    let mut last_answer = None;
    for run in 1..=repeat {
        let start = Instant::now();
        let runner = generate()?;
        let middle = Instant::now();
        let answer = black_box(black_box(&runner).try_run())?;
        solves.push(nanoseconds(middle.elapsed()));
        parses.push(nanoseconds(middle - start));
        RUNS_ENDED.store(run, Relaxed);
        let answer = answer.to_string();
        if last_answer.as_ref() != Some(&answer) {
            send_answer(answer.clone());
            last_answer = Some(answer);
        }
    }
    send_times(&parses, &solves, repeat);
    Ok(())
}

/// Times the generator and the solver for about `span` in all, and each at least once. Sends the answer and
/// the times.
fn time_for(generate: &dyn Fn() -> Fallible<Box<dyn Runner>>, span: Duration) -> Fallible<()> {
    let runner = generate()?;
    let parses = in_batches(span / 5, || drop(black_box(generate())));
    let solves = in_batches(span * 4 / 5, || runner.bench(keep));
    send_answer(runner.try_run()?.to_string());
    send_times(&parses.means, &solves.means, solves.runs);
    Ok(())
}

fn keep(answer: &dyn Display) {
    black_box(answer);
}

struct Batches {
    /// The mean time of a run in each batch.
    means: Vec<u64>,
    runs: u64,
}

fn in_batches(span: Duration, work: impl Fn()) -> Batches {
    /// The least time that a batch should take. Reading the clock takes some 30 ns, which is nothing beside
    /// a batch of this length.
    const SHORTEST: Duration = Duration::from_micros(20);
    let end = Instant::now() + span;
    let mut batches = Batches { means: Vec::new(), runs: 0 };
    let mut size = 1;
    while batches.runs == 0 || Instant::now() < end {
        let start = Instant::now();
        for _ in 0..size {
            work();
        }
        let taken = start.elapsed();
        RUNS_ENDED.fetch_add(size, Relaxed);
        if taken < SHORTEST && batches.runs == 0 {
            size *= 2;
        } else {
            batches.means.push(nanoseconds(taken) / size);
            batches.runs += size;
        }
    }
    batches
}

fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}

fn send_answer(answer: String) {
    let _ = io::stdout().flush();
    send(&Message::Answer(answer));
}

fn send_times(parses: &[u64], solves: &[u64], runs: u64) {
    for times in parses.chunks(TIMES_PER_MESSAGE) {
        send(&Message::Parses(times.into()));
    }
    for times in solves.chunks(TIMES_PER_MESSAGE) {
        send(&Message::Solves(times.into()));
    }
    send(&Message::Runs(runs));
}

/// Sends a message to the command. If nobody is listening any more, the worker ends.
fn send(message: &Message) {
    let line = message.encode();
    let written = match OWN_CHANNEL.get() {
        Some(channel) => {
            channel.lock().unwrap_or_else(PoisonError::into_inner).write_all(line.as_bytes())
        }
        None => io::stderr().write_all(line.as_bytes()),
    };
    if written.is_err() {
        process::exit(1);
    }
}
