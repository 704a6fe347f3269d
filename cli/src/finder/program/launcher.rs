//! One run of a program on one input.

use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
    time::Duration,
};

use super::{
    command::Commands,
    function::Session,
    reads::Reads,
    run::{Run, Streams},
};
use crate::{
    exec::{
        Reuse,
        process::{Stdin, Stopwatch, cannot_prepare, capture},
    },
    finder::copy::PrivateCopy,
    model::{Failure, Input, Language, Listener},
    system::token,
};

pub struct Launcher {
    pub commands: Commands,
    /// The function's language, if the commands start our caller of a Foobar function.
    pub language: Option<Language>,
    /// Whether that function has a `/`, which rounds down in Python 2.
    pub divides: bool,
    pub work_folder: PathBuf,
    pub reads: Option<Reads>,
    /// A function's process, which may take further inputs.
    pub session: Option<Session>,
}

/// A request for one run of the program.
#[derive(Clone)]
pub struct Job {
    pub part: u8,
    pub input: Arc<Input>,
    pub turn: Turn,
    pub reuse: Reuse,
    pub limit: Option<Duration>,
}

/// Which of several runs on one input a job is. Each turn is a run of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    First,
    /// A repeat, always made in the copy. It shows what changes from run to run, and whether the copy works.
    Second,
    /// A numbered run that is made only to be timed.
    Timed(u64),
}

impl Launcher {
    /// Runs the program under another Python from now on.
    pub fn use_python(&mut self, python: &[String]) {
        self.commands = self.commands.with_python(python);
        self.session = None;
    }

    /// Runs the program in `copy`, or in the user's own folder if that is `None`.
    pub fn run(
        &mut self,
        job: &Job,
        copy: Option<&PrivateCopy>,
        listener: &mut dyn Listener,
    ) -> Result<Run, Failure> {
        let stopwatch = Stopwatch::start(job.limit);
        // This file is the program's standard input, and `{}` stands for it.
        let input_file = self.work_folder.join("input.txt");
        let command = self.command(job, copy, &input_file);
        if self.language.is_some() {
            return call_function(command, job, &mut self.session, stopwatch, listener);
        }
        let stdin = self.put_input(&job.input, copy, &input_file)?;
        let mut streams = Streams::default();
        let mut take = |pipe: usize, bytes: &[u8]| streams.take(pipe, bytes);
        match capture(command, Stdin::File(stdin), stopwatch, listener, &mut take) {
            Ok(ending) => Ok(streams.into_run(ending.exit, ending.time)),
            Err(failure) => Err(streams.quoted_in(failure)),
        }
    }

    fn command(&self, job: &Job, copy: Option<&PrivateCopy>, input_file: &Path) -> Command {
        let filled = |word: &String| {
            let is_ours = Path::new(word).starts_with(&self.work_folder);
            let word = match copy {
                Some(copy) if !is_ours => copy.redirect(word),
                _ => word.clone(),
            };
            word.replace("{}", &input_file.to_string_lossy())
        };
        let words: Vec<String> = self.commands.of(job.part).iter().map(filled).collect();
        let mut command = Command::new(executable(&words[0], copy));
        command.args(&words[1..]);
        if let Some(copy) = copy {
            copy.enter(&mut command);
        }
        token::withhold_from(&mut command);
        // Without these, Python would leave its caches among the user's files, keep its last output in a
        // buffer, and on Windows be unable to print most symbols into a pipe.
        command.env("PYTHONDONTWRITEBYTECODE", "1").env("PYTHONUNBUFFERED", "1");
        command.env("PYTHONIOENCODING", "utf-8").envs(job.input.env.iter().cloned());
        command
    }

    /// Writes the input wherever the program may look for it, and returns its standard input.
    fn put_input(
        &self,
        input: &Input,
        copy: Option<&PrivateCopy>,
        input_file: &Path,
    ) -> Result<File, Failure> {
        if let (Some(copy), Some(reads)) = (copy, &self.reads) {
            let contents = reads.file_for(input)?;
            for place in reads.places() {
                copy.put(&place, &contents).map_err(cannot_prepare)?;
            }
        }
        // The program may have put a link in its place.
        let _ = fs::remove_file(input_file);
        fs::write(input_file, input.for_a_program()).map_err(cannot_prepare)?;
        File::open(input_file).map_err(cannot_prepare)
    }
}

/// Returns the path by which to start the program called `name`. On Windows we look it up ourselves, since
/// Windows finds only `.exe` files, and looks for a relative one from our folder.
fn executable(name: &str, copy: Option<&PrivateCopy>) -> PathBuf {
    if !cfg!(windows) {
        return name.into();
    }
    let folder = copy.map_or_else(|| ".".into(), PrivateCopy::current_folder);
    which::which_in(name, env::var_os("PATH"), folder).unwrap_or_else(|_| name.into())
}

fn call_function(
    command: Command,
    job: &Job,
    kept: &mut Option<Session>,
    stopwatch: Stopwatch,
    listener: &mut dyn Listener,
) -> Result<Run, Failure> {
    let may_reuse = job.reuse == Reuse::AnyInput;
    let mut session = match kept.take_if(|_| may_reuse) {
        Some(session) => session,
        None => Session::start(command)?,
    };
    let run = session.call(job.input.rows(), stopwatch, listener)?;
    if may_reuse && run.returned.is_some() {
        *kept = Some(session);
    }
    Ok(run)
}
