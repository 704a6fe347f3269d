//! Two solvers that differ on an input, and the smallest input that shows it.

use std::{rc::Rc, time::Duration};

use super::retrial::Retrial;
use crate::{
    puzzle::Question,
    runner::{Answer, Failure, Machine, Outcome, Solver},
};

pub(super) struct Dispute {
    pub question: Question,
    /// The first solver that answered, and one that answered otherwise or failed.
    pub solvers: [Rc<Solver>; 2],
    /// What they said on the whole input.
    pub said: Said,
}

pub(super) type Said = (Answer, Outcome);

pub(super) struct Explanation {
    pub story: String,
    /// The smallest input that shows the dispute.
    pub rows: Option<String>,
}

impl Dispute {
    pub fn among(question: &Question, outcomes: &[Outcome]) -> Vec<Self> {
        let all = || question.solvers.iter().zip(outcomes);
        let Some((first, Ok(expected))) = all().find(|(_, it)| it.is_ok()) else {
            return Vec::new();
        };
        let differs = |(_, it): &(_, &Outcome)| {
            it.as_ref().map_or_else(Failure::is_a_fault, |it| it.text != expected.text)
        };
        let dispute = |(other, outcome): (&Rc<Solver>, &Outcome)| Self {
            question: question.clone(),
            solvers: [first, other].map(Rc::clone),
            said: (expected.clone(), outcome.clone()),
        };
        all().filter(differs).map(dispute).collect()
    }

    pub fn is_failure(&self) -> bool {
        self.said.1.is_err()
    }

    /// Returns `None` if there is nothing to add to a failure's own message.
    pub fn explain(
        &self,
        machine: Machine,
        timeout: Option<Duration>,
        time: Option<Duration>,
    ) -> Option<Explanation> {
        let Question { puzzle, part, input, .. } = &self.question;
        let mut story = format!(
            "{} part {part}, on {}: {}",
            puzzle.name(),
            input.title(),
            self.both(&self.said)
        );
        let Some(shrinker) = puzzle.descriptor.shrinker else {
            return (!self.is_failure()).then_some(Explanation { story, rows: None });
        };
        // Each step towards a smaller input that hangs would cost the whole limit.
        if let Err(Failure::TimedOut(_)) = self.said.1 {
            story += "\nAn input that is too slow is not shrunk, but -o FILE saves it.";
            return Some(Explanation { story, rows: Some(input.rows().into()) });
        }

        let mut retrial = Retrial::new(self, machine, timeout, time);
        if retrial.shows_bug(input.rows()) == Some(false) {
            story += "\nThey agree when they are asked afresh about the same grid as plain rows.\n\
                      So look at how the text is parsed, and at what is kept between calls.";
            return Some(Explanation { story, rows: None });
        }
        let nothing = shrinker.nothing(input.rows());
        let rows = match retrial.shows_bug(&nothing) {
            // A solver that fails even on an empty grid is unfinished, and its error has said so.
            Some(true) if self.is_failure() => return None,
            Some(true) => nothing,
            _ => shrinker.shrink(input.rows(), &mut |rows| retrial.shows_bug(rows)),
        };
        let mut lines = vec![story];
        if let Some(said) = retrial.said_on(&rows).filter(|_| rows != input.rows()) {
            lines.push(format!("They still differ on {}", shrinker.describe(&rows)));
            lines.push(format!("On that grid, {}", self.both(said)));
        }
        lines.extend(retrial.why_cut_short());
        Some(Explanation { story: lines.join("\n"), rows: Some(rows) })
    }

    fn both(&self, (ours, theirs): &Said) -> String {
        let says = |answer: &Answer| match &answer.text {
            drawing if drawing.contains('\n') => format!("says\n{drawing}\n"),
            text => format!("says {text}"),
        };
        let theirs = theirs.as_ref().map_or_else(Failure::headline, says);
        let [first, other] = self.solvers.each_ref().map(|solver| &solver.name);
        format!("{first} {}, but {other} {}.", says(ours), theirs.trim_end_matches('.'))
    }
}
