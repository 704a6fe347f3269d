//! Diagnoses a dispute, trying the explanations that take the least work first.

use std::sync::Arc;

use super::{
    retester::{Budget, Retester},
    search::{SearchResult, search},
    shrink::shrink,
};
use crate::{
    exec::Executor,
    finder::{
        finding::{Cutoff, Diagnosis, Dispute, Finding, Naming, Shrunk},
        inputs::{grids::grid_of, scans},
        mistakes::{Catalogue, Mistake, catalogue, mistakes_giving},
        tally::Tally,
    },
    model::{Automaton, Backend, Failure, Input, LineEnds, Listener, Question, Work},
};

/// Finds out what it can about a dispute. `earlier` is what was found of the same suspect in the other part.
pub fn diagnose(
    dispute: &Dispute,
    tally: &Tally,
    earlier: Option<&Finding>,
    budget: Budget,
    executor: &mut dyn Executor,
    listener: &mut dyn Listener,
) -> Finding {
    let Question { puzzle, part, input, .. } = &dispute.question;
    let mut catalogue = catalogue(puzzle, *part, input);
    // A number that may be meant for either part is examined for each, so neither is the wrong part.
    if let Some(catalogue) = catalogue.as_mut().filter(|_| dispute.is_for_either_part()) {
        catalogue.mistakes.retain(|mistake| !mistake.is_about_the_part());
    }
    let mut finding = Finding {
        dispute: dispute.clone(),
        diagnosis: Diagnosis::CannotRetest,
        right_with: None,
        naming: match &catalogue {
            None => Naming::NoList,
            Some(catalogue) if catalogue.mistakes.is_empty() => Naming::TooLarge,
            Some(_) => Naming::NothingFits,
        },
    };
    let mut retester = Retester::new(dispute, budget, executor, listener);
    let Some(automaton) = puzzle.automaton() else { return finding };
    match early_diagnosis(&mut retester, tally) {
        Some(Diagnosis::CannotRetest) => {
            finding.naming = common_mistakes(dispute).unwrap_or(finding.naming);
        }
        Some(diagnosis) => finding.diagnosis = diagnosis,
        None => {
            let catalogue = catalogue.filter(|catalogue| !catalogue.mistakes.is_empty());
            let has_answered = tally.has_answered(&dispute.suspect);
            let earlier_rows = earlier
                .filter(|earlier| matches!(earlier.diagnosis, Diagnosis::Shrunk(_)))
                .and_then(Finding::smallest_input);
            examine(
                &mut finding,
                &mut retester,
                automaton,
                catalogue.as_ref(),
                has_answered,
                earlier_rows,
            );
        }
    }
    finding
}

/// Returns a diagnosis at once, if asking the suspect about other grids is not possible or would show nothing.
fn early_diagnosis(retester: &mut Retester, tally: &Tally) -> Option<Diagnosis> {
    let Dispute { question, suspect, comparison, .. } = retester.dispute;
    match (&suspect.backend, &comparison.suspect) {
        (Backend::Typed(_), _) => Some(Diagnosis::CannotRetest),
        (_, Err(Failure::TimedOut(..))) => Some(Diagnosis::TooSlow(tally.timed_scans.clone())),
        // A whole program has had a process of its own already.
        (Backend::Program, _) => None,
        _ => {
            let afresh = retester
                .during(Work::Searching, |retester| retester.compare(question.input.rows()));
            afresh.ok()??.agrees().then_some(Diagnosis::NotReproduced)
        }
    }
}

fn common_mistakes(dispute: &Dispute) -> Option<Naming> {
    let Question { puzzle, part, input, .. } = &dispute.question;
    let answer = dispute.comparison.suspect.as_ref().ok()?;
    let mistakes = mistakes_giving(&answer.text, puzzle, *part, input)?;
    (!mistakes.is_empty()).then_some(Naming::WouldGive(mistakes))
}

