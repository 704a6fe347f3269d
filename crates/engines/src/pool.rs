//! The threads of one job.
//!
//! Work reaches the pool as a trait object, so that rayon's generic code is compiled only once.

use std::sync::Mutex;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

pub(crate) struct Pool(Option<ThreadPool>);

impl Pool {
    /// The pool without threads, in which the calling thread does all the work.
    pub const ALONE: Self = Self(None);

    /// Starts a pool of `threads` threads. If the system gives no threads, the caller works alone.
    pub fn new(threads: usize) -> Self {
        let start = || ThreadPoolBuilder::new().num_threads(threads).build().ok();
        Self((threads > 1).then(start).flatten())
    }

    pub fn size(&self) -> usize {
        self.0.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    /// Runs `work` on one of the pool's threads, so that its short tasks can start without waking another
    /// thread.
    pub fn lead(&self, work: &mut (dyn FnMut() + Send)) {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Runs both, side by side if a thread is free.
    pub fn join(&self, first: &mut (dyn FnMut() + Send), second: &mut (dyn FnMut() + Send)) {
        if let Some(pool) = &self.0 {
            pool.join(first, second);
        } else {
            first();
            second();
        }
    }

    /// Hands out `tasks` to the threads as they become free, and waits until all are done.
    pub fn share<T>(&self, tasks: impl Iterator<Item = T> + Send, work: &(dyn Fn(T) + Sync)) {
        let tasks = Mutex::new(tasks);
        self.fan_out(self.size(), &|| {
            while let Some(task) = tasks.lock().ok().and_then(|mut tasks| tasks.next()) {
                work(task);
            }
        });
    }

    fn fan_out(&self, threads: usize, work: &(dyn Fn() + Sync)) {
        if threads == 1 {
            return work();
        }
        let half = threads / 2;
        self.join(&mut || self.fan_out(half, work), &mut || self.fan_out(threads - half, work));
    }
}
