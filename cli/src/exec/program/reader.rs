//! Finding a program's answer in a run. If the usual rules do not give the right one, a run or two
//! more show whether the program is wrong or we have misread it. What they show holds from then on.

use std::{path::PathBuf, sync::Arc};

use super::{
    advice,
    launcher::Job,
    output::{Evidence, Location, Number, Observed, Place, Scope, may_be_superseded, usual_pick},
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

pub struct Reader {
    puzzle: Puzzle,
    scope: Scope,
    /// The files and folders that the command names.
    named: Vec<PathBuf>,
    /// For each part.
    knowledge: [Knowledge; 2],
    own_input: Option<OwnInput>,
}

#[derive(Clone, Default)]
enum Knowledge {
    #[default]
    Nothing,
    /// The right answer stood at this place for this input.
    Seen(Place, Sample),
    Settled(Location),
}

/// A run's numbers, with its input and the right answers to that.
#[derive(Clone)]
struct Sample {
    input: Arc<Input>,
    run: Arc<Run>,
    numbers: Vec<Number>,
    right: [Option<String>; 2],
}

impl Reader {
    pub fn new(puzzle: Puzzle, scope: Scope, named: Vec<PathBuf>) -> Self {
        Self { puzzle, scope, named, knowledge: Default::default(), own_input: None }
    }

    pub fn answer(
        &mut self,
        job: &Job,
        run: &Arc<Run>,
        runner: &mut Runner,
        listener: &mut dyn Listener,
    ) -> Outcome {
        let sample = self.sample(&job.input, run);
        let knowledge = self.knowledge[usize::from(job.part) - 1].clone();
        let unreadable = |why| self.failure(why, run);
        let location = match knowledge {
            Knowledge::Settled(location) => location,
            Knowledge::Seen(place, earlier) => {
                // Only an answer that has stayed as it was, and is now wrong, needs a closer look.
                let has_stayed = |number: &&Number| {
                    earlier.at(&place).is_some_and(|old| old.written == number.written)
                };
                match sample.at(&place).filter(has_stayed) {
                    Some(number) if !sample.observed().is_right(number, job.part) => {
                        return self.settle_and_answer(
                            job,
                            &earlier,
                            Some(sample),
                            runner,
                            listener,
                        );
                    }
                    _ => Location::Follows(place),
                }
            }
            Knowledge::Nothing => match self.plainly_right(&sample, job.part) {
                Some(Ok(number)) => {
                    let place = number.place.clone();
                    self.knowledge[usize::from(job.part) - 1] =
                        Knowledge::Seen(place.clone(), sample.clone());
                    Location::Follows(place)
                }
                Some(Err(why)) => return Err(unreadable(why)),
                None => return self.settle_and_answer(job, &sample, None, runner, listener),
            },
        };
        self.answer_at(&location, &sample, job.part)
    }

    /// The answer of a run that has crashed counts only if it is plainly right.
    pub fn answer_despite_crash(&self, job: &Job, run: &Arc<Run>) -> Option<Answer> {
        let sample = self.sample(&job.input, run);
        let on_stdout = |number: &&Number| !number.place.is_on_stderr;
        let number = sample
            .numbers
            .iter()
            .filter(on_stdout)
            .rev()
            .take(4)
            .find(|number| sample.observed().is_right(number, job.part))?;
        Some(self.as_answer(number))
    }

    fn sample(&self, input: &Arc<Input>, run: &Arc<Run>) -> Sample {
        let right = puzzles::right_answers(&self.puzzle, input);
        let mut numbers = run.numbers.clone();
        // With nothing else to go by, `768,781` is two numbers.
        let mut on_stdout = run.numbers.iter().filter(|number| !number.place.is_on_stderr);
        if let (Some(only), None) = (on_stdout.next(), on_stdout.next())
            && self.scope != Scope::OnePart
            && only.label.is_none()
            && !right.iter().flatten().any(|count| only.is(count))
        {
            numbers.pop();
            numbers.extend(only.split_at_commas());
        }
        Sample { input: Arc::clone(input), run: Arc::clone(run), numbers, right }
    }

    /// What needs no further run: the usual rules give the right answer, or the only number is the
    /// right answer to one of the parts.
    fn plainly_right<'a>(
        &self,
        sample: &'a Sample,
        part: u8,
    ) -> Option<Result<&'a Number, Unreadable>> {
        let observed = sample.observed();
        match (sample.usual_pick(part, self.scope), &sample.numbers[..]) {
            (Ok(usual), all)
                if observed.is_right(usual, part) && !may_be_superseded(usual, all) =>
            {
                Some(Ok(usual))
            }
            (_, [only]) if observed.is_right(only, part) => Some(Ok(only)),
            (_, [only]) if observed.is_right(only, 3 - part) && self.scope == Scope::Unknown => {
                Some(Err(Unreadable::OnlyOtherPart))
            }
            (Err(why), []) => Some(Err(why)),
            _ => None,
        }
    }

    /// `first` is the earliest run, and `latest` the one to answer, if that is another.
    fn settle_and_answer(
        &mut self,
        job: &Job,
        first: &Sample,
        latest: Option<Sample>,
        runner: &mut Runner,
        listener: &mut dyn Listener,
    ) -> Outcome {
        let job = Job { limit: Some(runner.limit_for_evidence(first.run.time)), ..job.clone() };
        let mut location = self.locate(&job, first, latest.clone(), runner, listener)?;
        let mut answered = latest.unwrap_or_else(|| first.clone());

        // The program may open the very file that -i names.
        if matches!(location, Location::Fixed(_))
            && runner.reads().is_none()
            && let InputName::File(path) = &first.input.name
            && let Ok(reads) = Reads::new(path.as_ref(), &self.named)
            && reads.holds(&first.input)
        {
            runner.set_reads(Some(reads));
            match self.locate(&job, first, None, runner, listener) {
                Ok(follows @ Location::Follows(_)) => {
                    location = follows;
                    answered = self.sample(&job.input, &runner.run(&job, listener)?);
                }
                _ => runner.set_reads(None),
            }
        }

        if matches!(location, Location::Fixed(_)) && self.own_input.is_none() {
            let reads = runner.reads().map(|reads| reads.name.as_path());
            self.own_input =
                Some(advice::own_input(&self.puzzle, &first.input, &first.run, &self.named, reads));
        }
        self.knowledge[usize::from(job.part) - 1] = Knowledge::Settled(location.clone());
        self.answer_at(&location, &answered, job.part)
    }

    /// Compares `first` with runs on other inputs, until one shows that the answer follows the input.
    fn locate(
        &self,
        job: &Job,
        first: &Sample,
        mut at_hand: Option<Sample>,
        runner: &mut Runner,
        listener: &mut dyn Listener,
    ) -> Result<Location, Failure> {
        let part = job.part;
        let mut again: Option<Vec<Number>> = None;
        let mut found = None;
        for rows in puzzles::unlike_rows(&self.puzzle, first.input.rows()) {
            let other = if let Some(sample) = at_hand.take() {
                sample
            } else {
                let input = Arc::new(first.input.with_rows(&rows));
                match runner.run(&Job { input: Arc::clone(&input), ..job.clone() }, listener) {
                    Ok(run) if !run.has_crashed() => self.sample(&input, &run),
                    Err(Failure::Interrupted) => return Err(Failure::Interrupted),
                    _ => continue,
                }
            };
            let mut evidence = Evidence {
                first: first.observed(),
                other: other.observed(),
                again: again.as_deref(),
            };
            let mut location = evidence.locate(part, self.scope);
            if again.is_none() && first.could_be_a_time(location.as_ref(), part) {
                let job = Job { input: Arc::clone(&first.input), ..job.clone() };
                let numbers =
                    self.sample(&first.input, &runner.run_again(&job, listener)?.into()).numbers;
                evidence.again = Some(&numbers);
                location = evidence.locate(part, self.scope);
                again = Some(numbers);
            }
            let is_fixed = matches!(location, Ok(Location::Fixed(_)));
            found = Some(location);
            if !is_fixed {
                break;
            }
        }
        let location = match found {
            // Of another day we know no input but the empty one, which shows only whether it is read.
            Some(fixed @ Ok(Location::Fixed(_))) if first.usual_pick(part, self.scope).is_ok() => {
                fixed
            }
            Some(location) if self.puzzle.automaton().is_some() => location,
            _ => first.without_evidence(part, self.scope),
        };
        location.map_err(|why| self.failure(why, &first.run))
    }

    fn answer_at(&self, location: &Location, sample: &Sample, part: u8) -> Outcome {
        let (Location::Follows(place) | Location::Fixed(place)) = location;
        // The program may word its answer otherwise for this input, as with "1 light".
        let scope = if self.scope == Scope::Unknown { Scope::PartIsNamed } else { self.scope };
        let number = sample.at(place).map_or_else(|| sample.usual_pick(part, scope), Ok);
        let mut answer = self.as_answer(number.map_err(|why| self.failure(why, &sample.run))?);
        if matches!(location, Location::Fixed(_)) {
            answer.own_input.clone_from(&self.own_input);
        }
        Ok(answer)
    }

    fn as_answer(&self, number: &Number) -> Answer {
        let value = number.value();
        let text = self.puzzle.normalised(&value).unwrap_or(value);
        Answer { line: Some(number.quote.clone()), ..Answer::new(&text, Times::default()) }
    }

    fn failure(&self, why: Unreadable, run: &Run) -> Failure {
        if why == Unreadable::OnlyOtherPart && self.scope == Scope::Unknown {
            return Failure::AnswersOtherPart;
        }
        Failure::Unreadable(why, run.last_lines())
    }
}