/// Looks for the mistake, and then for a small input that shows it.
fn examine(
    finding: &mut Finding,
    retester: &mut Retester,
    automaton: Automaton,
    catalogue: Option<&Catalogue>,
    has_answered: bool,
    earlier_rows: Option<&str>,
) {
    let dispute = retester.dispute;
    let Question { part, input, .. } = &dispute.question;
    let mut proven = None;
    retester.during(Work::Searching, |retester| {
        if let (Some(catalogue), Ok(answer)) = (catalogue, &dispute.comparison.suspect) {
            SearchResult { naming: finding.naming, mistake: proven } =
                search(retester, automaton, catalogue, &answer.text);
        }
        if retester.cutoff == Some(Cutoff::NoUsableCopy) {
            finding.naming = common_mistakes(dispute).unwrap_or(Naming::NothingFits);
        }
        if proven.is_none() && dispute.suspect.backend == Backend::Program {
            finding.right_with = line_ends_that_help(retester);
        }
    });

    // Every input shows a difference from the part that the program is not for, so shrinking would mislead.
    if dispute.is_for_either_part() && proven.is_none() && finding.right_with.is_none() {
        finding.diagnosis = Diagnosis::PartIsUnknown;
        return;
    }

    retester.start_budget();
    let mut imitated: Option<String> = None;
    let rows = retester.during(Work::Shrinking, |retester| {
        if let Some(rows) = earlier_rows.filter(|rows| retester.shows_bug(rows) == Ok(true)) {
            return Some(rows.into());
        }
        imitated = proven.map(|mistake| shrink_by_imitation(retester, automaton, mistake));
        let confirmed = imitated.clone().filter(|rows| retester.shows_bug(rows) == Ok(true));
        confirmed.or_else(|| shrink_by_asking(retester, automaton, has_answered))
    });
    let Some(rows) = rows else {
        finding.diagnosis = Diagnosis::AlwaysFails;
        return;
    };
    let comparison = retester.comparison_on(&rows).filter(|_| rows != input.rows()).cloned();
    // Each small input that the suspect has answered is one more test of the mistake.
    let small_inputs = || imitated.iter().chain([&rows]);
    if proven.is_some_and(|mistake| small_inputs().any(|rows| refutes(retester, mistake, rows))) {
        finding.naming = Naming::NothingFits;
    }
    let is_unexplained = matches!(finding.naming, Naming::NothingFits | Naming::TooLarge)
        && finding.right_with.is_none()
        && !dispute.is_about_a_failure();
    let next_step =
        if is_unexplained { automaton.next_step(&grid_of(&rows), *part) } else { Vec::new() };
    let is_a_miscount = automaton == Automaton::Nebula && !dispute.is_about_a_failure();
    let previous_states =
        if is_a_miscount { scans::traceable_states(&grid_of(&rows)) } else { Vec::new() };
    let shrunk = Shrunk { rows, comparison, cutoff: retester.cutoff, next_step, previous_states };
    finding.diagnosis = Diagnosis::Shrunk(Box::new(shrunk));
}

/// Whether the suspect has given an answer for `rows` that `mistake` would not give.
fn refutes(retester: &Retester, mistake: &Mistake, rows: &str) -> bool {
    let answer = retester.comparison_on(rows).and_then(|found| found.suspect.as_ref().ok());
    answer.is_some_and(|answer| answer.text != mistake.answer(&grid_of(rows)).to_string())
}

/// Shrinks the input by running the suspect on each candidate. Returns `None` for a suspect that has
/// never answered, and fails on an empty grid too.
fn shrink_by_asking(
    retester: &mut Retester,
    automaton: Automaton,
    has_answered: bool,
) -> Option<String> {
    let whole = retester.dispute.question.input.rows();
    let empty = automaton.empty_rows(whole);
    // An empty scan has more previous states than any other, so it is no simple case of a miscount.
    let should_try_empty = automaton != Automaton::Nebula || retester.dispute.is_about_a_failure();
    if should_try_empty && retester.shows_bug(&empty) == Ok(true) {
        // A hunt for scans starts with the smallest, so a larger one may not have been tried.
        let has_other_sizes = automaton == Automaton::Nebula;
        let can_answer = has_answered
            || (has_other_sizes && retester.shows_bug(&automaton.random_rows(2, 3)) == Ok(false));
        return can_answer.then_some(empty);
    }
    Some(shrink(automaton, whole, &mut |rows| retester.shows_bug(rows)))
}

