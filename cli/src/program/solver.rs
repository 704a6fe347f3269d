//! The program of `--with`, as the executor sees it: a call goes in, and an outcome comes out.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};

use super::{
    crash, function,
    inquiry::Inquiry,
    interpretation::Scope,
    launcher::{Job, Launcher},
    output::part_in_name,
    reads::Reads,
    run::Run,
    runner::Runner,
    words::{Commands, With},
};
use crate::{
    exec::{Call, Echo, Executor, Reuse, Timing, copy::WorkFolder},
    model::{
        Answer, Automaton, Backend, Event, Failure, InputFile, Listener, Notice, Obstacle, Outcome,
        Puzzle, Times, Variation,
    },
};

/// More would bury the verdict.
const ECHOED_LINES: usize = 10;

pub struct Program {
    /// The file of `--reads`, if it is there.
    pub own_file: Option<InputFile>,
    runner: Runner,
    inquiry: Inquiry,
    /// The last run whose words were passed on.
    echoed: Option<Arc<Run>>,
    has_told_of_late_crash: bool,
    // This goes last, when nothing runs in it any more.
    _work_folder: WorkFolder,
}

impl Program {
    /// `part` and `timeout` are those that the user has given.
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
                listener.notice(Notice::RunsUnder(python.join(" ")));
            }
        }
        let scope = if puzzle.parts.len() == 1 || launcher.commands.take_the_part() {
            Scope::OnePart
        } else if part.is_some() {
            Scope::PartIsNamed
        } else {
            Scope::Unknown(part_in_name(launcher.commands.of(1)))
        };
        Ok(Self {
            own_file,
            runner: Runner::new(*puzzle, launcher, needed, timeout),
            inquiry: Inquiry::new(*puzzle, scope, named),
            echoed: None,
            has_told_of_late_crash: false,
            _work_folder: work_folder,
        })
    }

    pub fn backend(&self) -> Backend {
        self.runner.launcher().language.map_or(Backend::Program, Backend::Foobar)
    }

    fn answer_in(&mut self, run: &Arc<Run>, job: &Job, listener: &mut dyn Listener) -> Outcome {
        let is_a_function = self.runner.launcher().language.is_some();
        match (is_a_function, run.has_crashed()) {
            (true, false) => function::answer_in(run),
            (true, true) => Err(self.crash(run)),
            (false, false) => self.inquiry.answer(job, run, &mut self.runner, listener),
            // A program may fail only in its other part, or while it waits for a key at its end.
            (false, true) => {
                let answer =
                    self.inquiry.answer_despite_crash(job, run).ok_or_else(|| self.crash(run))?;
                if !self.has_told_of_late_crash {
                    self.has_told_of_late_crash = true;
                    listener.notice(Notice::CrashedAfterAnswer { part: job.part, exit: run.exit });
                }
                Ok(answer)
            }
        }
    }

    fn crash(&self, run: &Run) -> Failure {
        crash::failure_of(run, self.runner.reads().is_some())
    }

    /// A program's standard output holds its answers, but all that a function prints is for its author.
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

impl Executor for Program {
    fn call(&mut self, call: &Call, listener: &mut dyn Listener) -> Outcome {
        if call.input.variation != Variation::NONE {
            return Err(Failure::CannotTakeVariation(Obstacle::TakesOnlyAnInput));
        }
        let job = job_of(call);
        let run = self.runner.run(&job, listener)?;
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
            let again = self
                .runner
                .run_afresh(&Job { reuse: Reuse::SameInput, ..job.clone() }, listener)?;
            times.push(again.time);
            let later = self.answer_in(&again.into(), &job, listener)?;
            answer.compare_with(later);
        }
        Ok(Answer { times: Times::of_processes(&times), ..answer })
    }
}

fn job_of(call: &Call) -> Job {
    Job {
        part: call.solver.part,
        input: Arc::clone(call.input),
        own_input: call.own_input.cloned(),
        reuse: call.reuse,
        limit: call.limit,
    }
}
