//! Getting a run of a program that is as its author would have had it.
//!
//! A run may go wrong through our doing: under the wrong Python, or in a copy that lacks something.
//! So the first time that a run is not plainly right, both are ruled out.

use std::{collections::VecDeque, fs, path::PathBuf, sync::Arc, time::Duration};

use super::{
    crash,
    launcher::{Job, Launcher},
    python,
    reads::Reads,
    run::Run,
};
use crate::{
    exec::{
        Reuse,
        copy::{WatchedCopy, current_folder},
        process::{Stopwatch, cannot_prepare},
    },
    model::{Failure, Input, Listener, Notice, Puzzle},
    puzzles,
};

const REMEMBERED_RUNS: usize = 12;
/// The first run in a copy that lacks the user's builds gets this much more time, unless `--timeout`
/// sets a limit.
const ALLOWANCE_FOR_A_BUILD: Duration = Duration::from_secs(300);

pub struct Runner {
    puzzle: Puzzle,
    launcher: Launcher,
    timeout: Option<Duration>,
    remembered: VecDeque<(Job, Result<Arc<Run>, Failure>)>,
    /// The latest result of `second_run`.
    second: Option<(Job, Arc<Run>)>,
    is_python_settled: bool,
    /// The paths that the command names, and its interpreter.
    needed: Vec<PathBuf>,
    copy: Option<WatchedCopy>,
    is_copy_trusted: bool,
}

impl Runner {
    pub fn new(
        puzzle: Puzzle,
        launcher: Launcher,
        needed: Vec<PathBuf>,
        timeout: Option<Duration>,
    ) -> Self {
        Self {
            puzzle,
            launcher,
            timeout,
            remembered: VecDeque::new(),
            second: None,
            is_python_settled: false,
            needed,
            copy: None,
            is_copy_trusted: false,
        }
    }

    pub fn launcher(&self) -> &Launcher {
        &self.launcher
    }

    pub fn reads(&self) -> Option<&Reads> {
        self.launcher.reads.as_ref()
    }

    /// From now on the input is in that file, or in none.
    pub fn set_reads(&mut self, reads: Option<Reads>) {
        self.launcher.reads = reads;
        self.second = None;
        self.remembered.retain(|(job, _)| job.input.is_the_users);
    }

