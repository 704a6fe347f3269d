//! From a solver's outcome to a row with a verdict, or else to a message.

use std::{
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
};

use anyhow::anyhow;
use itertools::Itertools;

use crate::{
    answers::{Answers, Key, Verdict},
    context::{Context, Status},
    puzzle::Question,
    report::{ResultRow, duration},
    runner::{Answer, Failure, Input, Outcome, Solver, Times},
    store::Store,
    terminal,
};

pub struct Judge<'a> {
    context: &'a Context,
    answers: Answers,
    /// The last input and its digest, since a large one takes a while.
    digest: RefCell<(Weak<Input>, String)>,
    has_told_of_interrupt: Cell<bool>,
}

impl<'a> Judge<'a> {
    /// If `answers.toml` is damaged, that is reported, and the solvers still run.
    pub fn new(context: &'a Context) -> Self {
        let answers = Store::in_folder(&context.input_dir).load();
        let answers = answers.inspect_err(|error| context.complain(error)).unwrap_or_default();
        Self { context, answers, digest: RefCell::default(), has_told_of_interrupt: false.into() }
    }

    /// The row for the last of `outcomes`, which are those of the question's first solvers.
    pub fn row(&self, question: &Question, outcomes: &[Outcome]) -> Option<ResultRow> {
        let (outcome, earlier) = outcomes.split_last()?;
        let solver = &question.solvers[earlier.len()];
        let first = earlier
            .iter()
            .zip(&question.solvers)
            .find_map(|(it, by)| Some((it.as_ref().ok()?, by)));
        let answer = match outcome {
            Ok(answer) => answer,
            Err(failure) => {
                self.report(question, solver, failure, first.is_some());
                return None;
            }
        };
        if answer.times.seem_to_skip_work() {
            terminal::warning(format_args!(
                "{} took {} at first, which is far longer than its other calls\nhelp: if it keeps its result, the time shown is not that of solving",
                question.puzzle.about(solver),
                duration(answer.times.first.as_nanos().try_into().unwrap_or(u64::MAX)),
            ));
        }
        let mut row = ResultRow::new(question, solver, answer, self.verdict(question, answer));
        row.differs_from =
            first.filter(|(it, _)| it.value() != answer.value()).map(|(_, by)| by.name.clone());
        if row.is_wrong() {
            self.context.raise(Status::Wrong);
        }
        Some(row)
    }

    /// The answers to a question that the site has rejected.
    pub fn rejected(&self, question: &Question) -> Vec<String> {
        let key = self.key(question);
        let rejected = self.answers.rejected.iter().filter(|it| Some(&it.key) == key.as_ref());
        rejected.map(|it| it.value.clone()).dedup().collect()
    }

    fn verdict(&self, question: &Question, answer: &Answer) -> Verdict {
        match (&question.published, self.key(question)) {
            _ if question.input.is_sample => Verdict::Sample,
            (Some(expected), _) => {
                Verdict::against(Answer::new(expected, Times::default()).value(), answer.value())
            }
            // A drawing that we cannot read may well spell the recorded word.
            (None, Some(key)) if !answer.value().contains('\n') => {
                self.answers.verdict(&key, answer.value())
            }
            _ => Verdict::Unknown,
        }
    }

    /// `None` if `answers.toml` can know nothing of the question.
    fn key(&self, Question { puzzle, part, input, .. }: &Question) -> Option<Key> {
        if !input.settings.is_empty()
            || (self.answers.accepted.is_empty() && self.answers.rejected.is_empty())
        {
            return None;
        }
        let mut last = self.digest.borrow_mut();
        if !last.0.ptr_eq(&Rc::downgrade(input)) {
            *last = (Rc::downgrade(input), puzzle.digest(input));
        }
        Some(puzzle.key(*part, &last.1))
    }

    /// A solver that cannot take a question is at no fault if another can, or if we have set it.
    fn report(&self, question: &Question, solver: &Solver, failure: &Failure, is_answered: bool) {
        let about = question.puzzle.about(solver);
        match failure {
            Failure::Interrupted if self.has_told_of_interrupt.replace(true) => {}
            Failure::Interrupted => terminal::note(format_args!("{about} {failure}")),
            Failure::PastLimit(limit) if is_answered => {
                terminal::note(format_args!("{about} is left out, since {limit}"));
            }
            Failure::Unchangeable { .. } if question.published.is_some() => {
                let settings = question.input.settings.iter();
                terminal::note(format_args!(
                    "{about} is left out of {}, since we cannot tell it to take {}\nhelp: an example in examples.toml can pass numbers as environment variables",
                    question.input.title(),
                    settings.map(|(name, value)| format!("{value} {name}")).format(" and ")
                ));
            }
            _ => self.context.complain(&anyhow!("{about} {failure}")),
        }
    }
}
