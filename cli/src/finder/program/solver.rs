//! The program of `--with`, as the executor sees it: a call goes in, and an outcome comes out.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};

use super::{
    answer_finder::AnswerFinder,
    command::{Commands, With},
    failures,
    fair_runs::FairRuns,
    function,
    launcher::{Job, Launcher, Turn},
    output::part_in_name,
    part_choice::Scope,
    reads::{Reads, is_source},
    run::Run,
    runs::Runs,
};
use crate::{
    exec::{Call, Echo, Reuse, Timing},
    finder::copy::WorkFolder,
    model::{
        Answer, Automaton, Backend, Event, Failure, Input, InputFile, Listener, Notice, Outcome,
        Puzzle, Times,
    },
    system::paths::path_text,
};

/// The most lines of a program's output that are passed on. More would bury the verdict.
const ECHOED_LINES: usize = 10;

pub struct Program {
    /// The file of `--reads`, if it is there.
    pub own_file: Option<InputFile>,
    fair: FairRuns,
    answer_finder: AnswerFinder,
    /// How many runs were made for their times.
    timed_runs: u64,
    /// The last run whose output was passed on.
    echoed: Option<Arc<Run>>,
    has_told_of_late_crash: bool,
    // This field is dropped last, when nothing runs in the folder any more.
    _work_folder: WorkFolder,
}

impl Program {
    /// Prepares the program of `--with`, without running it. `part` and `timeout` are the user's options.
    pub fn new(
        with: &With,
        puzzle: &Puzzle,
        part: Option<u8>,
        timeout: Option<Duration>,
        listener: &mut dyn Listener,
    ) -> Result<Self> {
        let commands = Commands::parse(with.command, listener)?;
        let named = with.named_paths();
        let reads = with.reads.map(|name| Reads::new(name, &named, puzzle)).transpose()?;
        let own_file = reads.as_ref().and_then(|reads| reads.own.clone());
        let interpreter = which::which(&commands.of(1)[0]);
        let needed = named.iter().cloned().chain(interpreter).collect();
        let work_folder = WorkFolder::new().context("cannot make a folder to work in")?;
        let mut launcher = Launcher {
            commands,
            language: None,
            divides: false,
            work_folder: work_folder.path().into(),
            reads,
            session: None,
        };
        if puzzle.automaton() == Some(Automaton::Nebula)
            && let Some(caller) =
                function::caller(launcher.commands.of(1), work_folder.path(), listener)?
        {
            launcher.commands = launcher.commands.replaced_by(caller.words);
            launcher.language = Some(caller.language);
            launcher.divides = caller.divides;
            launcher.reads = None;
            if let Some(python) = launcher.commands.chosen_python() {
                listener.notice(Notice::Note(format!(
                    "the function is called with `{}`",
                    python.join(" ")
                )));
            }
        }
        let scope = if puzzle.parts.len() == 1 || launcher.commands.take_the_part() {
            Scope::OnePart
        } else if part.is_some() {
            Scope::PartIsNamed
        } else {
            // A name may stand in the middle of a word, as after `sh -c`.
            let sources = named.iter().filter(|path| is_source(path)).map(|path| path_text(path));
            let names: Vec<String> =
                launcher.commands.of(1).iter().cloned().chain(sources).collect();
            Scope::Unknown(part_in_name(&names))
        };
        Ok(Self {
            own_file,
            fair: FairRuns::new(Runs::new(launcher, needed, timeout), *puzzle),
            answer_finder: AnswerFinder::new(*puzzle, scope, named),
            timed_runs: 0,
            echoed: None,
            has_told_of_late_crash: false,
            _work_folder: work_folder,
        })
    }

    pub fn backend(&self) -> Backend {
        self.fair.runs.launcher.language.map_or(Backend::Program, Backend::Foobar)
    }

    /// Answers a call. `own_input` is the user's own for the puzzle, if they have one.
    pub fn call(
        &mut self,
        call: &Call,
        own_input: Option<Arc<Input>>,
        listener: &mut dyn Listener,
    ) -> Outcome {
        self.fair.runs.own_input = own_input;
        let job = Job {
            part: call.solver.part,
            input: Arc::clone(call.input),
            turn: Turn::First,
            reuse: call.reuse,
            limit: call.limit,
        };
        let run = self.fair.get(&job, listener)?;
        let mut answer = self.answer_in(&run, &job, listener)?;
        if call.echo == Echo::FirstCall {
            self.echo(&run, listener);
        }

        let start = Instant::now();
        let is_enough = |timed_runs: usize| match call.timing {
            Timing::Repeat(repeat) => timed_runs >= repeat as usize,
            Timing::For(span) => timed_runs > 0 && start.elapsed() >= span,
        };
        // The first run may have been made earlier, so a benchmark does not count it.
        let mut times = match call.timing {
            Timing::Repeat(_) => vec![run.time],
            Timing::For(_) => Vec::new(),
        };
        while !is_enough(times.len()) {
            self.timed_runs += 1;
            let timed =
                Job { turn: Turn::Timed(self.timed_runs), reuse: Reuse::SameInput, ..job.clone() };
            let again = self.fair.runs.get(&timed, listener)?;
            times.push(again.time);
            answer.compare_with(self.answer_in(&again, &job, listener)?);
        }
        Ok(Answer { times: Times::of_processes(&times), ..answer })
    }

    fn answer_in(&mut self, run: &Arc<Run>, job: &Job, listener: &mut dyn Listener) -> Outcome {
        let is_a_function = self.fair.runs.launcher.language.is_some();
        match (is_a_function, run.has_crashed()) {
            (true, false) => function::answer_in(run),
            (true, true) => Err(self.crash(run, job)),
            (false, false) => self.answer_finder.answer(job, run, &mut self.fair, listener),
            // A program may fail only in its other part, or while it waits for a key at its end.
            (false, true) => {
                let answer = self
                    .answer_finder
                    .answer_despite_crash(job, run)
                    .ok_or_else(|| self.crash(run, job))?;
                if !self.has_told_of_late_crash {
                    self.has_told_of_late_crash = true;
                    listener.notice(Notice::Warning(format!(
                        "the program {}, but it had printed the right answer to part {}",
                        run.exit, job.part
                    )));
                }
                Ok(answer)
            }
        }
    }

    fn crash(&self, run: &Run, job: &Job) -> Failure {
        failures::crashed(run, self.fair.runs.launcher.reads.is_some(), !job.input.is_the_users)
    }

    /// Passes on the last lines that are meant for the author: a program's standard error, or all that a function prints.
    fn echo(&mut self, run: &Arc<Run>, listener: &mut dyn Listener) {
        let is_echoed = self.echoed.as_ref().is_some_and(|last| Arc::ptr_eq(last, run));
        self.echoed = Some(Arc::clone(run));
        if is_echoed || run.has_crashed() {
            return;
        }
        let stdout = if run.returned.is_some() { run.stdout.trim_end() } else { "" };
        let lines: Vec<&str> = stdout.lines().chain(run.stderr.lines()).collect();
        if lines.len() > ECHOED_LINES {
            listener.hear(Event::Printed("…"));
        }
        for line in &lines[lines.len().saturating_sub(ECHOED_LINES)..] {
            listener.hear(Event::Printed(&format!("{line:.200}")));
        }
    }
}