/// Shrinks the input with a proven mistake standing in for the suspect, which is not run at all.
fn shrink_by_imitation(retester: &mut Retester, automaton: Automaton, mistake: &Mistake) -> String {
    let whole = retester.dispute.question.input.rows();
    let mut differs = |rows: &str| {
        let right = retester.ask_trusted(rows)?;
        Ok(right.is_some_and(|right| right.text != mistake.answer(&grid_of(rows)).to_string()))
    };
    shrink(automaton, whole, &mut differs)
}

/// Returns other line ends with which the program is right on the same grid, if there are any.
fn line_ends_that_help(retester: &mut Retester) -> Option<LineEnds> {
    let Dispute { question, comparison, .. } = retester.dispute;
    let input = &question.input;
    [LineEnds::CLEAN, LineEnds::NONE_AFTER_LAST_ROW].into_iter().find(|line_ends| {
        let other = Input { line_ends: line_ends.clone(), ..input.with_rows(input.rows()) };
        other.for_a_program() != input.for_a_program()
            && matches!(retester.ask_suspect(&Arc::new(other)), Ok(Ok(answer)) if answer.text == comparison.trusted.text)
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{
        exec::Scripted,
        model::{
            LastLines, Outcome, Trial,
            fixtures::{answer, question},
        },
    };

    const START: &str = "#..#\n.##.\n#.#.\n..##\n";

    /// The trusted solver always says 7, and the suspect said `at_first` on the whole input.
    fn diagnosis(
        at_first: Outcome,
        budget: Budget,
        suspect: impl Fn(&str) -> Outcome,
    ) -> Diagnosis {
        let question = question("cubes", 1, START, &["fast", "mine"]);
        let trial = Trial { outcomes: vec![answer("7"), at_first], ..Trial::of(&question) };
        let mut executor =
            Scripted::new(
                |solver, rows| if solver == "fast" { answer("7") } else { suspect(rows) },
            );
        let dispute = Dispute::all_in(&trial).remove(0);
        diagnose(&dispute, &Tally::of(&[trial]), None, budget, &mut executor, &mut ()).diagnosis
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
    fn a_solver_that_always_fails_is_not_shrunk() {
        let failure = Err(Failure::ReturnedNone);
        let found = diagnosis(failure.clone(), Budget::default(), |_| failure.clone());
        assert!(matches!(found, Diagnosis::AlwaysFails));
    }

    #[test]
    fn a_solver_that_timed_out_is_not_asked_again() {
        let timeout = Err(Failure::TimedOut(Duration::ZERO, LastLines::default()));
        let found = diagnosis(timeout, Budget::default(), |_| panic!("it was asked"));
        assert!(matches!(found, Diagnosis::TooSlow(_)));
    }

    #[test]
    fn a_cutoff_keeps_the_whole_input_and_says_why() {
        let no_time = Budget { for_shrinking: Some(Duration::ZERO), per_call: None };
        let out_of_time = shrunk(diagnosis(answer("8"), no_time, |_| answer("8")));
        assert_eq!(out_of_time.rows, START);
        assert_eq!(out_of_time.cutoff, Some(Cutoff::OutOfTime { runs: 0 }));

        let suspect =
            |rows: &str| if rows == START { answer("8") } else { Err(Failure::Interrupted) };
        let interrupted = shrunk(diagnosis(answer("8"), Budget::default(), suspect));
        assert_eq!(interrupted.cutoff, Some(Cutoff::Interrupted { runs: 0 }));
    }
}
