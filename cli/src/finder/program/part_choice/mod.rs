//! Decides which of the numbers that `output` has chosen answers one part, and whether another run is needed.
//!
//! `output` chooses without knowing the right answers. This module knows them, but never uses them to pick a
//! number that `output` has not chosen. It uses them for three things only:
//!
//! - To tell which part a program answers, if it prints only one answer.
//! - To give no verdict if the choice is in doubt, as when a number that was passed over is the right one.
//! - To skip further runs if the chosen numbers are already right.

use super::output::{
    Chosen, Evidence, Number, Place, Unreadable, choose, is_superseded, may_have_a_short_trace,
    results_in,
};

/// What one run of a program is known to answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    /// The program is told the part, or the puzzle has only one.
    OnePart,
    /// The program may answer one part or both, and the user has named the part.
    PartIsNamed,
    /// Nothing says which parts the program answers, but the name of its file may suggest one.
    Unknown(Option<u8>),
    /// The program prints one number, which has been wrong for both parts. That counts as its answer to each.
    EitherPart,
}

/// Where one part's answer stands.
#[derive(Clone, Debug, PartialEq)]
pub struct AnswerPlace {
    pub place: Place,
    /// Whether the number there is the same for another input.
    pub is_constant: bool,
    /// Whether it is the only answer in the output.
    pub is_lone: bool,
}

/// The run that would tell more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NextRun {
    OtherInput,
    SameInput,
}

#[derive(Clone, Copy)]
pub struct PartChoice<'a> {
    pub evidence: Evidence<'a>,
    pub part: u8,
    pub scope: Scope,
    /// The right answer to each part for this run's input, as far as we know them.
    pub right: &'a [Option<String>; 2],
}

impl<'a> PartChoice<'a> {
    pub fn location(self) -> Result<AnswerPlace, Unreadable> {
        let choice = choose(self.evidence)?;
        let number = self.number_in(choice).map_err(|why| match self.further_result(choice) {
            Some(further) => Unreadable::Unsettled(further.quote.clone()),
            None => why,
        })?;
        let is_constant = self.is_constant(number);
        match self.doubtful_number(choice, number) {
            Some(doubtful) if !is_constant => Err(Unreadable::Unsettled(doubtful.quote.clone())),
            _ => Ok(AnswerPlace {
                place: number.place.clone(),
                is_constant,
                is_lone: matches!(choice, Chosen::Lone(_)),
            }),
        }
    }

    /// Returns the further run that would help to find the answer, if any. Further runs only rule out numbers
    /// that do not follow the input. So none is needed for a choice of right answers, and none helps with a
    /// single number whose part is not known.
    pub fn next_run(self) -> Option<NextRun> {
        let Evidence { this_run, other, again, .. } = self.evidence;
        let choice = choose(self.evidence);
        let number = choice.clone().and_then(|choice| self.number_in(choice));
        let is_enough = match (&choice, &number) {
            _ if other.is_none() && may_have_a_short_trace(this_run) => false,
            (Ok(Chosen::Parts([Some(one), Some(two)])), Ok(number))
                if !self.is_constant(number) =>
            {
                let is_by_position = number.label.is_none() && self.scope != Scope::OnePart;
                self.is_right(number, self.part)
                    && (!is_by_position || (self.is_right(one, 1) && self.is_right(two, 2)))
            }
            (_, Ok(number)) => self.is_right(number, self.part) || self.is_constant(number),
            (Ok(choice), Err(_)) if self.further_result(*choice).is_some() => false,
            (Ok(Chosen::Lone(lone)), Err(_)) => {
                this_run.len() == 1 || other.is_some() || self.is_right(lone, 3 - self.part)
            }
            (_, Err(_)) => this_run.is_empty(),
        };
        let has_no_rival = |number: &Number| {
            number.label.is_some()
                && this_run.iter().filter(|rival| rival.label == number.label).count() == 1
        };
        match (other, again) {
            _ if is_enough => None,
            (None, _) => Some(NextRun::OtherInput),
            (_, None) if !number.is_ok_and(has_no_rival) => Some(NextRun::SameInput),
            _ => None,
        }
    }

