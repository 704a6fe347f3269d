//! Where a program's answer stands, as several runs show it.
//!
//! A number is no answer if it is the same for another input, as the steps are, or if it differs
//! between two runs on one input, as a time does. Nor is it one if a later line of the same series
//! supersedes it, as with the count after each step. The usual rules pick among the rest.

use std::collections::HashMap;

use itertools::Itertools;

use super::{
    numbers::{Number, Place},
    rules::{Scope, of_one_stream, usual_pick},
};
use crate::model::Unreadable;

/// Fewer lines of one kind may well be the two answers, with a number before them.
const SHORTEST_SERIES: usize = 4;

/// The numbers of one run, and the right answer to each part for its input.
#[derive(Clone, Copy)]
pub struct Observed<'a> {
    pub numbers: &'a [Number],
    pub right: &'a [Option<String>; 2],
}

pub struct Evidence<'a> {
    pub first: Observed<'a>,
    /// A run on another input.
    pub other: Observed<'a>,
    /// A second run on the first input.
    pub again: Option<&'a [Number]>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Location {
    /// The number at this place follows the input.
    Follows(Place),
    /// It is the same for every input.
    Fixed(Place),
}

type ByPlace<'a> = HashMap<&'a Place, &'a Number>;

impl Observed<'_> {
    pub fn is_right(self, number: &Number, part: u8) -> bool {
        self.right[usize::from(part) - 1].as_ref().is_some_and(|right| number.is(right))
    }
}

impl Evidence<'_> {
    pub fn locate(&self, part: u8, scope: Scope) -> Result<Location, Unreadable> {
        let in_other = by_place(self.other.numbers);
        let in_again = by_place(self.again.unwrap_or(self.first.numbers));
        let all: Vec<&Number> = self.first.numbers.iter().collect();
        let (steady, unsteady): (Vec<&Number>, Vec<&Number>) =
            all.iter().partition(|number| is_same(number, &in_again));
        let (fixed, following): (Vec<&Number>, Vec<&Number>) =
            steady.into_iter().partition(|number| is_same(number, &in_other));

        if following.is_empty() {
            if fixed.is_empty() && !unsteady.is_empty() {
                return Err(Unreadable::Unsteady);
            }
            // It may be right for the one input that it has.
            let right = fixed.iter().copied().rfind(|number| self.first.is_right(number, part));
            // Which part a lone number answers matters less than that it never changes.
            let scope = if scope == Scope::Unknown { Scope::PartIsNamed } else { scope };
            let number = right.map_or_else(|| usual_pick(&fixed, part, scope), Ok)?;
            return Ok(Location::Fixed(number.place.clone()));
        }

        let following = of_one_stream(&following);
        let results = results(&following, &fixed);
        let is_right = |number: &Number, part: u8| {
            let other = in_other.get(&number.place);
            self.first.is_right(number, part)
                && other.is_some_and(|other| self.other.is_right(other, part))
        };
        let candidates = Candidates { results, following, fixed, is_right: &is_right };
        candidates.choose(part, scope)
    }
}

/// Whether a number could be the count after some step other than the last.
pub fn may_be_superseded(number: &Number, all: &[Number]) -> bool {
    let is_of_its_kind = |other: &&Number| other.place.lead == number.place.lead;
    number.label.is_none()
        && number.place.from_end > 0
        && all.iter().filter(is_of_its_kind).count() >= SHORTEST_SERIES
}

fn by_place(numbers: &[Number]) -> ByPlace<'_> {
    numbers.iter().map(|number| (&number.place, number)).collect()
}

fn is_same(number: &Number, elsewhere: &ByPlace) -> bool {
    elsewhere.get(&number.place).is_some_and(|other| other.written == number.written)
}