    /// The limit for a run that the user has not asked for, if one that they have took `usual`.
    pub fn limit_for_evidence(&self, usual: Duration) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(10) + 4 * usual)
    }

    /// One run answers both parts, unless the command takes the part.
    pub fn run(&mut self, job: &Job, listener: &mut dyn Listener) -> Result<Arc<Run>, Failure> {
        if let Some(outcome) = self.recall(job) {
            return outcome;
        }
        let outcome = self
            .run_afresh(job, listener)
            .map(|run| self.rule_out_python(job, run, listener))
            .and_then(|run| self.rule_out_copy(job, run, listener))
            .map(Arc::new);
        self.remembered.truncate(REMEMBERED_RUNS);
        self.remembered.push_front((job.clone(), outcome.clone()));
        outcome
    }

    /// A new run, whatever is remembered.
    pub fn run_afresh(&mut self, job: &Job, listener: &mut dyn Listener) -> Result<Run, Failure> {
        if self.needs_copy(&job.input) {
            return self.run_in_copy(job, listener);
        }
        self.launcher.run(job, None, Stopwatch::start(job.limit), listener)
    }

    /// One more run of a job, in the copy. It shows both what changes from run to run, and whether the copy works.
    pub fn second_run(
        &mut self,
        job: &Job,
        listener: &mut dyn Listener,
    ) -> Result<Arc<Run>, Failure> {
        if let Some((_, run)) =
            self.second.as_ref().filter(|(made, _)| is_same(&self.launcher, made, job))
        {
            return Ok(Arc::clone(run));
        }
        let run = Arc::new(self.run_in_copy(job, listener)?);
        self.second = Some((job.clone(), Arc::clone(&run)));
        Ok(run)
    }

    fn recall(&self, job: &Job) -> Option<Result<Arc<Run>, Failure>> {
        let fits = |(earlier, outcome): &&(Job, Result<Arc<Run>, Failure>)| {
            let may_end_now = matches!(outcome, Err(Failure::TimedOut(limit, _)) if job.limit.is_none_or(|now| now > *limit));
            is_same(&self.launcher, earlier, job) && !may_end_now
        };
        self.remembered.iter().find(fits).map(|(_, outcome)| outcome.clone())
    }

    /// Whether a run has ended well, with the right answer to the job's part if we know that.
    fn is_right(&self, run: &Run, job: &Job) -> bool {
        let right = &puzzles::right_answers(&self.puzzle, &job.input)[usize::from(job.part) - 1];
        !run.has_crashed() && right.as_ref().is_none_or(|right| run.shows(right))
    }

    /// The same for either part, since the program may answer only the other.
    fn is_partly_right(&self, run: &Run, job: &Job) -> bool {
        let other_part = Job { part: 3 - job.part, ..job.clone() };
        self.is_right(run, job) || (self.puzzle.parts.len() > 1 && self.is_right(run, &other_part))
    }

    /// Foobar ran Python 2, and so did many in 2015. Its `/` alone can change an answer.
    fn rule_out_python(&mut self, job: &Job, run: Run, listener: &mut dyn Listener) -> Run {
        let Some(python3) = self.launcher.commands.chosen_python().map(<[String]>::to_vec) else {
            return run;
        };
        if self.is_python_settled || self.is_partly_right(&run, job) {
            return run;
        }
        self.is_python_settled = true;
        let alone = Job {
            reuse: Reuse::SameInput,
            limit: Some(self.limit_for_evidence(run.time)),
            ..job.clone()
        };
        // A function that is right in a new process has kept something, and that is its own fault.
        if self.launcher.language.is_some()
            && job.reuse == Reuse::AnyInput
            && self.run_afresh(&alone, listener).is_ok_and(|run| self.is_partly_right(&run, job))
        {
            return run;
        }
        let Some(python2) = python::python2(listener) else {
            let divides = self.launcher.divides && !run.has_crashed();
            if self.launcher.language.is_some() && (divides || crash::seems_to_be_python_2(&run)) {
                listener.notice(Notice::NoPython2 { divides });
            }
            return run;
        };

        self.launcher.commands = self.launcher.commands.with_python(&python2);
        let is_misread =
            |run: &Run| run.stderr.contains("SyntaxError") || run.stderr.contains("TabError");
        // A run that crashed at once says nothing about how long the program needs.
        let limit = if run.has_crashed() { job.limit } else { alone.limit };
        match self.run_afresh(&Job { limit, ..alone }, listener) {
            Ok(older)
                if self.is_partly_right(&older, job)
                    || (run.has_crashed() && !older.has_crashed())
                    || (is_misread(&run) && !is_misread(&older)) =>
            {
                listener.notice(Notice::FellBackOn {
                    failed: python3.join(" "),
                    used: python2.join(" "),
                });
                self.launcher.session = None;
                older
            }
            _ => {
                self.launcher.commands = self.launcher.commands.with_python(&python3);
                run
            }
        }
    }

    fn needs_copy(&self, input: &Input) -> bool {
        !input.is_the_users || self.reads().is_some_and(|reads| !reads.holds(input))
    }

    /// Runs a job in the copy. The first run there is a rehearsal, on the user's own input.
    fn run_in_copy(&mut self, job: &Job, listener: &mut dyn Listener) -> Result<Run, Failure> {
        let mut allowance = Duration::ZERO;
        if self.copy.is_none() {
            let copy = current_folder().and_then(|here| WatchedCopy::new(&here, &self.needed));
            let copy = copy.map_err(cannot_prepare)?;
            if copy.private.lacks_a_cache && self.timeout.is_none() {
                allowance = ALLOWANCE_FOR_A_BUILD;
            }
            self.copy = Some(copy);
        }
        let command = self.launcher.commands.of(job.part).join(" ");
        let own_input = job.own_input.as_ref();
        let copy = self.copy.as_mut().expect("it was just made");
        if let Some(input) = copy.rehearsal_for(command, &job.input, own_input).cloned() {
            let at_home = self.remembered.iter().find(|(earlier, _)| earlier.input == input);
            let usual = at_home.and_then(|(_, run)| Some(run.as_ref().ok()?.time));
            let limit = self.limit_for_evidence(usual.unwrap_or_default()) + allowance;
            let rehearsal =
                Job { input, reuse: Reuse::SameInput, limit: Some(limit), ..job.clone() };
            if let Ok(run) = self.run_watched(&rehearsal, listener) {
                self.second = Some((rehearsal, Arc::new(run)));
            }
        }
        let limit = job.limit.map(|limit| limit + allowance);
        self.run_watched(&Job { limit, ..job.clone() }, listener)
    }

    fn run_watched(&mut self, job: &Job, listener: &mut dyn Listener) -> Result<Run, Failure> {
        let copy = self.copy.as_mut().expect("it is made before any run in it");
        copy.watch(&job.input, listener, |copy, listener| {
            self.launcher.run(job, Some(copy), Stopwatch::start(job.limit), listener)
        })
    }

    /// A run in the copy counts only if the program does there what it does in its own folder.
    fn rule_out_copy(
        &mut self,
        job: &Job,
        run: Run,
        listener: &mut dyn Listener,
    ) -> Result<Run, Failure> {
        if self.is_copy_trusted || !self.needs_copy(&job.input) {
            return Ok(run);
        }
        if !self.is_right(&run, job) {
            match self.run_at_home(job, self.limit_for_evidence(run.time), listener) {
                Some((own_job, original))
                    if !original.is_like(&run)
                        && !self.behaves_in_copy(&own_job, &original, listener)? =>
                {
                    let crash = run.has_crashed().then(|| Box::new(crash::failure_of(&run, true)));
                    return Err(Failure::DiffersInCopy(crash));
                }
                None if crash::lacks_a_file(&run)
                    && self
                        .copy
                        .as_ref()
                        .is_some_and(|copy| copy.private.is_of_a_shared_folder()) =>
                {
                    listener.notice(Notice::SharedFolder);
                }
                _ => {}
            }
        }
        self.is_copy_trusted = true;
        Ok(run)
    }

    /// The job for the user's own file, and its run in their folder, if that ends well.
    fn run_at_home(
        &mut self,
        job: &Job,
        limit: Duration,
        listener: &mut dyn Listener,
    ) -> Option<(Job, Arc<Run>)> {
        let mut seen = self.remembered.iter().map(|(earlier, _)| &earlier.input);
        let input = seen.find(|input| !self.needs_copy(input)).cloned().or_else(|| {
            let bytes = fs::read(&self.reads()?.own.as_ref()?.path).ok()?;
            Some(Arc::new(Input::of_unread_bytes(bytes)))
        })?;
        if self.needs_copy(&input) {
            return None;
        }
        let own_job = Job { input, limit: Some(limit), ..job.clone() };
        let original = match self.recall(&own_job) {
            Some(outcome) => outcome.ok()?,
            None => self.run_afresh(&own_job, listener).ok()?.into(),
        };
        (!original.has_crashed()).then_some((own_job, original))
    }

    /// Times may differ, so it is enough that the same number comes last, or the right ones come.
    fn behaves_in_copy(
        &mut self,
        own_job: &Job,
        original: &Run,
        listener: &mut dyn Listener,
    ) -> Result<bool, Failure> {
        let copied = self.second_run(own_job, listener)?;
        let right = puzzles::right_answers(&self.puzzle, &own_job.input);
        let mut shown = right.iter().flatten().filter(|count| original.shows(count)).peekable();
        let is_alike = if shown.peek().is_some() {
            shown.all(|count| copied.shows(count))
        } else {
            original.numbers.is_empty()
                || original.numbers.iter().rev().take(4).any(|number| copied.shows(&number.value()))
        };
        Ok(is_alike && !copied.has_crashed())
    }
}

/// Whether two jobs would be the same run.
fn is_same(launcher: &Launcher, one: &Job, other: &Job) -> bool {
    (one.part == other.part || !launcher.commands.take_the_part())
        && (one.reuse == other.reuse || launcher.language.is_none())
        && one.input.is_the_users == other.input.is_the_users
        && one.input.env == other.input.env
        && one.input.for_a_program() == other.input.for_a_program()
}