    fn number_in(self, choice: Chosen<'a>) -> Result<&'a Number, Unreadable> {
        match (choice, self.scope) {
            (Chosen::Parts([Some(first), Some(last)]), Scope::OnePart) if last.label.is_none() => {
                let is_sure = self.evidence.other.is_some() && !self.is_constant(last);
                let shares_its_line = is_sure && first.line == last.line;
                if shares_its_line {
                    Err(Unreadable::Unsettled(last.quote.clone()))
                } else {
                    Ok(last)
                }
            }
            (Chosen::Parts(parts), _) => {
                parts[usize::from(self.part) - 1].ok_or(Unreadable::OnlyOtherPart)
            }
            (Chosen::Lone(lone), Scope::Unknown(named)) if !self.is_constant(lone) => {
                match self.part_of(lone, lone.label.or(named)) {
                    Some(part) if part == self.part => Ok(lone),
                    Some(_) => Err(Unreadable::OnlyOtherPart),
                    None if self.is_wrong_for_both_parts() => Ok(lone),
                    None => Err(Unreadable::OnlyOneNumber),
                }
            }
            (Chosen::Lone(lone), Scope::PartIsNamed)
                if lone.label == Some(3 - self.part) && !self.is_right(lone, self.part) =>
            {
                Err(Unreadable::OnlyOtherPart)
            }
            (Chosen::Lone(lone), _) => Ok(lone),
        }
    }

    /// Returns a result that may answer this part, in an output whose only label is that of part 1. People
    /// print part 2 after it with no label, or paste the label. Such a part must not be excused.
    fn further_result(self, choice: Chosen<'a>) -> Option<&'a Number> {
        let Chosen::Lone(lone @ Number { label: Some(1), .. }) = choice else { return None };
        let live_cells = self.evidence.live_cells.map(|count| count.to_string());
        let is_further = |other: &&Number| {
            let is_in_its_place = match self.part {
                1 => other.line < lone.line && other.label == lone.label,
                _ => other.line > lone.line,
            };
            let is_known = other.written == lone.written || Some(other.value()) == live_cells;
            is_in_its_place && !is_known
        };
        results_in(self.evidence).into_iter().rfind(is_further)
    }

    /// Whether we know both right answers, and neither is printed except on the way to a later number.
    fn is_wrong_for_both_parts(self) -> bool {
        let all = self.evidence.this_run;
        let is_right = |number: &Number| self.is_right(number, 1) || self.is_right(number, 2);
        self.right.iter().all(Option::is_some)
            && all.iter().all(|number| !is_right(number) || is_superseded(number, all))
    }

    /// Returns the part that a lone number answers. A claim to be part 2 is believed even if a bug gives
    /// part 1's answer. A claim to be part 1 is not, since people keep the file's name for part 2.
    fn part_of(self, lone: &Number, claimed: Option<u8>) -> Option<u8> {
        let right_for = [1, 2].into_iter().find(|&part| self.is_right(lone, part));
        claimed.filter(|&part| part == 2).or(right_for).or(claimed)
    }

    /// Returns another number that may be the real answer, if the chosen `number` is wrong and has no label.
    fn doubtful_number(self, choice: Chosen<'a>, number: &'a Number) -> Option<&'a Number> {
        if self.is_right(number, self.part) || number.label.is_some() {
            return None;
        }
        let all = self.evidence.this_run;
        let is_the_other_parts = self.is_right(number, 3 - self.part);
        let passed_over = |part: u8| {
            all.iter().rfind(|other| {
                self.is_right(other, part)
                    && !self.is_constant(other)
                    && (is_the_other_parts || !is_superseded(other, all))
            })
        };
        match choice {
            Chosen::Parts([Some(first), Some(last)]) if self.scope != Scope::OnePart => {
                let other = if self.part == 1 { last } else { first };
                let is_other_right = self.is_right(other, 3 - self.part);
                // Two answers are mostly printed in the same words. If these are not, the program may answer
                // only one part, and the first number may be an intermediate result.
                let is_worded_apart =
                    first.line != last.line && first.place.wording != last.place.wording;
                let may_answer_one_part = match self.scope {
                    Scope::Unknown(named) if self.part == 1 => named.is_some() || is_other_right,
                    Scope::Unknown(named) => named == Some(1) && !is_other_right,
                    _ => self.part == 1 && !is_other_right,
                };
                let may_be_interim =
                    is_worded_apart && may_answer_one_part && self.right[0].is_some();
                let others_answer = passed_over(3 - self.part).filter(|_| !is_other_right);
                passed_over(self.part).or(others_answer).or(may_be_interim.then_some(first))
            }
            _ => passed_over(self.part),
        }
    }

    pub fn is_right(self, number: &Number, part: u8) -> bool {
        self.right[usize::from(part) - 1].as_ref().is_some_and(|right| number.is(right))
    }

    fn is_constant(self, number: &Number) -> bool {
        let is_the_same =
            |other: &Number| other.place == number.place && other.written == number.written;
        self.evidence.other.is_some_and(|other| other.iter().any(is_the_same))
    }
}

#[cfg(test)]
mod tests;
