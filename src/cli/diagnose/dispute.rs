//! What a dispute turns out to be, from the cheapest explanation to the dearest.

use std::sync::Arc;

use super::{
    probe::{Budget, Probe},
    shrink::shrink,
};
use crate::{
    exec::Executor,
    model::{
        Backend, Comparison, Diagnosis, Dispute, Failure, Finding, Input, LineEnds, Listener,
        Question, Shrunk, Work,
    },
    puzzles::{self, Mistake, Shape},
};

/// `has_answered` says whether the suspect has given an answer to any question.
pub fn diagnose(
    dispute: Dispute,
    has_answered: bool,
    budget: Budget,
    executor: &mut dyn Executor,
    listener: &mut dyn Listener,
) -> Finding {
    let Question { puzzle, part, input, .. } = &dispute.question;
    let descriptor = puzzles::describe(puzzle);
    let known = descriptor.and_then(|descriptor| descriptor.mistakes);
    let mut mistakes = match (known, &dispute.comparison.suspect) {
        (Some(known), Ok(answer)) => known.matching(input, *part, &answer.text),
        _ => Vec::new(),
    };
    let mut right_with = None;
    let diagnosis = match descriptor {
        None => Diagnosis::CannotProbe,
        Some(_) if dispute.suspect.is_typed() => Diagnosis::CannotProbe,
        Some(_) if matches!(dispute.comparison.suspect, Err(Failure::TimedOut(..))) => {
            Diagnosis::TooSlow
        }
        Some(descriptor) => listener.during(Work::Shrinking, |listener| {
            let mut probe = Probe::new(&dispute, budget, executor, listener);
            if dispute.suspect.backend == Backend::Program && mistakes.is_empty() {
                right_with = line_ends_that_help(&mut probe);
            }
            let diagnosis = examine(&mut probe, &descriptor.shape, has_answered, &mistakes);
            probe.prefetch(&[]);
            // A match can be chance, so it must hold on the shrunk input too.
            mistakes.retain(|&mistake| match &diagnosis {
                Diagnosis::Shrunk(shrunk) => {
                    shrunk.comparison.is_none() || is_borne_out(&probe, mistake, &shrunk.rows)
                }
                Diagnosis::HasOwnInput => true,
                _ => false,
            });
            diagnosis
        }),
    };
    Finding { dispute, diagnosis, right_with, mistakes: known.map(|_| puzzles::named(&mistakes)) }
}

fn examine(
    probe: &mut Probe,
    shape: &Shape,
    has_answered: bool,
    mistakes: &[Mistake],
) -> Diagnosis {
    let dispute = probe.dispute;
    let whole = dispute.question.input.rows();
    // A whole program has had a process of its own already.
    if dispute.suspect.backend != Backend::Program
        && let Ok(Some(afresh)) = probe.compare(whole)
        && afresh.agrees()
    {
        return Diagnosis::NotReproduced;
    }
    let empty = shape.empty_rows(whole);
    if let Ok(Some(Comparison { suspect: Ok(answer), .. })) = probe.compare(&empty)
        && answer.own_input.is_some()
    {
        return Diagnosis::HasOwnInput;
    }
    let rows = if probe.shows_bug(&empty) == Ok(true) {
        if !has_answered {
            return Diagnosis::Unfinished;
        }
        empty
    } else {
        let by_imitation =
            mistakes.iter().find_map(|&mistake| shrink_by_imitation(probe, shape, mistake));
        by_imitation.unwrap_or_else(|| {
            shrink(shape, whole, probe.parallelism(), &mut |next| {
                probe.prefetch(next);
                probe.shows_bug(&next[0])
            })
        })
    };
    let comparison = probe.comparison_on(&rows).filter(|_| rows != whole).cloned();
    Diagnosis::Shrunk(Box::new(Shrunk { rows, comparison, cutoff: probe.cutoff }))
}

/// Other line ends, with which a program is right on the same grid.
fn line_ends_that_help(probe: &mut Probe) -> Option<LineEnds> {
    let Dispute { question, comparison, .. } = probe.dispute;
    let input = &question.input;
    [LineEnds::CLEAN, LineEnds::NONE_AFTER_LAST_ROW].into_iter().find(|line_ends| {
        let other = Input { line_ends: line_ends.clone(), ..input.with_rows(input.rows()) };
        other.for_a_program() != input.for_a_program()
            && matches!(probe.ask_suspect(&Arc::new(other)), Ok(Ok(answer)) if answer.text == comparison.trusted.text)
    })
}