impl Sample {
    fn observed(&self) -> Observed<'_> {
        Observed { numbers: &self.numbers, right: &self.right }
    }

    fn at(&self, place: &Place) -> Option<&Number> {
        self.numbers.iter().rfind(|number| number.place == *place)
    }

    fn usual_pick(&self, part: u8, scope: Scope) -> Result<&Number, Unreadable> {
        usual_pick(&self.numbers.iter().collect::<Vec<_>>(), part, scope)
    }

    /// Whether a second run on the same input could change what was found.
    fn could_be_a_time(&self, found: Result<&Location, &Unreadable>, part: u8) -> bool {
        let place = match found {
            _ if self.right == [None, None] => return false,
            Ok(Location::Follows(place)) => place,
            Ok(Location::Fixed(_)) | Err(Unreadable::OnlyOtherPart | Unreadable::NoNumber) => {
                return false;
            }
            Err(_) => return true,
        };
        let Some(number) = self.at(place) else { return true };
        let rivals = self.numbers.iter().filter(|other| other.label == number.label).count();
        let is_alone = number.label.is_some() && rivals == 1;
        !self.observed().is_right(number, part) && !is_alone
    }

    /// No other run has ended well, so the usual rules must do, unless they pass over a right number.
    fn without_evidence(&self, part: u8, scope: Scope) -> Result<Location, Unreadable> {
        let usual = self.usual_pick(part, scope)?;
        match self.numbers.iter().rfind(|number| self.observed().is_right(number, part)) {
            Some(right) if right.written != usual.written => {
                Err(Unreadable::Unsettled(right.quote.clone()))
            }
            _ => Ok(Location::Follows(usual.place.clone())),
        }
    }
}
