//! A child on Windows, which runs in a job object. All that it starts is in the job too, and the
//! system kills them all when the job's handle is closed, as it is however we end.

use std::{
    io,
    os::windows::{io::AsRawHandle, process::CommandExt},
    process::Stdio,
    sync::{Arc, LazyLock, Mutex, PoisonError},
    thread::{self, JoinHandle},
    time::Instant,
};

use win32job::{ExtendedLimitInfo, Job};

use super::launch::{Ending, Launch, Stdin};
use crate::model::Exit;

/// The flag that gives a child its own process group, so that Ctrl-C reaches it only through us.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// The job that holds this command itself. A child runs for a moment before it joins its own job, and
/// whatever it starts in that moment is still in this one.
static OUR_OWN_JOB: LazyLock<Option<Job>> =
    LazyLock::new(|| new_job().ok().filter(|job| job.assign_current_process().is_ok()));

pub struct Child {
    job: Arc<Mutex<Option<Job>>>,
    waiting: Option<JoinHandle<()>>,
}

impl Child {
    /// Starts the command in a new job. When it ends, `on_end` is called from another thread.
    pub fn start(launch: Launch, on_end: impl FnOnce(Ending) + Send + 'static) -> io::Result<Self> {
        let Launch { mut command, stdin, stdout, stderr } = launch;
        let stdin = match stdin {
            Stdin::Empty => Stdio::null(),
            Stdin::Ours => Stdio::inherit(),
            Stdin::File(file) => file.into(),
        };
        command.stdin(stdin).stdout(stdout).stderr(stderr).creation_flags(CREATE_NEW_PROCESS_GROUP);
        LazyLock::force(&OUR_OWN_JOB);
        let job = new_job()?;

        let start = Instant::now();
        let mut child = command.spawn()?;
        // A child that has ended already cannot join, and need not.
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize)
            && child.try_wait()?.is_none()
        {
            child.kill()?;
            return Err(io::Error::other(error));
        }
        let job = Arc::new(Mutex::new(Some(job)));
        let same_job = Arc::clone(&job);
        let waiting = thread::Builder::new().spawn(move || {
            let code = child.wait().ok().and_then(|status| status.code()).unwrap_or(-1);
            let time = start.elapsed();
            close(&same_job);
            on_end(Ending { exit: Exit::Code(code), time });
        })?;
        Ok(Self { job, waiting: Some(waiting) })
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        close(&self.job);
        // The child's files cannot be removed until it has really ended.
        if let Some(waiting) = self.waiting.take() {
            let _ = waiting.join();
        }
    }
}

fn new_job() -> io::Result<Job> {
    Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())
        .map_err(io::Error::other)
}

fn close(job: &Mutex<Option<Job>>) {
    job.lock().unwrap_or_else(PoisonError::into_inner).take();
}