/// A mistake that matches can stand in for a slow solver, which then needs only one run.
fn shrink_by_imitation(probe: &mut Probe, shape: &Shape, mistake: Mistake) -> Option<String> {
    let question = &probe.dispute.question;
    let rows = shrink(shape, question.input.rows(), 1, &mut |next| {
        let rows = &next[0];
        let right = probe.ask_trusted(rows)?;
        let mistaken = would_give(question, mistake, rows);
        Ok(right.zip(mistaken).is_some_and(|(right, mistaken)| right.text != mistaken))
    });
    (probe.shows_bug(&rows).ok()? && is_borne_out(probe, mistake, &rows)).then_some(rows)
}

fn is_borne_out(probe: &Probe, mistake: Mistake, rows: &str) -> bool {
    let mistaken = would_give(&probe.dispute.question, mistake, rows);
    mistaken.is_some() && suspects_answer(probe, rows) == mistaken.as_deref()
}

fn suspects_answer<'a>(probe: &'a Probe, rows: &str) -> Option<&'a str> {
    Some(&probe.comparison_on(rows)?.suspect.as_ref().ok()?.text)
}

fn would_give(question: &Question, mistake: Mistake, rows: &str) -> Option<String> {
    let known = puzzles::describe(&question.puzzle)?.mistakes?;
    known.would_give(mistake, &question.input.with_rows(rows), question.part)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{
        exec::Scripted,
        model::{
            Cutoff, LastLines, Outcome, Trial,
            samples::{answer, question},
        },
    };

    const START: &str = "#..#\n.##.\n#.#.\n..##\n";

    /// The trusted solver always says 7, and the suspect said `at_first` on the whole input.
    fn diagnosis(
        at_first: Outcome,
        budget: Budget,
        suspect: impl Fn(&str) -> Outcome,
    ) -> Diagnosis {
        let has_answered = at_first.is_ok();
        let question = question("cubes", 1, START, &["fast", "mine"]);
        let trial = Trial { outcomes: vec![answer("7"), at_first], ..Trial::of(&question) };
        let mut executor =
            Scripted::new(
                |solver, rows| if solver == "fast" { answer("7") } else { suspect(rows) },
            );
        let dispute = Dispute::all_in(&trial).remove(0);
        diagnose(dispute, has_answered, budget, &mut executor, &mut ()).diagnosis
    }

    fn shrunk(diagnosis: Diagnosis) -> Shrunk {
        let Diagnosis::Shrunk(shrunk) = diagnosis else { panic!("it is {diagnosis:?}") };
        *shrunk
    }

    #[test]
    fn another_answer_is_shrunk_to_the_cells_that_cause_it() {
        let suspect = |rows: &str| answer(if rows.ends_with("##\n") { "8" } else { "7" });
        let shrunk = shrunk(diagnosis(answer("8"), Budget::default(), suspect));
        assert_eq!(shrunk.rows, "....\n....\n....\n..##\n");
        assert_eq!(shrunk.cutoff, None);
    }

    #[test]
    fn a_failure_is_shrunk_only_as_far_as_it_stays_the_same() {
        let suspect = |rows: &str| match rows.matches('#').count() {
            0 => answer("7"),
            1 => Err(Failure::ReturnedNone),
            _ => Err(Failure::OverflowedStack),
        };
        let shrunk = shrunk(diagnosis(Err(Failure::OverflowedStack), Budget::default(), suspect));
        assert_eq!(shrunk.rows.matches('#').count(), 2);
    }

    #[test]
    fn a_dispute_that_does_not_recur_is_not_shrunk() {
        let found = diagnosis(answer("8"), Budget::default(), |_| answer("7"));
        assert!(matches!(found, Diagnosis::NotReproduced));
    }

    #[test]
    fn a_solver_that_always_fails_is_unfinished() {
        let failure = Err(Failure::ReturnedNone);
        let found = diagnosis(failure.clone(), Budget::default(), |_| failure.clone());
        assert!(matches!(found, Diagnosis::Unfinished));
    }

    #[test]
    fn a_solver_that_timed_out_is_not_asked_again() {
        let timeout = Err(Failure::TimedOut(Duration::ZERO, LastLines::default()));
        let found = diagnosis(timeout, Budget::default(), |_| panic!("it was asked"));
        assert!(matches!(found, Diagnosis::TooSlow));
    }

    #[test]
    fn a_cutoff_keeps_the_whole_input_and_says_why() {
        let no_time = Budget { total: Some(Duration::ZERO), per_call: None };
        let out_of_time = shrunk(diagnosis(answer("8"), no_time, |_| answer("8")));
        assert_eq!(out_of_time.rows, START);
        assert_eq!(out_of_time.cutoff, Some(Cutoff::OutOfTime { runs: 0 }));

        let suspect =
            |rows: &str| if rows == START { answer("8") } else { Err(Failure::Interrupted) };
        let interrupted = shrunk(diagnosis(answer("8"), Budget::default(), suspect));
        assert_eq!(interrupted.cutoff, Some(Cutoff::Interrupted { runs: 1 }));
    }
}