/// The numbers that nothing supersedes. A series starts anew where its counter does.
fn results<'a>(following: &[&'a Number], fixed: &[&Number]) -> Vec<&'a Number> {
    let mut counters: HashMap<(bool, usize), i64> = HashMap::new();
    for number in fixed {
        if let Ok(value) = number.value().parse() {
            counters.entry((number.place.is_on_stderr, number.line)).or_insert(value);
        }
    }
    let counter = |number: &Number| counters.get(&(number.place.is_on_stderr, number.line));
    let kinds = following.iter().into_group_map_by(|number| (&number.place.lead, number.label));
    let is_superseded = |number: &Number| {
        let kind = &kinds[&(&number.place.lead, number.label)];
        let next = kind.iter().find(|later| later.line > number.line);
        let restarts = |next: &Number| {
            counter(next).zip(counter(number)).is_some_and(|(next, this)| next < this)
        };
        kind.len() >= SHORTEST_SERIES && next.is_some_and(|next| !restarts(next))
    };
    let mut results: Vec<&Number> = Vec::new();
    for &number in following.iter().filter(|number| !is_superseded(number)) {
        // A result is often told twice, as the last step's count and then as the answer.
        results.pop_if(|last| {
            last.written == number.written
                && last.place.lead != number.place.lead
                && last.label.is_none()
        });
        results.push(number);
    }
    results
}

struct Candidates<'a> {
    /// There is at least one.
    results: Vec<&'a Number>,
    following: Vec<&'a Number>,
    fixed: Vec<&'a Number>,
    /// Whether a place has the right answer to a part on both inputs.
    is_right: &'a dyn Fn(&Number, u8) -> bool,
}

