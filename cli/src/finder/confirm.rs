//! Confirms a program that has agreed with our solver, by trying it on a few generated inputs.
//!
//! The user's input alone would miss a forgotten corner of the lights half of the time. It would also not show
//! whether the program reads the input that we give it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use crate::{
    exec::{Call, Echo, Executor, Reuse},
    model::{
        Attempt, Event, Expectation, Failure, Input, InputName, Listener, Question, Record, Trial,
        Work,
    },
};

const INPUTS: u32 = 8;
/// The time after which no further input is begun.
const TIME: Duration = Duration::from_secs(5);
/// The longest that a program may take on the user's input and still be confirmed. A slower program gets no
/// generated input unless the user asks for that.
const SLOWEST: Duration = Duration::from_secs(10);

pub struct Confirmation {
    /// For each trial, the later trial on a generated input in which its program no longer agreed, if any.
    pub follow_ups: Vec<Option<Trial>>,
    /// On how many generated inputs the program has agreed, if it still agrees in any part.
    pub inputs_agreed: Option<u32>,
}

/// Tries up to `INPUTS` generated inputs for each trial in which a program has agreed with all the other
/// solvers, until it disagrees or the time is up. Skips examples, puzzles that are not among our three,
/// and a program that is slower than `SLOWEST`.
pub fn confirm(
    trials: &[Trial],
    users_limit: Option<Duration>,
    executor: &mut dyn Executor,
    listener: &mut dyn Listener,
) -> Confirmation {
    let mut follow_ups: Vec<Option<Trial>> = vec![None; trials.len()];
    let mut open: Vec<_> =
        trials.iter().zip(&mut follow_ups).filter(|(trial, _)| needs_confirming(trial)).collect();
    let count = listener.during(Work::Confirming, |listener| {
        try_inputs(&mut open, users_limit, executor, listener)
    });
    let inputs_agreed = open.iter().any(|(_, follow_up)| follow_up.is_none()).then_some(count);
    Confirmation { follow_ups, inputs_agreed }
}

fn needs_confirming(trial: &Trial) -> bool {
    let question = &trial.question;
    trial.is_unanimous()
        && question.puzzle.automaton().is_some()
        && question.solvers.len() > 1
        && program_in(trial).is_some()
        && !question.input.name.is_example()
}

fn program_in(trial: &Trial) -> Option<Attempt<'_>> {
    trial.attempts().find(|attempt| attempt.solver.is_a_program())
}

/// Fills in the follow-up of each trial whose program disagrees, and returns the number of inputs tried.
fn try_inputs(
    open: &mut [(&Trial, &mut Option<Trial>)],
    users_limit: Option<Duration>,
    executor: &mut dyn Executor,
    listener: &mut dyn Listener,
) -> u32 {
    let times = open.iter().filter_map(|(trial, _)| Some(program_in(trial)?.answer()?.times.first));
    let Some(usual) = times.max().filter(|usual| *usual <= SLOWEST) else { return 0 };
    let limit = users_limit.unwrap_or(TIME + 2 * usual);
    let mut spent = Duration::ZERO;
    for number in 1..=INPUTS {
        listener.count(number.into(), INPUTS.into());
        let start = Instant::now();
        for (trial, follow_up) in open.iter_mut().filter(|(_, follow_up)| follow_up.is_none()) {
            let tried = ask(&generated(&trial.question, number), limit, executor, listener);
            // A limit that we have chosen ourselves is no fault of the program's.
            let has_timed_out =
                tried.has_failure(|failure| matches!(failure, Failure::TimedOut(..)));
            if has_timed_out && users_limit.is_none() {
                return number - 1;
            }
            if !tried.is_unanimous() {
                for attempt in tried.attempts() {
                    listener.hear(Event::Attempted(attempt));
                }
                **follow_up = Some(tried);
            }
        }
        // The first input also waits for the copy, and perhaps for a build in it.
        spent += if number == 1 { usual } else { start.elapsed() };
        if spent > TIME {
            return number;
        }
    }
    INPUTS
}

fn ask(
    question: &Question,
    limit: Duration,
    executor: &mut dyn Executor,
    listener: &mut dyn Listener,
) -> Trial {
    Trial::by_asking(question, |solver| {
        let reuse = if solver.is_a_program() { Reuse::SameInput } else { Reuse::AnyInput };
        let call = Call { reuse, echo: Echo::Nothing, ..Call::once(question, solver, Some(limit)) };
        executor.call(&call, listener)
    })
}

/// Makes the same question for our default solver and the program, about another input of the same size.
fn generated(question: &Question, number: u32) -> Question {
    let automaton = question.puzzle.automaton().expect("only our puzzles are confirmed");
    let rows = automaton.rows_like(question.input.rows(), number);
    let mut solvers = question.solvers.clone();
    solvers.retain(|solver| solver.is_a_program() || *solver == question.solvers[0]);
    Question {
        input: Arc::new(Input {
            name: InputName::Random(number),
            ..question.input.with_rows(&rows)
        }),
        solvers,
        expectation: Expectation::Recorded(Record::default()),
        ..*question
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        exec::Scripted,
        model::{
            Backend, LastLines, Outcome, Solver,
            fixtures::{answer, question},
        },
    };

    /// The program agrees until its third generated input.
    fn confirmed(third_outcome: &Outcome) -> (Option<u32>, Option<InputName>) {
        let mut question = question("cubes", 1, "#..\n...\n...\n", &["fast"]);
        question.solvers.push(Solver::from_options(1, Backend::Program));
        let trials = [Trial { outcomes: vec![answer("7"), answer("7")], ..Trial::of(&question) }];
        let mut calls = 0;
        let mut executor = Scripted::new(|solver, _| {
            calls += usize::from(solver == "program");
            if solver == "program" && calls == 3 { third_outcome.clone() } else { answer("7") }
        });
        let Confirmation { follow_ups, inputs_agreed } =
            confirm(&trials, None, &mut executor, &mut ());
        (inputs_agreed, follow_ups[0].as_ref().map(|trial| trial.question.input.name.clone()))
    }

    #[test]
    fn a_program_that_goes_on_agreeing_is_confirmed() {
        assert_eq!(confirmed(&answer("7")), (Some(INPUTS), None));
    }

    #[test]
    fn a_dispute_or_a_crash_on_a_generated_input_is_a_follow_up() {
        for outcome in [answer("8"), Err(Failure::ReturnedNone)] {
            assert_eq!(confirmed(&outcome), (None, Some(InputName::Random(3))));
        }
    }

    #[test]
    fn the_end_of_our_own_time_is_no_fault() {
        assert_eq!(confirmed(&Err(Failure::TimedOut(TIME, LastLines::default()))), (Some(2), None));
    }
}
