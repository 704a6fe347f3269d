//! Finds a part's answer in what a program has printed.
//!
//! One run is seldom enough to tell an answer from a time or a constant. So this asks for a run on another
//! input, and for a second on the same. The place that they show to hold the answer is kept for later runs.

use std::{path::PathBuf, sync::Arc};

use super::{
    advice::how_to_give_input,
    failures,
    fair_runs::FairRuns,
    launcher::{Job, Turn},
    output::{Evidence, Number, Unreadable},
    part_choice::{AnswerPlace, NextRun, PartChoice, Scope},
    run::Run,
};
use crate::{
    finder::inputs::{live_cells, right_answers, unlike_rows},
    model::{Answer, Failure, Input, Listener, Notice, Outcome, Puzzle, Times},
};

pub struct AnswerFinder {
    puzzle: Puzzle,
    scope: Scope,
    /// The files and folders that the command names.
    named: Vec<PathBuf>,
    /// Where each part's answer stands, once runs on two inputs have shown that.
    settled: [Option<AnswerPlace>; 2],
}

/// A run, with what is known of its input.
struct Observation {
    input: Arc<Input>,
    run: Arc<Run>,
    numbers: Vec<Number>,
    right: [Option<String>; 2],
}

impl AnswerFinder {
    pub fn new(puzzle: Puzzle, scope: Scope, named: Vec<PathBuf>) -> Self {
        Self { puzzle, scope, named, settled: [None, None] }
    }

    /// Returns the answer to the job's part in `run`, which has ended well.
    pub fn answer(
        &mut self,
        job: &Job,
        run: &Arc<Run>,
        fair: &mut FairRuns,
        listener: &mut dyn Listener,
    ) -> Outcome {
        let seen = self.observe(&job.input, run);
        let slot = usize::from(job.part) - 1;
        let choice = self.part_choice(&seen, job.part);
        let location = match &self.settled[slot] {
            Some(settled) if seen.at(settled).is_some() => settled.clone(),
            _ if choice.next_run().is_none() => {
                choice.location().map_err(|why| self.failure(&why, job.part, run))?
            }
            _ => {
                let location = self.settle(job, &seen, fair, listener)?;
                self.settled[slot].insert(location).clone()
            }
        };
        let number = seen.at(&location).expect("the location was found in this run");
        let mut answer = self.as_answer(number);

        if location.is_constant {
            let reads = fair.runs.launcher.reads.as_ref().map(|reads| reads.name.as_path());
            answer.ignores_input =
                Some(how_to_give_input(&self.puzzle, &answer.text, &self.named, reads));
        } else if self.scope == Scope::Unknown(None) && location.is_lone {
            // What a lone number answers for this input, it answers for any other too.
            if number.label.is_some() || choice.is_right(number, job.part) {
                self.scope = Scope::Unknown(Some(job.part));
            } else {
                self.scope = Scope::EitherPart;
                listener.notice(Notice::Warning(format!(
                    "the program's only answer, {}, is wrong for both parts",
                    answer.text
                )));
            }
        }
        answer.is_for_either_part = self.scope == Scope::EitherPart;
        Ok(answer)
    }

    /// Returns the answer of a run that has crashed, but only if it is right.
    pub fn answer_despite_crash(&self, job: &Job, run: &Arc<Run>) -> Option<Answer> {
        let mut seen = self.observe(&job.input, run);
        seen.numbers.retain(|number| !number.place.wording.is_on_stderr);
        let choice = self.part_choice(&seen, job.part);
        let number = seen.at(&choice.location().ok()?)?;
        choice.is_right(number, job.part).then(|| self.as_answer(number))
    }

    fn observe(&self, input: &Arc<Input>, run: &Arc<Run>) -> Observation {
        let right = right_answers(&self.puzzle, input);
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
        let mut on_stdout = run.numbers.iter().filter(|number| !number.place.wording.is_on_stderr);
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

    fn part_choice<'a>(&self, seen: &'a Observation, part: u8) -> PartChoice<'a> {
        let live_cells = live_cells(&self.puzzle, &seen.input);
        let evidence = Evidence { this_run: &seen.numbers, other: None, again: None, live_cells };
        PartChoice { evidence, part, scope: self.scope, right: &seen.right }
    }

    /// Finds the answer's place with the help of further runs.
    fn settle(
        &self,
        job: &Job,
        seen: &Observation,
        fair: &mut FairRuns,
        listener: &mut dyn Listener,
    ) -> Result<AnswerPlace, Failure> {
        let job = Job { limit: Some(fair.runs.limit_for_evidence(seen.run.time)), ..job.clone() };
        let alone = self.part_choice(seen, job.part);
        let mut location = alone.location();
        // An earlier run on an input with other answers spares us the first new one.
        let mut earlier = fair
            .runs
            .earlier(job.part)
            .find(|(input, _)| right_answers(&self.puzzle, input) != seen.right)
            .map(|(_, run)| Arc::clone(run));
        for rows in unlike_rows(&self.puzzle, seen.input.rows()) {
            let other_job = Job { input: Arc::new(seen.input.with_rows(&rows)), ..job };
            let other = match earlier.take().map_or_else(|| fair.get(&other_job, listener), Ok) {
                Ok(run) if !run.has_crashed() => self.numbers_of(&run),
                Err(Failure::Interrupted) => return Err(Failure::Interrupted),
                _ => continue,
            };
            let mut choice = alone;
            choice.evidence.other = Some(&other);
            if self.puzzle.automaton().is_none() {
                // For a puzzle other than our three we have only the empty input, which shows no more than
                // whether the program reads its input.
                let constant = choice.location().ok().filter(|found| found.is_constant);
                location = location.map(|found| constant.unwrap_or(found));
                break;
            }
            let again = match choice.next_run() {
                Some(NextRun::SameInput) => {
                    let second =
                        fair.runs.get(&Job { turn: Turn::Second, ..job.clone() }, listener)?;
                    Some(self.numbers_of(&second))
                }
                _ => None,
            };
            choice.evidence.again = again.as_deref();
            location = choice.location();
            // A bug that leaves next to nothing alive gives the same digit for all random grids. We then
            // go on to an input of patterns that stand still, to tell that from ignoring the input.
            let constant = location.as_ref().ok().filter(|found| found.is_constant);
            let is_one_constant_digit = constant
                .and_then(|found| seen.at(found))
                .is_some_and(|number| number.written.len() <= 1);
            if !is_one_constant_digit {
                break;
            }
        }
        location.map_err(|why| self.failure(&why, job.part, &seen.run))
    }

    fn as_answer(&self, number: &Number) -> Answer {
        let value = number.value();
        let text = self.puzzle.normalised(&value).unwrap_or(value);
        Answer { line: Some(number.quote.clone()), ..Answer::new(&text, Times::default()) }
    }

    fn failure(&self, why: &Unreadable, part: u8, run: &Run) -> Failure {
        match (why, self.scope) {
            (Unreadable::OnlyOtherPart, Scope::Unknown(_)) => Failure::AnswersOtherPart,
            _ => failures::unreadable(why, part, self.scope, run),
        }
    }
}

impl Observation {
    fn at(&self, location: &AnswerPlace) -> Option<&Number> {
        self.numbers.iter().rfind(|number| number.place == location.place)
    }
}
