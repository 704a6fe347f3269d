//! A hunt: trying random inputs until the solvers disagree.

use std::time::Duration;

use super::{finding::TimedScan, tally::Tally, words};
use crate::{
    exec::{Call, Executor, Reuse},
    model::{
        Automaton, Day, Event, Input, InputName, LineEnds, Listener, Notice, Question, Trial, Work,
    },
};

/// The time for one call, unless `--timeout` sets another.
pub const USUAL_LIMIT: Duration = Duration::from_secs(30);
/// The time above which a slow scan is reported. After a report, the next needs a scan that takes twice as
/// long.
const SLOW: Duration = Duration::from_secs(1);

pub struct Hunt {
    pub count: u32,
    pub limit: Option<Duration>,
    pub line_ends: LineEnds,
}

impl Hunt {
    /// Tries random inputs on a day's solvers, and adds the trials to `tally`. A solver that fails is not
    /// asked again, so that an unfinished one does not end the hunt.
    pub fn run(
        &self,
        day: Day,
        tally: &mut Tally,
        executor: &mut dyn Executor,
        listener: &mut dyn Listener,
    ) {
        let puzzle = day.puzzle;
        let Some(automaton) = puzzle.automaton() else {
            let name = puzzle.name();
            return listener.notice(Notice::Note(format!(
                "{name} is passed over, since it has no random inputs"
            )));
        };
        listener.during(Work::Hunting(&puzzle), |listener| {
            self.try_inputs(day, automaton, tally, executor, listener);
        });
    }

    fn try_inputs(
        &self,
        mut day: Day,
        automaton: Automaton,
        tally: &mut Tally,
        executor: &mut dyn Executor,
        listener: &mut dyn Listener,
    ) {
        let solvers_at_first = day.solvers.len();
        let mut slow = SLOW;
        for number in 1..=self.count {
            listener.count(number.into(), self.count.into());
            let rows = automaton.random_rows(number, self.count);
            let input = Input {
                line_ends: self.line_ends.clone(),
                ..Input::new(InputName::Random(number), rows)
            };
            let trials: Vec<Trial> = Question::for_each_part(&day, input)
                .iter()
                .map(|question| self.ask(question, executor, listener))
                .collect();
            listener.hear(Event::Hunted(&trials));
            for trial in &trials {
                if let Some(scan) = TimedScan::of(trial).filter(|scan| scan.time > slow) {
                    slow = 2 * scan.time;
                    listener.notice(Notice::Note(format!(
                        "it is right so far, but {}",
                        words::took(&scan)
                    )));
                }
                tally.add(trial, None);
                for failed in trial
                    .attempts()
                    .filter(|attempt| attempt.outcome.is_err() || attempt.is_in_doubt())
                {
                    day.solvers.retain(|solver| solver != failed.solver);
                }
            }
            let has_lost_a_solver = day.solvers.len() < solvers_at_first;
            if trials.iter().any(Trial::has_wrong_answer)
                || tally.was_interrupted
                || (has_lost_a_solver && !has_two_to_compare(&day))
            {
                return;
            }
            // A part that has lost its program needs no more answers from anybody.
            if has_lost_a_solver {
                let solvers = day.solvers.clone();
                day.solvers.retain(|solver| {
                    solvers.iter().filter(|other| other.part == solver.part).count() > 1
                });
            }
        }
    }

    fn ask(
        &self,
        question: &Question,
        executor: &mut dyn Executor,
        listener: &mut dyn Listener,
    ) -> Trial {
        let limit = Some(self.limit.unwrap_or(USUAL_LIMIT));
        Trial::by_asking(question, |solver| {
            let call = Call { reuse: Reuse::AnyInput, ..Call::once(question, solver, limit) };
            executor.call(&call, listener)
        })
    }
}

fn has_two_to_compare(day: &Day) -> bool {
    day.solvers.windows(2).any(|pair| pair[0].part == pair[1].part)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        exec::Scripted,
        finder::tally::Conclusion,
        model::{
            Failure, Outcome,
            fixtures::{answer, day, solver},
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
        let hunt = Hunt { count: 10, limit: None, line_ends: LineEnds::CLEAN };
        hunt.run(day("cubes", solvers), &mut tally, &mut executor, &mut ());
        (tally, executor.calls_of("mine"))
    }

    #[test]
    fn a_hunt_stops_at_the_first_other_answer() {
        let (tally, _) = hunted(&["fast", "mine"], &answer("8"));
        assert_eq!(tally.counts, [(Conclusion::Wrong, 1), (Conclusion::Agreed, 2)].into());
        assert_eq!(tally.disputes[0].question.input.name, InputName::Random(3));
    }

    #[test]
    fn a_hunt_goes_on_without_a_failed_solver_while_two_are_left() {
        let failure = Err(Failure::ReturnedNone);
        let (tally, calls) = hunted(&["fast", "mine", "third"], &failure);
        assert_eq!(tally.counts, [(Conclusion::Failed, 1), (Conclusion::Agreed, 9)].into());
        assert_eq!(calls, 3);
        let (tally, _) = hunted(&["fast", "mine"], &failure);
        assert_eq!(tally.counts, [(Conclusion::Failed, 1), (Conclusion::Agreed, 2)].into());
    }
}
