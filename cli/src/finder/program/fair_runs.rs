//! Runs for whose outcome a program can fairly be blamed.
//!
//! A run may go wrong through our doing: under the wrong Python, or in a copy that lacks something.
//! So the first time that a run is not plainly right, both are ruled out.

use std::{fs, sync::Arc};

use super::{
    failures,
    launcher::{Job, Turn},
    python,
    run::Run,
    runs::Runs,
};
use crate::{
    exec::Reuse,
    finder::inputs::right_answers,
    model::{Failure, Input, Listener, Notice, Puzzle},
};

pub struct FairRuns {
    pub runs: Runs,
    puzzle: Puzzle,
    is_python_settled: bool,
    is_copy_trusted: bool,
}

impl FairRuns {
    pub fn new(runs: Runs, puzzle: Puzzle) -> Self {
        Self { runs, puzzle, is_python_settled: false, is_copy_trusted: false }
    }

    /// Returns the run for a job, or a failure that says why the program cannot be checked.
    pub fn get(&mut self, job: &Job, listener: &mut dyn Listener) -> Result<Arc<Run>, Failure> {
        let mut run = self.runs.get(job, listener)?;
        if !self.is_python_settled && !self.is_partly_right(&run, job) {
            self.is_python_settled = true;
            run = self.better_run_under_python_2(job, &run, listener).unwrap_or(run);
        }
        if !self.is_copy_trusted && !self.runs.is_at_home(&job.input) {
            if !self.is_right(&run, job) {
                self.ensure_copy_is_faithful(job, &run, listener)?;
            }
            self.is_copy_trusted = true;
        }
        Ok(run)
    }

    /// Whether a run has ended well, with the right answer to the job's part if we know that.
    fn is_right(&self, run: &Run, job: &Job) -> bool {
        let right = &right_answers(&self.puzzle, &job.input)[usize::from(job.part) - 1];
        !run.has_crashed() && right.as_ref().is_none_or(|right| run.shows(right))
    }

    /// Whether a run is right for either part. The program may answer only the other.
    fn is_partly_right(&self, run: &Run, job: &Job) -> bool {
        let other_part = Job { part: 3 - job.part, ..job.clone() };
        self.is_right(run, job) || (self.puzzle.parts.len() > 1 && self.is_right(run, &other_part))
    }

    /// Tries a Python file under Python 2, and keeps to that from now on if it does better there.
    /// Foobar ran Python 2, and so did many in 2015. Its `/` alone can change an answer.
    fn better_run_under_python_2(
        &mut self,
        job: &Job,
        run: &Run,
        listener: &mut dyn Listener,
    ) -> Option<Arc<Run>> {
        let python3 = self.runs.launcher.commands.chosen_python()?.to_vec();
        let is_a_function = self.runs.launcher.language.is_some();
        let limit = Some(self.runs.limit_for_evidence(run.time));
        let afresh = Job { reuse: Reuse::SameInput, limit, ..job.clone() };
        // A function that is right in a new process has kept state from an earlier call, which is its own
        // fault.
        if self.runs.get(&afresh, listener).is_ok_and(|run| self.is_partly_right(&run, job)) {
            return None;
        }
        let Some(python2) = python::python2(listener) else {
            let divides = self.runs.launcher.divides && !run.has_crashed();
            if is_a_function && (divides || failures::seems_to_be_python_2(run)) {
                listener.notice(Notice::Note(format!(
                    "Foobar ran Python 2.7{}, but there is no Python 2 here to try\n\
                     help: if the function was written for that, put a `python2` on the PATH",
                    if divides { ", where `/` rounds down" } else { "" }
                )));
            }
            return None;
        };

        self.runs.launcher.use_python(&python2);
        // A run that crashed at once says nothing about how long the program needs.
        let limit = if run.has_crashed() { job.limit } else { limit };
        let is_misread =
            |run: &Run| run.stderr.contains("SyntaxError") || run.stderr.contains("TabError");
        let better = self.runs.get(&Job { limit, ..afresh }, listener).ok().filter(|older| {
            self.is_partly_right(older, job)
                || (run.has_crashed() && !older.has_crashed())
                || (is_misread(run) && !is_misread(older))
        });
        match better {
            Some(_) => listener.notice(Notice::Note(format!(
                "the program fails under `{}`, so it runs under `{}` from now on",
                python3.join(" "),
                python2.join(" ")
            ))),
            None => self.runs.launcher.use_python(&python3),
        }
        better
    }

    /// Fails unless the program does in the copy, on the user's own input, what it does in its own folder.
    /// `run` is the one in the copy that was not right.
    fn ensure_copy_is_faithful(
        &mut self,
        job: &Job,
        run: &Run,
        listener: &mut dyn Listener,
    ) -> Result<(), Failure> {
        let limit = Some(self.runs.limit_for_evidence(run.time));
        let own_job = self.input_at_home().map(|input| Job { input, limit, ..*job });
        let at_home = own_job.as_ref().and_then(|own_job| self.runs.get(own_job, listener).ok());
        let Some((own_job, at_home)) = own_job.zip(at_home.filter(|run| !run.has_crashed())) else {
            if failures::lacks_a_file(run) && self.runs.has_copy_of_a_shared_folder() {
                listener.notice(Notice::Note(
                    "our inputs run in a copy, which has only the files of this folder that the program names\n\
                     help: if it needs others, give it a folder of its own"
                        .into(),
                ));
            }
            return Ok(());
        };
        // A program that ignores our input says the same in both places.
        if at_home.is_like(run) {
            return Ok(());
        }
        let in_copy = self.runs.get(&Job { turn: Turn::Second, ..own_job.clone() }, listener)?;
        let is_faithful = self.gives_the_same(&at_home, &in_copy, &own_job.input);
        if is_faithful { Ok(()) } else { Err(failures::differs_in_copy(run)) }
    }

    /// Returns an input that the program can be given in its own folder, if there is one.
    fn input_at_home(&self) -> Option<Arc<Input>> {
        let in_its_file = || {
            let own = self
                .runs
                .launcher
                .reads
                .as_ref()?
                .own
                .as_ref()
                .filter(|own| own.literal.is_none())?;
            Some(Arc::new(Input::of_unread_bytes(fs::read(&own.path).ok()?)))
        };
        let is_at_home = |input: &Arc<Input>| self.runs.is_at_home(input);
        self.runs.own_input.clone().filter(is_at_home).or_else(|| in_its_file().filter(is_at_home))
    }

    /// Whether two runs on `input` have the same answers. Their times may differ, so it is enough that
    /// the right answers come in both, or else that one of the last numbers does.
    fn gives_the_same(&self, at_home: &Run, in_copy: &Run, input: &Input) -> bool {
        let right = right_answers(&self.puzzle, input);
        let mut shown = right.iter().flatten().filter(|count| at_home.shows(count)).peekable();
        let is_alike = if shown.peek().is_some() {
            shown.all(|count| in_copy.shows(count))
        } else {
            at_home.numbers.is_empty()
                || at_home.numbers.iter().rev().take(4).any(|number| in_copy.shows(&number.value()))
        };
        is_alike && !in_copy.has_crashed()
    }
}
