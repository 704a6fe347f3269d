//! Trying a program that has agreed on a few more inputs. One alone would let a forgotten corner pass
//! half of the time, and would not show whether the program reads our input at all.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use crate::{
    exec::{Call, Echo, Executor, Reuse},
    model::{
        Attempt, Event, Expectation, Failure, Input, InputName, Listener, Notice, Question, Record,
        Trial, Work,
    },
    puzzles,
};

const INPUTS: u32 = 8;
/// No further input is begun after this time.
const TIME: Duration = Duration::from_secs(5);
/// A slower program gets no generated input unless the user asks for that.
const SLOWEST: Duration = Duration::from_secs(10);

/// A trial whose program then disagrees gets a follow-up. Returns what to say about the others.
pub fn confirm(
    trials: &mut [Trial],
    limit: Option<Duration>,
    executor: &mut dyn Executor,
    listener: &mut dyn Listener,
) -> Option<Notice> {
    let mut agreed: Vec<&mut Trial> =
        trials.iter_mut().filter(|trial| needs_confirming(trial)).collect();
    if agreed.is_empty() {
        return None;
    }
    let notice = listener
        .during(Work::Confirming, |listener| try_inputs(&mut agreed, limit, executor, listener));
    (!agreed.is_empty()).then_some(notice)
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

/// Leaves in `agreed` the trials that have held so far.
fn try_inputs(
    agreed: &mut Vec<&mut Trial>,
    users_limit: Option<Duration>,
    executor: &mut dyn Executor,
    listener: &mut dyn Listener,
) -> Notice {
    let times = agreed.iter().filter_map(|trial| Some(program_in(trial)?.answer()?.times.first));
    let usual = times.max().unwrap_or_default();
    if usual > SLOWEST {
        return Notice::Confirmed(0);
    }
    let limit = users_limit.unwrap_or(TIME + 2 * usual);
    let mut spent = Duration::ZERO;
    for number in 1..=INPUTS {
        listener.count(number.into(), INPUTS.into());
        let start = Instant::now();
        for trial in agreed.iter_mut() {
            let follow_up = ask(&generated(&trial.question, number), limit, executor, listener);
            // A limit that we have chosen ourselves is no fault of the program's.
            let has_timed_out =
                follow_up.has_failure(|failure| matches!(failure, Failure::TimedOut(..)));
            if has_timed_out && users_limit.is_none() {
                agreed.retain(|trial| trial.follow_up.is_none());
                return Notice::Confirmed(number - 1);
            }
            let own_input =
                program_in(&follow_up).and_then(|program| program.answer()?.own_input.as_ref());
            if own_input.is_some_and(|own| own.is(&trial.question.input)) {
                return Notice::CannotConfirm;
            }
            if !follow_up.is_unanimous() {
                for attempt in follow_up.attempts() {
                    listener.hear(Event::Attempted(attempt));
                }
                trial.follow_up = Some(Box::new(follow_up));
            }
        }
        agreed.retain(|trial| trial.follow_up.is_none());
        // The first input also waits for the copy, and perhaps for a build in it.
        spent += if number == 1 { usual } else { start.elapsed() };
        if spent > TIME {
            return Notice::Confirmed(number);
        }
    }
    Notice::Confirmed(INPUTS)
}

fn ask(
    question: &Question,
    limit: Duration,
    executor: &mut dyn Executor,
    listener: &mut dyn Listener,
) -> Trial {
    let mut trial = Trial::of(question);
    for solver in &question.solvers {
        let reuse = if solver.is_a_program() { Reuse::SameInput } else { Reuse::AnyInput };
        let call = Call { reuse, echo: Echo::Nothing, ..Call::once(question, solver, Some(limit)) };
        trial.add(executor.call(&call, listener));
    }
    trial
}

/// The same question to our default solver and the program, about another input of the same size.
fn generated(question: &Question, number: u32) -> Question {
    let descriptor = puzzles::describe(&question.puzzle).expect("only our puzzles are confirmed");
    let rows = descriptor.rows_like(question.input.rows(), number);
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
            Backend, LastLines, Outcome, Solver, Standing, Tally,
            fixtures::{answer, question},
        },
    };

    /// The program agrees until its third generated input.
    fn confirmed(third_outcome: &Outcome) -> (Option<Notice>, Tally) {
        let mut question = question("cubes", 1, "#..\n...\n...\n", &["fast"]);
        question.solvers.push(Solver::from_options(1, Backend::Program));
        let mut trials =
            [Trial { outcomes: vec![answer("7"), answer("7")], ..Trial::of(&question) }];
        let mut calls = 0;
        let mut executor = Scripted::new(|solver, _| {
            calls += usize::from(solver == "program");
            if solver == "program" && calls == 3 { third_outcome.clone() } else { answer("7") }
        });
        (confirm(&mut trials, None, &mut executor, &mut ()), Tally::of(&trials))
    }

    #[test]
    fn a_program_that_goes_on_agreeing_is_confirmed() {
        let (notice, tally) = confirmed(&answer("7"));
        assert!(matches!(notice, Some(Notice::Confirmed(INPUTS))));
        assert_eq!(tally.counts, [(Standing::Agreed, 1)].into());
    }

    #[test]
    fn a_dispute_or_a_crash_on_a_generated_input_is_a_finding() {
        for (outcome, standing) in
            [(answer("8"), Standing::Wrong), (Err(Failure::ReturnedNone), Standing::Failed)]
        {
            let (notice, tally) = confirmed(&outcome);
            assert!(notice.is_none());
            assert_eq!(tally.counts, [(standing, 1)].into());
            assert_eq!(tally.disputes[0].question.input.name, InputName::Random(3));
        }
    }

    #[test]
    fn the_end_of_our_own_time_is_no_fault() {
        let (notice, tally) = confirmed(&Err(Failure::TimedOut(TIME, LastLines::default())));
        assert!(matches!(notice, Some(Notice::Confirmed(2))));
        assert_eq!(tally.counts, [(Standing::Agreed, 1)].into());
    }
}
