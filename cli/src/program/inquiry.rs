//! Makes the further runs that an interpretation asks for. What they show holds from then on.

use std::{path::PathBuf, sync::Arc};

use super::{
    advice,
    interpretation::{Interpretation, Location, NextRun, Scope},
    launcher::Job,
    output::{Evidence, Number},
    reads::Reads,
    run::Run,
    runner::Runner,
};
use crate::{
    model::{
        Answer, Failure, Input, InputName, Listener, Outcome, OwnInput, Puzzle, Times, Unreadable,
    },
    puzzles,
};

pub struct Inquiry {
    puzzle: Puzzle,
    scope: Scope,
    /// The files and folders that the command names.
    named: Vec<PathBuf>,
    /// For each part, once runs on two inputs have shown it.
    settled: [Option<Location>; 2],
    /// For each part, the first run. Beside any later one, it is a run on another input.
    earliest: [Option<Observation>; 2],
    own_input: Option<OwnInput>,
}

/// A run, with what is known of its input.
#[derive(Clone)]
struct Observation {
    input: Arc<Input>,
    run: Arc<Run>,
    numbers: Vec<Number>,
    right: [Option<String>; 2],
}

impl Inquiry {
    pub fn new(puzzle: Puzzle, scope: Scope, named: Vec<PathBuf>) -> Self {
        Self {
            puzzle,
            scope,
            named,
            settled: [None, None],
            earliest: [None, None],
            own_input: None,
        }
    }

    pub fn answer(
        &mut self,
        job: &Job,
        run: &Arc<Run>,
        runner: &mut Runner,
        listener: &mut dyn Listener,
    ) -> Outcome {
        let seen = self.observe(&job.input, run);
        let slot = usize::from(job.part) - 1;
        self.earliest[slot].get_or_insert_with(|| seen.clone());
        let interpretation = self.interpretation(&seen, job.part);
        let location = match &self.settled[slot] {
            Some(settled) if seen.at(settled).is_some() => settled.clone(),
            _ if interpretation.next_run().is_none() => {
                interpretation.location().map_err(|why| self.failure(why, run))?
            }
            _ => {
                let location = self.settle(job, &seen, runner, listener)?;
                if location.is_constant
                    && self.own_input.is_none()
                    && let Some(answer) = self.find_own_input(job, runner, listener)
                {
                    return Ok(answer);
                }
                self.settled[slot].insert(location).clone()
            }
        };
        // A lone number that has answered this part does so for any other input too.
        if self.scope == Scope::Unknown(None) && location.is_lone {
            self.scope = Scope::Unknown(Some(job.part));
        }
        let own_input = self.own_input.clone().filter(|_| location.is_constant);
        let number = seen.at(&location).expect("the location was found in this run");
        Ok(Answer { own_input, ..self.as_answer(number) })
    }

    /// The answer of a run that has crashed gets no verdict unless it is right.
    pub fn answer_despite_crash(&self, job: &Job, run: &Arc<Run>) -> Option<Answer> {
        let mut seen = self.observe(&job.input, run);
        seen.numbers.retain(|number| !number.place.spot.is_on_stderr);
        let interpretation = self.interpretation(&seen, job.part);
        let number = seen.at(&interpretation.location().ok()?)?;
        interpretation.is_right(number, job.part).then(|| self.as_answer(number))
    }

    fn observe(&self, input: &Arc<Input>, run: &Arc<Run>) -> Observation {
        let right = puzzles::right_answers(&self.puzzle, input);
        Observation {
            input: Arc::clone(input),
            run: Arc::clone(run),
            numbers: self.numbers_of(run),
            right,
        }
    }

    fn numbers_of(&self, run: &Run) -> Vec<Number> {
        let mut numbers = run.numbers.clone();
        // With nothing else to go by, `768,781` is two numbers, and `1,804` is one.
        let mut on_stdout = run.numbers.iter().filter(|number| !number.place.spot.is_on_stderr);
        if let (Some(only), None) = (on_stdout.next(), on_stdout.next())
            && self.scope != Scope::OnePart
            && only.label.is_none()
            && only.written.len() == "768,781".len()
        {
            numbers.pop();
            numbers.extend(only.split_at_commas());
        }
        numbers
    }

