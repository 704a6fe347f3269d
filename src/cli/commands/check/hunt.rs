//! `--random`: the hunt for an input on which solvers disagree.

use std::ptr;

use advent_automata::{Options, harness::Extras, runner::Input};
use anyhow::Result;
use fastrand::Rng;
use itertools::Itertools;

use crate::{
    results::{Outcome, Results},
    select::{Plan, Question},
};

/// Asks the solvers about up to `count` random inputs, and stops at the first on which they
/// disagree. A solver that fails is not asked again, so that an unfinished one does not end the hunt.
pub(super) fn hunt(
    results: &Results,
    plan: &Plan,
    extras: &Extras,
    count: u32,
    options: &Options,
) -> Result<Vec<(Question, Vec<Outcome>)>> {
    let (mut asked, mut failed) = (Vec::new(), Vec::new());
    for number in 1..=count {
        options.report(number.into(), count.into());
        let grid = (extras.random)(&mut Rng::with_seed(number.into()));
        let text = grid.drawn_with(extras.live).to_string();
        let input = Input::new(plan.puzzle, format!("random {number}"), text.as_bytes(), options)?;
        let mut all_agree = true;
        for mut question in plan.on(input) {
            question.solvers.retain(|&solver| !failed.contains(&ptr::from_ref(solver)));
            let outcomes = results.ask_all(&question);
            let failures = outcomes.iter().filter(|(_, outcome)| outcome.is_err());
            failed.extend(failures.map(|&(solver, _)| ptr::from_ref(solver)));
            let timed = outcomes.iter().filter_map(|(_, outcome)| outcome.as_ref().ok());
            all_agree &= timed.map(|timed| &timed.answer).all_equal();
            asked.extend((!outcomes.is_empty()).then_some((question, outcomes)));
        }
        if !all_agree {
            break;
        }
    }
    Ok(asked)
}
