//! Two solvers that differ on an input: the smallest input that shows it, and the likely mistake.

use std::rc::Rc;

use super::retrial::{Allowance, Retrial};
use crate::{
    descriptors::{Mistake, Shrinker},
    puzzle::Question,
    runner::{Answer, Failure, Kind, Outcome, Solver},
};

pub(super) struct Dispute {
    pub question: Question,
    /// The first solver that answered, and one that answered otherwise or failed.
    pub solvers: [Rc<Solver>; 2],
    /// What they said on the whole input.
    pub said: Said,
}

pub(super) type Said = (Answer, Outcome);

#[derive(Default)]
pub(super) struct Explanation {
    /// It is empty if there is nothing to add to a failure's own message.
    pub story: Vec<String>,
    /// The smallest input that shows the dispute.
    pub rows: Option<String>,
    pub mistakes: Vec<Mistake>,
}

impl Dispute {
    pub fn among(question: &Question, outcomes: &[Outcome]) -> Vec<Self> {
        let all = || question.solvers.iter().zip(outcomes);
        let Some((first, Ok(expected))) = all().find(|(_, it)| it.is_ok()) else {
            return Vec::new();
        };
        let differs = |(_, it): &(_, &Outcome)| {
            it.as_ref().map_or_else(Failure::is_a_fault, |it| it.value() != expected.value())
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

    pub fn explain(&self, allowance: Allowance) -> Explanation {
        let Question { puzzle, part, input, .. } = &self.question;
        let opening = format!(
            "{} part {part}, on {}: {}",
            puzzle.name(),
            input.title(),
            self.both(&self.said)
        );
        let mut it = Explanation { story: vec![opening], ..Explanation::default() };
        if let (Some(known), Ok(answer)) = (puzzle.descriptor.mistakes, &self.said.1) {
            it.mistakes = known.matching(input, *part, &answer.text);
        }
        let is_typed = matches!(self.solvers[1].kind, Kind::Typed(_));
        match puzzle.descriptor.shrinker.filter(|_| !is_typed) {
            None if self.is_failure() => it.story.clear(),
            None => {}
            // Each step towards a smaller input that hangs would cost the whole limit.
            Some(_) if matches!(self.said.1, Err(Failure::TimedOut(..))) => {
                it.story.push("An input that is too slow is not shrunk.".into());
                it.rows = Some(input.rows().into());
            }
            Some(shrinker) => self.shrink(shrinker, Retrial::new(self, allowance), &mut it),
        }
        if let Some(rows) = &it.rows
            && let Some(literal) = self.solvers[1].program().and_then(|program| program.literal)
        {
            it.story
                .push(format!("Here it is as a list, to paste into a test:\n{}", literal(rows)));
        }
        match &self.said.1 {
            Ok(answer) if !it.mistakes.is_empty() => {
                it.story.push(Mistake::explain(&it.mistakes, &answer.text));
            }
            Ok(_) if is_typed && puzzle.descriptor.mistakes.is_some() => {
                it.story.push(
                    "No mistake that we know would give that. Try --with on your program.".into(),
                );
            }
            _ => {}
        }
        it
    }

    fn shrink(&self, shrinker: &Shrinker, mut retrial: Retrial, it: &mut Explanation) {
        let whole = self.question.input.rows();
        let (program, nothing) = (self.solvers[1].program(), shrinker.nothing(whole));
        // A program has had clean rows and a new process already.
        if program.is_none() && retrial.shows_bug(whole) == Some(false) {
            it.story.push(
                "They agree when they are asked afresh about the same grid as plain rows.".into(),
            );
            it.story.push(
                "So look at how the text is parsed, and at what is kept between calls.".into(),
            );
            return it.mistakes.clear();
        }
        let is_wrong_on_nothing = retrial.shows_bug(&nothing) == Some(true);
        if is_wrong_on_nothing && !self.solvers[1].has_answered.get() {
            // Such a solver is unfinished, and its error has said so.
            return it.story.clear();
        } else if let (Some((_, Ok(theirs))), Ok(at_first)) =
            (retrial.said_on(&nothing), &self.said.1)
            && let Some(program) = program.filter(|program| program.literal.is_none())
            && (is_wrong_on_nothing && theirs.text == at_first.text)
        {
            it.story.push(format!("The program {}", program.deafness()));
            return it.mistakes.clear();
        }

        let rows = Some(nothing).filter(|_| is_wrong_on_nothing);
        let rows = rows.or_else(|| retrial.shrink_by_imitation(shrinker, &it.mistakes));
        let rows =
            rows.unwrap_or_else(|| shrinker.shrink(whole, &mut |rows| retrial.shows_bug(rows)));
        it.story.extend(retrial.why_cut_short());
        if let Some(said) = retrial.said_on(&rows).filter(|_| rows != whole) {
            it.story.push(format!("They still differ on {}", shrinker.describe(&rows)));
            it.story.push(format!("On that grid, {}", self.both(said)));
            it.mistakes.retain(|&mistake| retrial.is_borne_out(mistake, &rows));
        }
        it.rows = Some(rows);
    }

    fn both(&self, (ours, theirs): &Said) -> String {
        let says = |answer: &Answer| match (answer.value(), &answer.line) {
            (drawing, _) if drawing.contains('\n') => format!("says\n{drawing}\n"),
            (text, Some(line)) => format!("says {text}, in the line `{line}`"),
            (text, None) => format!("says {text}"),
        };
        let [first, other] = self.solvers.each_ref().map(|solver| &solver.name);
        let is_ours = self.question.puzzle.descriptor.name.is_some()
            && self.solvers[0].is_default
            && matches!(self.solvers[0].kind, Kind::Rust { host: None, .. });
        match (&self.solvers[1].kind, theirs) {
            (Kind::Typed(yours), _) if is_ours => {
                format!("{} is right, and yours is {yours}.", ours.text)
            }
            (_, Ok(theirs)) => format!("{first} {}, but {other} {}.", says(ours), says(theirs)),
            (_, Err(failure)) => format!(
                "{first} {}, but {other} {}.",
                says(ours),
                failure.headline().trim_end_matches('.')
            ),
        }
    }
}
