//! Timing the solvers of each question side by side.

use std::time::{Duration, Instant};

use itertools::izip;

use crate::{
    exec::{Call, Executor, Timing},
    model::{Answer, Attempt, Event, Failure, Listener, Measured, Question, Trial, Work},
    project::History,
    system::interrupt,
};

/// The time for a whole benchmark. All solvers share it, unless single runs take longer.
const TOTAL: Duration = Duration::from_secs(3);
/// The most time that one solver gets. More would not make its median any steadier.
const MOST_FOR_ONE: Duration = Duration::from_millis(500);
/// The number of turns into which each solver's time is split. Solvers take turns, so that a slow spell of
/// the machine falls on all of them alike.
const ROUNDS: u32 = 10;

pub fn time_all(
    questions: &[Question],
    limit: Option<Duration>,
    history: &mut History,
    executor: &mut dyn Executor,
    listener: &mut dyn Listener,
) -> Vec<Trial> {
    let solvers: usize = questions.iter().map(|question| question.solvers.len()).sum();
    let time_each = MOST_FOR_ONE.min(TOTAL / solvers.max(1).try_into().unwrap_or(u32::MAX));
    listener.during(Work::Timing, |listener| {
        let mut trials: Vec<Trial> = Vec::new();
        for question in questions {
            listener.count(trials.len() as u64, questions.len() as u64);
            let mut trial = time(question, time_each, limit, executor, listener);
            compare_and_remember(&mut trial, history);
            for attempt in trial.attempts() {
                listener.hear(Event::Attempted(attempt));
            }
            trials.push(trial);
            if trials.iter().any(Trial::was_interrupted) {
                break;
            }
        }
        trials
    })
}

/// Gives each answer the times of the last benchmark, and keeps its own for the next. A wrong answer's
/// are not kept, so that the next right one is compared with the last right one.
fn compare_and_remember(trial: &mut Trial, history: &mut History) {
    let is_earned: Vec<bool> = trial.attempts().map(Attempt::has_earned_its_time).collect();
    for (outcome, key, is_earned) in
        izip!(&mut trial.outcomes, history.keys(&trial.question), is_earned)
    {
        let Ok(Answer { text, times, .. }) = outcome else { continue };
        times.previous = history.previous(&key);
        if is_earned && !interrupt::is_pending() {
            let measured =
                Measured { answer: text.clone(), parse: times.parse(), solve: times.solve() };
            history.remember(key, measured);
        }
    }
}

/// Times the solvers of one question. Each is called once for its answer, and then for timings until it has
/// had `time_each`.
fn time(
    question: &Question,
    time_each: Duration,
    limit: Option<Duration>,
    executor: &mut dyn Executor,
    listener: &mut dyn Listener,
) -> Trial {
    let mut trial = Trial::by_asking(question, |solver| {
        executor.call(&Call::once(question, solver, limit), listener)
    });
    let first_call =
        |attempt: Attempt| attempt.answer().map_or(time_each, |answer| answer.times.first);
    let mut spent: Vec<Duration> = trial.attempts().map(first_call).collect();
    let timing = Timing::For(time_each / ROUNDS);
    for round in 0..ROUNDS {
        for (position, solver) in question.solvers.iter().enumerate() {
            let outcome = &mut trial.outcomes[position];
            let Ok(answer) = outcome else { continue };
            if spent[position] >= time_each {
                continue;
            }
            let start = Instant::now();
            match executor.call(&Call { timing, ..Call::once(question, solver, limit) }, listener) {
                Ok(more) => {
                    if round == 0 {
                        answer.times.forget_cold_call();
                    }
                    answer.times.add(more.times.clone());
                    answer.compare_with(more);
                }
                // The times so far still hold.
                Err(Failure::Interrupted) => {}
                Err(failure) => *outcome = Err(failure),
            }
            spent[position] += start.elapsed();
        }
    }
    trial
}
