//! The one place where a program's runs are started and remembered. They happen one at a time.

use std::{collections::VecDeque, path::PathBuf, sync::Arc, time::Duration};

use super::{
    launcher::{Job, Launcher, Turn},
    run::Run,
};
use crate::{
    exec::{Reuse, process::cannot_prepare},
    finder::copy::{WatchedCopy, current_folder},
    model::{Failure, Input, Listener},
};

const MOST_REMEMBERED: usize = 16;
/// The extra time for the first run in a copy that lacks the user's builds, unless `--timeout` sets a limit.
const ALLOWANCE_FOR_A_BUILD: Duration = Duration::from_secs(300);

pub struct Runs {
    pub launcher: Launcher,
    /// The user's own input for the puzzle, on which the first run in the copy is made.
    pub own_input: Option<Arc<Input>>,
    /// The limit of `--timeout`.
    timeout: Option<Duration>,
    /// The paths that the command names, and its interpreter. The copy must have them.
    needed: Vec<PathBuf>,
    copy: Option<WatchedCopy>,
    /// The most recent runs, the latest first.
    remembered: VecDeque<Remembered>,
}

struct Remembered {
    job: Job,
    command: Vec<String>,
    outcome: Result<Arc<Run>, Failure>,
}

impl Runs {
    pub fn new(launcher: Launcher, needed: Vec<PathBuf>, timeout: Option<Duration>) -> Self {
        Self { launcher, own_input: None, timeout, needed, copy: None, remembered: VecDeque::new() }
    }

    /// Returns the run for a job, and makes it unless it is remembered. So one run answers both parts,
    /// if their commands are the same.
    pub fn get(&mut self, job: &Job, listener: &mut dyn Listener) -> Result<Arc<Run>, Failure> {
        let is_in_copy = job.turn == Turn::Second || !self.is_at_home(&job.input);
        let mut limit = job.limit;
        if is_in_copy && self.recall(job).is_none() {
            let allowance = self.prepare_copy(job, listener)?;
            limit = limit.map(|limit| limit + allowance);
        }
        // The rehearsal that `prepare_copy` makes may have been this very job.
        if let Some(outcome) = self.recall(job) {
            return outcome;
        }

        let job = Job { limit, ..job.clone() };
        let outcome = match self.copy.as_mut().filter(|_| is_in_copy) {
            Some(copy) => copy.watch(&job.input, listener, |copy, listener| {
                self.launcher.run(&job, Some(copy), listener)
            }),
            None => self.launcher.run(&job, None, listener),
        };
        let outcome = outcome.map(Arc::new);
        let command = self.launcher.commands.of(job.part).to_vec();
        self.remembered.push_front(Remembered { job, command, outcome: outcome.clone() });
        self.remembered.truncate(MOST_REMEMBERED);
        outcome
    }

    /// Returns the remembered runs of a part's command that have ended well, the earliest first.
    pub fn earlier(&self, part: u8) -> impl Iterator<Item = (&Arc<Input>, &Arc<Run>)> {
        let command = self.launcher.commands.of(part);
        let of_command = self.remembered.iter().rev().filter(move |made| made.command == command);
        of_command
            .filter_map(|made| Some((&made.job.input, made.outcome.as_ref().ok()?)))
            .filter(|(_, run)| !run.has_crashed())
    }

    /// Whether an input runs in the user's own folder. It must be theirs, and be where the program looks.
    pub fn is_at_home(&self, input: &Input) -> bool {
        input.is_the_users && self.launcher.reads.as_ref().is_none_or(|reads| reads.holds(input))
    }

    pub fn has_copy_of_a_shared_folder(&self) -> bool {
        self.copy.as_ref().is_some_and(|copy| copy.private.is_of_a_shared_folder())
    }

    /// Returns the time limit for an extra run of our own. `usual` is the time of a run that the user asked
    /// for.
    pub fn limit_for_evidence(&self, usual: Duration) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(10) + 4 * usual)
    }

    fn recall(&self, job: &Job) -> Option<Result<Arc<Run>, Failure>> {
        let fits = |Remembered { job: earlier, command, outcome }: &&Remembered| {
            let has_more_time = |limit: Duration| job.limit.is_none_or(|now| now > limit);
            let may_end_now =
                matches!(outcome, Err(Failure::TimedOut(limit, _)) if has_more_time(*limit));
            command == self.launcher.commands.of(job.part)
                && earlier.turn == job.turn
                && (earlier.reuse == job.reuse || self.launcher.language.is_none())
                && earlier.input.is_the_users == job.input.is_the_users
                && earlier.input.env == job.input.env
                && earlier.input.for_a_program() == job.input.for_a_program()
                && !may_end_now
        };
        self.remembered.iter().find(fits).map(|made| made.outcome.clone())
    }

    /// Makes the copy if there is none, and rehearses the job's command in it if that has not run there.
    /// Returns the time that the job may need for a build.
    fn prepare_copy(
        &mut self,
        job: &Job,
        listener: &mut dyn Listener,
    ) -> Result<Duration, Failure> {
        let is_new = self.copy.is_none();
        let copy = match &mut self.copy {
            Some(copy) => copy,
            none => {
                let copy = current_folder().and_then(|here| WatchedCopy::new(&here, &self.needed));
                none.insert(copy.map_err(cannot_prepare)?)
            }
        };
        let may_build = is_new && copy.private.lacks_a_cache && self.timeout.is_none();
        let allowance = if may_build { ALLOWANCE_FOR_A_BUILD } else { Duration::ZERO };
        let command = self.launcher.commands.of(job.part).join(" ");
        if let Some(input) =
            copy.take_rehearsal(command, &job.input, self.own_input.as_ref()).cloned()
        {
            let at_home = self.earlier(job.part).find(|(earlier, _)| **earlier == input);
            let usual = at_home.map_or(Duration::ZERO, |(_, run)| run.time);
            // A rehearsal that is stopped sooner than the job would not show what the job writes.
            let limit = self.limit_for_evidence(usual).max(job.limit.unwrap_or_default());
            let limit = Some(limit + allowance);
            let rehearsal =
                Job { input, turn: Turn::Second, reuse: Reuse::SameInput, limit, ..*job };
            // Only its effect on the real files matters here, and the copy remembers that. This leads
            // back here just once, since the rehearsal has now been taken.
            let _ = self.get(&rehearsal, listener);
        }
        Ok(allowance)
    }
}