impl Candidates<'_> {
    fn choose(&self, part: u8, scope: Scope) -> Result<Location, Unreadable> {
        let usual = usual_pick(&self.results, part, scope);
        let chosen = match (self.right_result(part), usual) {
            (_, Ok(usual)) if (self.is_right)(usual, part) => usual,
            // The program's own label outweighs a right number that stands elsewhere.
            (Some(right), Ok(usual)) if usual.label.is_some() && right.label != usual.label => {
                usual
            }
            (Some(right), _) if self.is_plainly_an_answer(right, part) => right,
            (Some(right), _) => return Err(Unreadable::Unsettled(right.quote.clone())),
            (None, usual) => return self.without_right_result(part, scope, usual),
        };
        Ok(Location::Follows(chosen.place.clone()))
    }

    fn right_result(&self, part: u8) -> Option<&Number> {
        self.results.iter().copied().find(|number| (self.is_right)(number, part))
    }

    fn is_last(&self, number: &Number) -> bool {
        self.results.last().is_some_and(|last| last.place == number.place)
    }

    fn is_plainly_an_answer(&self, right: &Number, part: u8) -> bool {
        right.label == Some(part) || self.is_last(right) || self.right_result(3 - part).is_some()
    }

    /// The program is wrong in this part, or else does not answer it.
    fn without_right_result(
        &self,
        part: u8,
        scope: Scope,
        usual: Result<&Number, Unreadable>,
    ) -> Result<Location, Unreadable> {
        if scope != Scope::OnePart
            && let Some(fixed) = self.fixed_answer(part)
        {
            return Ok(Location::Fixed(fixed.place.clone()));
        }
        if usual.as_ref().ok().is_none_or(|usual| usual.label.is_none()) {
            if let Some(end) = self.one_step_too_far(part) {
                return Ok(Location::Follows(end.place.clone()));
            }
            let last_line = self.results.last().map(|last| last.line);
            let ends_output = |end: &Number| Some(end.line) == last_line;
            if scope == Scope::Unknown && self.one_step_too_far(3 - part).is_some_and(ends_output) {
                return Err(Unreadable::OnlyOtherPart);
            }
        }
        let right_for_other = self.right_result(3 - part).filter(|other| self.is_last(other));
        if let Some(other) = right_for_other {
            let is_labelled = usual.as_ref().is_ok_and(|usual| usual.label.is_some());
            let is_alone = self.results.len() == 1 || (part == 2 && !is_labelled);
            if is_alone && scope == Scope::Unknown {
                return Err(Unreadable::OnlyOtherPart);
            }
            // The two parts' series may have run together.
            if is_alone
                && let Some(right) =
                    self.following.iter().find(|number| (self.is_right)(number, part))
            {
                return Err(Unreadable::Unsettled(right.quote.clone()));
            }
            // Two answers are mostly told in the same words. This may as well be a number on the way.
            if let Ok(usual) = usual
                && scope == Scope::Unknown
                && !is_labelled
                && usual.line != other.line
                && usual.place.lead != other.place.lead
            {
                return Err(Unreadable::Unsettled(usual.quote.clone()));
            }
        }
        usual.map(|usual| Location::Follows(usual.place.clone()))
    }

    /// The end of a numbered series whose last line but one is right. A trace may have other columns
    /// beside the count, and this tells which is which.
    fn one_step_too_far(&self, part: u8) -> Option<&Number> {
        let right = self.following.iter().find(|number| {
            number.place.from_end == 1
                && number.place.lead.contains('#')
                && (self.is_right)(number, part)
        })?;
        // If the right number is a result itself, nothing supersedes it, and there is no series.
        let end = self.results.iter().find(|result| result.place.lead == right.place.lead)?;
        (end.place != right.place && end.place.from_end == 0).then_some(end)
    }

    /// An answer that is the same for every input, beside another part's that is not.
    fn fixed_answer(&self, part: u8) -> Option<&Number> {
        if self.results.iter().any(|result| result.label == Some(part)) {
            return None;
        }
        let other = self.results.last()?;
        let is_its_twin = |number: &&Number| {
            let is_next = part == 2 && self.results.len() == 1 && other.place.from_end == 1;
            let fits = if other.label.is_some() { number.label == Some(part) } else { is_next };
            fits && number.place.lead == other.place.lead
        };
        self.fixed.iter().copied().rfind(is_its_twin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exec::program::output::numbers::numbers_of;

    /// In `template`, A and B are the right answers, X and Y wrong ones, and T is a time.
    fn read(template: &str, part: u8, scope: Scope) -> Result<String, Unreadable> {
        let run = |values: [&str; 5]| {
            let pairs = ["A", "B", "X", "Y", "T"].into_iter().zip(values);
            numbers_of(
                &pairs.fold(template.to_owned(), |text, (name, value)| text.replace(name, value)),
            )
        };
        let first = run(["841", "835", "850", "842", "12"]);
        let other = run(["700", "710", "701", "730", "13"]);
        let again = run(["841", "835", "850", "842", "14"]);
        let evidence = Evidence {
            first: Observed { numbers: &first, right: &[Some("841".into()), Some("835".into())] },
            other: Observed { numbers: &other, right: &[Some("700".into()), Some("710".into())] },
            again: Some(&again),
        };
        let value = |place: Place| by_place(&first)[&place].value();
        Ok(match evidence.locate(part, scope)? {
            Location::Follows(place) => value(place),
            Location::Fixed(place) => format!("always {}", value(place)),
        })
    }

    fn both(template: &str) -> [Result<String, Unreadable>; 2] {
        [1, 2].map(|part| read(template, part, Scope::Unknown))
    }

    const LAYOUTS: [&str; 9] = [
        "Part 1: after 100 steps there are A lights on.\nPart 2: after 100 steps there are B lights on.",
        "Part 1 (100 steps): A\nPart 2 (100 steps): B",
        "A\nB\ntime: T",
        "Part 1: A\nPart 1 took T\nPart 2: B\nPart 2 took T",
        "day 17: 654 57\nday 18: A B\nday 19: 509 195",
        "step 1: X1\nstep 2: X2\nstep 3: A\nstep 1: Y1\nstep 2: Y2\nstep 3: B",
        "n 1: X1\nn 2: X2\nn 3: A\nresult A\nn 1: Y1\nn 2: Y2\nn 3: B\nresult B",
        "example: 4\nexample: 17\nA of 10000\nB of 10000",
        "answer 1: A\nanswer 2: B\n2 done",
    ];

    #[test]
    fn steps_times_and_other_days_are_no_answers() {
        for layout in LAYOUTS {
            assert_eq!(both(layout), [Ok("841".into()), Ok("835".into())], "{layout}");
        }
    }

    #[test]
    fn a_wrong_answer_is_found_in_the_same_places() {
        for layout in LAYOUTS {
            let second_is_wrong = layout.replace('B', "Y");
            assert_eq!(both(&second_is_wrong), [Ok("841".into()), Ok("842".into())], "{layout}");
            let both_are_wrong = second_is_wrong.replace('A', "X");
            assert_eq!(both(&both_are_wrong), [Ok("850".into()), Ok("842".into())], "{layout}");
        }
    }

    #[test]
    fn a_right_number_on_the_way_does_not_make_a_program_right() {
        for output in [
            "X1\nX2\nA\nX",
            "step 98: X1\nstep 99: X2\nstep 100: A\nstep 101: X",
            "so far A\nPart 1: X",
        ] {
            assert_eq!(read(output, 1, Scope::PartIsNamed), Ok("850".into()), "{output}");
        }
        assert_eq!(both("A\nA"), [Ok("841".into()), Ok("841".into())]);
        assert_eq!(both("Part 1: B\nPart 2: A"), [Ok("835".into()), Ok("841".into())]);
    }

    #[test]
    fn the_count_in_a_trace_is_told_from_the_columns_beside_it() {
        let trace = "step 98: X1/Y1\nstep 99: X2/Y2\nstep 100: A/Y3\nstep 101: X/Y4";
        assert_eq!(both(trace), [Ok("850".into()), Err(Unreadable::OnlyOtherPart)]);
    }

    #[test]
    fn right_answers_are_found_in_any_order_and_before_other_numbers() {
        for output in ["B\nA", "A\nB\nvisited X cubes"] {
            assert_eq!(both(output), [Ok("841".into()), Ok("835".into())], "{output}");
        }
    }

    #[test]
    fn a_program_may_answer_only_one_part() {
        for output in
            ["at first X\nafter 6 cycles A", "c 1: X1\nc 2: X2\nc 3: X3\nc 4: A\nresult: A"]
        {
            assert_eq!(
                both(output),
                [Ok("841".into()), Err(Unreadable::OnlyOtherPart)],
                "{output}"
            );
        }
        assert_eq!(both("0 1 0 0 1 1 0 X\nB"), [Err(Unreadable::OnlyOtherPart), Ok("835".into())]);
        assert_eq!(both("Part 1: B"), [Err(Unreadable::OnlyOtherPart), Ok("835".into())]);
        assert_eq!(read("B", 1, Scope::PartIsNamed), Ok("835".into()));
    }

    #[test]
    fn what_cannot_be_settled_gets_no_verdict() {
        let unsettled = |line: &str| Err(Unreadable::Unsettled(line.into()));
        assert_eq!(read("on A off X", 1, Scope::OnePart), unsettled("on 841 off 850"));
        assert_eq!(both("at first X\nin the end B"), [unsettled("at first 850"), Ok("835".into())]);
        assert_eq!(read("X1\nA\nY1\nB", 1, Scope::PartIsNamed), unsettled("841"));
        assert_eq!(read("T", 1, Scope::OnePart), Err(Unreadable::Unsteady));
    }

    #[test]
    fn an_answer_that_never_changes_is_marked() {
        assert_eq!(both("7 8"), [Ok("always 7".into()), Ok("always 8".into())]);
        assert_eq!(both("A\n0"), [Ok("841".into()), Ok("always 0".into())]);
        assert_eq!(both("Part 1: A\nPart 2: 4"), [Ok("841".into()), Ok("always 4".into())]);
        assert_eq!(
            read("Part 1: after 100 steps, 841", 1, Scope::Unknown),
            Ok("always 841".into())
        );
    }
}
