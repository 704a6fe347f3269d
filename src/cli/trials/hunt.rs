//! A hunt: trying random inputs until the solvers disagree.

use std::time::Duration;

use crate::{
    exec::{Call, Executor, Reuse},
    model::{Day, Event, Input, InputName, Listener, Notice, Question, Tally, Trial, Work},
    puzzles,
};

/// The time for one call, unless `--timeout` sets another.
const USUAL_LIMIT: Duration = Duration::from_secs(30);

/// Tries up to `count` inputs, and adds their trials to `tally`. A solver that fails is not asked
/// again, so that an unfinished one does not end the hunt.
pub fn hunt(
    mut day: Day,
    count: u32,
    limit: Option<Duration>,
    tally: &mut Tally,
    executor: &mut dyn Executor,
    listener: &mut dyn Listener,
) {
    let puzzle = day.puzzle;
    let Some(descriptor) = puzzles::describe(&puzzle) else {
        return listener.notice(Notice::NoRandomInputs(puzzle));
    };
    let limit = limit.unwrap_or(USUAL_LIMIT);
    let solvers_at_first = day.solvers.len();
    listener.during(Work::Hunting(&puzzle), |listener| {
        for number in 1..=count {
            listener.count(number.into(), count.into());
            let input = Input::new(InputName::Random(number), descriptor.random_rows(number));
            let trials: Vec<Trial> = Question::for_each_part(&day, input)
                .iter()
                .map(|question| ask(question, limit, executor, listener))
                .collect();
            listener.hear(Event::Hunted(&trials));
            for trial in &trials {
                tally.add(trial);
                for failed in trial.attempts().filter(|attempt| attempt.outcome.is_err()) {
                    day.solvers.retain(|solver| solver != failed.solver);
                }
            }
            let has_lost_a_solver = day.solvers.len() < solvers_at_first;
            if trials.iter().any(Trial::has_wrong_answer)
                || tally.was_interrupted
                || (has_lost_a_solver && !has_two_to_compare(&day))
            {
                break;
            }
        }
    });
}

fn ask(
    question: &Question,
    limit: Duration,
    executor: &mut dyn Executor,
    listener: &mut dyn Listener,
) -> Trial {
    let mut trial = Trial::of(question);
    for solver in &question.solvers {
        let call = Call { reuse: Reuse::AnyInput, ..Call::once(question, solver, Some(limit)) };
        trial.add(executor.call(&call, listener));
    }
    trial
}

fn has_two_to_compare(day: &Day) -> bool {
    day.solvers.windows(2).any(|pair| pair[0].part == pair[1].part)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        exec::Scripted,
        model::{
            Failure, Outcome, Standing,
            samples::{answer, puzzle, solver},
        },
    };

    /// The solver `mine` is right until its third call.
    fn hunted(solvers: &[&str], third_outcome: &Outcome) -> (Tally, usize) {
        let solvers = solvers.iter().map(|name| solver(name, 1)).collect();
        let mut calls = 0;
        let mut executor = Scripted::new(|solver, _| {
            calls += usize::from(solver == "mine");
            if solver == "mine" && calls == 3 { third_outcome.clone() } else { answer("7") }
        });
        let mut tally = Tally::default();
        hunt(
            Day { puzzle: puzzle("cubes"), solvers },
            10,
            None,
            &mut tally,
            &mut executor,
            &mut (),
        );
        (tally, executor.calls_of("mine"))
    }

    #[test]
    fn a_hunt_stops_at_the_first_other_answer() {
        let (tally, _) = hunted(&["fast", "mine"], &answer("8"));
        assert_eq!(tally.counts, [(Standing::Wrong, 1), (Standing::Agreed, 2)].into());
        assert_eq!(tally.disputes[0].question.input.name, InputName::Random(3));
    }

    #[test]
    fn a_hunt_goes_on_without_a_failed_solver_while_two_are_left() {
        let failure = Err(Failure::ReturnedNone);
        let (tally, calls) = hunted(&["fast", "mine", "third"], &failure);
        assert_eq!(tally.counts, [(Standing::Failed, 1), (Standing::Agreed, 9)].into());
        assert_eq!(calls, 3);
        let (tally, _) = hunted(&["fast", "mine"], &failure);
        assert_eq!(tally.counts, [(Standing::Failed, 1), (Standing::Agreed, 2)].into());
    }
}
