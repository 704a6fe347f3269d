//! Running a program on the inputs that it will probably be asked about next, one on each core.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
};

use super::{
    launcher::{Job, Launcher, PerThread},
    run::Run,
};
use crate::{
    exec::{
        copy::PrivateCopy,
        process::{Stopwatch, TICK},
    },
    model::{Event, Failure, Listener},
};

pub struct Prefetcher {
    /// It is `None` only while this is dropped.
    queue: Option<Sender<Order>>,
    threads: Vec<JoinHandle<()>>,
    pending: Vec<Pending>,
}

struct Order {
    job: Job,
    is_cancelled: Arc<AtomicBool>,
    reply: Sender<Result<Run, Failure>>,
}

/// A run that is waiting, under way or done. Dropping this cancels it.
pub struct Pending {
    job: Job,
    is_cancelled: Arc<AtomicBool>,
    reply: Receiver<Result<Run, Failure>>,
}

impl Prefetcher {
    /// It is `None` if the system has no thread to spare.
    pub fn start(launcher: &Launcher, copy: &Arc<PrivateCopy>, count: usize) -> Option<Self> {
        let (queue, orders) = mpsc::channel();
        let orders = Arc::new(Mutex::new(orders));
        let spawn = |number: usize| {
            let launcher = launcher.clone();
            let copy = Arc::clone(copy);
            let orders = Arc::clone(&orders);
            thread::Builder::new()
                .spawn(move || serve(&launcher, &copy, launcher.per_thread(number), &orders))
        };
        let threads: Vec<JoinHandle<()>> = (1..=count).flat_map(spawn).collect();
        (!threads.is_empty()).then(|| Self { queue: Some(queue), threads, pending: Vec::new() })
    }

    /// Starts those of `jobs` that are new, and cancels all that are not among them.
    pub fn plan(&mut self, jobs: Vec<Job>, is_same: impl Fn(&Job, &Job) -> bool) {
        self.pending.retain(|pending| jobs.iter().any(|job| is_same(job, &pending.job)));
        for job in jobs {
            if self.pending.iter().any(|pending| is_same(&job, &pending.job)) {
                continue;
            }
            let is_cancelled: Arc<AtomicBool> = Arc::default();
            let (sender, reply) = mpsc::channel();
            let order =
                Order { job: job.clone(), is_cancelled: Arc::clone(&is_cancelled), reply: sender };
            if self.queue.as_ref().is_some_and(|queue| queue.send(order).is_ok()) {
                self.pending.push(Pending { job, is_cancelled, reply });
            }
        }
    }

    pub fn take(&mut self, is_wanted: impl Fn(&Job) -> bool) -> Option<Pending> {
        let position = self.pending.iter().position(|pending| is_wanted(&pending.job))?;
        Some(self.pending.remove(position))
    }
}

impl Drop for Prefetcher {
    fn drop(&mut self) {
        self.pending.clear();
        self.queue = None;
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}

impl Pending {
    pub fn wait(
        self,
        mut stopwatch: Stopwatch,
        listener: &mut dyn Listener,
    ) -> Result<Run, Failure> {
        loop {
            match self.reply.recv_timeout(TICK) {
                Ok(run) => return run,
                Err(RecvTimeoutError::Timeout) => listener.hear(Event::Progress(0.0)),
                Err(RecvTimeoutError::Disconnected) => return Err(Failure::Interrupted),
            }
            stopwatch.check()?;
        }
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Relaxed);
    }
}

fn serve(
    launcher: &Launcher,
    copy: &PrivateCopy,
    mut own: PerThread,
    orders: &Mutex<Receiver<Order>>,
) {
    let next_order = || orders.lock().unwrap_or_else(PoisonError::into_inner).recv();
    while let Ok(Order { job, is_cancelled, reply }) = next_order() {
        if !is_cancelled.load(Relaxed) {
            let stopwatch = Stopwatch::start(job.limit).cancelled_by(is_cancelled);
            let _ = reply.send(launcher.run(&job, Some(copy), &mut own, stopwatch, &mut ()));
        }
    }
}
