//! Asking each solver of a question in turn.

use std::{slice, time::Duration};

use crate::{
    exec::{Call, Echo, Executor, Timing},
    model::{Event, Listener, Question, Trial},
};

/// The time limit on an example that we have guessed, if no other limit is set. A solver may never end on a
/// wrong guess, and a guess must block nothing.
const LIMIT_FOR_A_GUESS: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub struct Asking {
    pub repeat: u32,
    pub limit: Option<Duration>,
    pub echo: Echo,
}

impl Asking {
    pub fn once(limit: Option<Duration>) -> Self {
        Self { repeat: 1, limit, echo: Echo::FirstCall }
    }
}

/// Runs the solvers on the examples that come before the real input, with a time limit on guessed ones.
pub fn ask_examples(
    examples: &[Question],
    asking: Asking,
    executor: &mut dyn Executor,
    listener: &mut dyn Listener,
) -> Vec<Trial> {
    let mut trials = Vec::new();
    for example in examples {
        let limit = asking.limit.or(example.input.name.is_guessed().then_some(LIMIT_FOR_A_GUESS));
        trials.extend(ask_all(
            slice::from_ref(example),
            Asking { limit, ..asking },
            executor,
            listener,
        ));
    }
    trials
}

/// Puts each question to each of its solvers, and returns the trials. Each attempt is reported as soon as
/// it ends. After an interrupt, the remaining solvers are not asked.
pub fn ask_all(
    questions: &[Question],
    asking: Asking,
    executor: &mut dyn Executor,
    listener: &mut dyn Listener,
) -> Vec<Trial> {
    let Asking { repeat, limit, echo } = asking;
    let mut trials = Vec::new();
    for question in questions {
        let mut trial = Trial::of(question);
        for solver in &question.solvers {
            let call = Call {
                timing: Timing::Repeat(repeat),
                echo,
                ..Call::once(question, solver, limit)
            };
            let attempt = trial.add(executor.call(&call, listener));
            listener.hear(Event::Attempted(attempt));
            if trial.was_interrupted() {
                trials.push(trial);
                return trials;
            }
        }
        trials.push(trial);
    }
    trials
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        exec::Scripted,
        model::{
            Failure, Status,
            fixtures::{answer, question},
        },
    };

    /// The second of three questions fails for the first solver.
    fn asked_with(failure: &Failure) -> (Vec<Status>, Vec<String>) {
        let questions = ["a", "b", "c"].map(|rows| question("cubes", 1, rows, &["fast", "mine"]));
        let mut executor = Scripted::new(|solver, rows| match (solver, rows) {
            ("fast", "b") => Err(failure.clone()),
            _ => answer(rows),
        });
        let trials = ask_all(&questions, Asking::once(None), &mut executor, &mut ());
        (trials.iter().map(Trial::status).collect(), executor.called)
    }

    #[test]
    fn a_failure_costs_no_other_answer() {
        let (statuses, called) = asked_with(&Failure::OverflowedStack);
        assert_eq!(called.len(), 6);
        assert_eq!(statuses, [Status::Fine, Status::NotDone, Status::Fine]);
    }

    #[test]
    fn an_interrupt_keeps_what_is_finished_and_asks_no_more() {
        let (statuses, called) = asked_with(&Failure::Interrupted);
        assert_eq!(called, ["fast", "mine", "fast"]);
        assert_eq!(statuses, [Status::Fine, Status::NotDone]);
    }
}