    fn interpretation<'a>(&self, seen: &'a Observation, part: u8) -> Interpretation<'a> {
        let live_cells = puzzles::live_cells(&self.puzzle, &seen.input);
        let evidence = Evidence { this_run: &seen.numbers, other: None, again: None, live_cells };
        Interpretation { evidence, part, scope: self.scope, right: &seen.right }
    }

    fn settle(
        &mut self,
        job: &Job,
        seen: &Observation,
        runner: &mut Runner,
        listener: &mut dyn Listener,
    ) -> Result<Location, Failure> {
        let job = Job { limit: Some(runner.limit_for_evidence(seen.run.time)), ..job.clone() };
        let alone = self.interpretation(seen, job.part);
        let earliest = self.earliest(job.part).filter(|earliest| earliest.right != seen.right);
        let mut at_hand = earliest.map(|earliest| earliest.numbers.clone());
        let mut location = alone.location();
        for rows in puzzles::unlike_rows(&self.puzzle, seen.input.rows()) {
            let other_job = Job { input: Arc::new(seen.input.with_rows(&rows)), ..job.clone() };
            let other = match at_hand.take() {
                Some(numbers) => numbers,
                None => match runner.run(&other_job, listener) {
                    Ok(run) if !run.has_crashed() => self.numbers_of(&run),
                    Err(Failure::Interrupted) => return Err(Failure::Interrupted),
                    _ => continue,
                },
            };
            let mut interpretation = alone;
            interpretation.evidence.other = Some(&other);
            if self.puzzle.automaton().is_none() {
                // Of another day we know only the empty input, which shows no more than whether it is read.
                let constant = interpretation.location().ok().filter(|found| found.is_constant);
                location = location.map(|found| constant.unwrap_or(found));
                break;
            }
            let again = match interpretation.next_run() {
                Some(NextRun::SameInput) => {
                    Some(self.numbers_of(&*runner.second_run(&job, listener)?))
                }
                _ => None,
            };
            interpretation.evidence.again = again.as_deref();
            location = interpretation.location();
            // A bug that leaves next to nothing alive gives one answer for all soups, but not for still lifes.
            let constant = location.as_ref().ok().filter(|found| found.is_constant);
            if constant
                .and_then(|found| seen.at(found))
                .is_none_or(|number| number.written.len() > 1)
            {
                break;
            }
        }
        location.map_err(|why| self.failure(why, &seen.run))
    }

    /// A program that ignores our input may open the very file that `-i` names. If so, this is its answer.
    fn find_own_input(
        &mut self,
        job: &Job,
        runner: &mut Runner,
        listener: &mut dyn Listener,
    ) -> Option<Answer> {
        let Observation { input, run, .. } = self.earliest(job.part)?.clone();
        let reads = runner.reads().map(|reads| reads.name.as_path());
        self.own_input = Some(advice::own_input(&self.puzzle, &input, &run, &self.named, reads));

        let (None, InputName::File(path)) = (reads, &input.name) else { return None };
        let reads = Reads::new(path.as_ref(), &self.named, &self.puzzle)
            .ok()
            .filter(|reads| reads.holds(&input))?;
        runner.set_reads(Some(reads));
        let outcome =
            runner.run(job, listener).and_then(|run| self.answer(job, &run, runner, listener));
        let answer = outcome.ok().filter(|answer| answer.own_input.is_none());
        match answer {
            Some(_) => self.own_input = None,
            None => runner.set_reads(None),
        }
        answer
    }

    fn earliest(&self, part: u8) -> Option<&Observation> {
        self.earliest[usize::from(part) - 1].as_ref()
    }

    fn as_answer(&self, number: &Number) -> Answer {
        let value = number.value();
        let text = self.puzzle.normalised(&value).unwrap_or(value);
        Answer { line: Some(number.quote.clone()), ..Answer::new(&text, Times::default()) }
    }

    fn failure(&self, why: Unreadable, run: &Run) -> Failure {
        match (why, self.scope) {
            (Unreadable::OnlyOtherPart, Scope::Unknown(_)) => Failure::AnswersOtherPart,
            (why, _) => Failure::Unreadable(why, run.last_lines()),
        }
    }
}

impl Observation {
    fn at(&self, location: &Location) -> Option<&Number> {
        self.numbers.iter().rfind(|number| number.place == location.place)
    }
}
