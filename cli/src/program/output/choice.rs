//! Where a program's answers stand. This knows no right answer, so a bug cannot change the choice.
//!
//! 1. A number counts only if it follows the input: it changes with that, and with nothing else.
//! 2. Lines that are worded alike are a trace. Its last number counts only if no other number does.
//! 3. A label gives its part the first number after it.
//! 4. Without labels, the last two lines are the two parts.

use std::collections::HashMap;

use itertools::Itertools;

use super::numbers::{Number, Place};
use crate::model::Unreadable;

/// A trace has so many lines that follow the input, or so many in all. Fewer may be the answers to the
/// two parts, after those to the two examples.
const TRACE_FOLLOWING: usize = 3;
const TRACE_IN_ALL: usize = 5;

/// What a program has printed.
#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    pub first: &'a [Number],
    /// For another input. Until there is such a run, every number is taken to follow the input.
    pub other: Option<&'a [Number]>,
    /// For the first input once more.
    pub again: Option<&'a [Number]>,
    /// Programs often tell how many cells are alive at the start of the first run.
    pub live_cells: Option<u64>,
}

/// Numbers of the first run.
#[derive(Clone, Copy, Debug)]
pub enum Choice<'a> {
    Lone(&'a Number),
    Parts([Option<&'a Number>; 2]),
}

pub fn choose(evidence: Evidence<'_>) -> Result<Choice<'_>, Unreadable> {
    let in_other = evidence.other.map(by_place);
    let in_again = evidence.again.map(by_place);
    let is_same = |number: &Number, elsewhere: &HashMap<&Place, &str>| {
        elsewhere.get(&number.place).map(|written| *written == number.written)
    };
    let is_steady = |number: &&Number| {
        in_again.as_ref().is_none_or(|again| is_same(number, again) == Some(true))
    };
    let is_constant =
        |number: &Number| in_other.as_ref().map_or(Some(false), |other| is_same(number, other));
    let steady = || evidence.first.iter().filter(is_steady);
    let mut following = of_one_stream(steady().filter(|number| is_constant(number) == Some(false)));
    let constants = of_one_stream(steady().filter(|number| is_constant(number) == Some(true)));

    let live_cells = evidence.live_cells.map(|count| count.to_string());
    if following.len() > 1 && live_cells.is_some_and(|count| following[0].is(&count)) {
        following.remove(0);
    }
    match (following.is_empty(), constants.last()) {
        (false, _) => {
            let is_sure = evidence.other.is_some();
            Candidates { all: evidence.first, constants, is_sure }.choose(&following)
        }
        // All that matters then is that the program ignores our input.
        (true, Some(last)) => {
            let candidates =
                Candidates { all: evidence.first, constants: Vec::new(), is_sure: false };
            Ok(candidates.choose(&constants).unwrap_or(Choice::Lone(last)))
        }
        (true, None) if evidence.first.is_empty() => Err(Unreadable::NoNumber),
        (true, None) => Err(Unreadable::Unsteady),
    }
}

/// Whether the next line of a trace, or the next with the same label, takes this number's place.
pub fn is_superseded(number: &Number, all: &[Number]) -> bool {
    let alike = all.iter().filter(|other| is_alike(other, number)).count();
    number.place.from_end > 0 && (alike >= TRACE_FOLLOWING || number.label.is_some())
}

/// Whether only a run on another input can tell if some lines are a trace.
pub fn may_have_a_short_trace(numbers: &[Number]) -> bool {
    let lengths = numbers.iter().counts_by(|number| &number.place.column);
    lengths.values().any(|length| (TRACE_FOLLOWING..TRACE_IN_ALL).contains(length))
}

fn by_place(numbers: &[Number]) -> HashMap<&Place, &str> {
    numbers.iter().map(|number| (&number.place, number.written.as_str())).collect()
}

/// Standard error counts only if there is no such number on standard output.
fn of_one_stream<'a>(numbers: impl Iterator<Item = &'a Number>) -> Vec<&'a Number> {
    let (stderr, stdout): (Vec<_>, Vec<_>) =
        numbers.partition(|number| number.place.column.is_on_stderr);
    if stdout.is_empty() { stderr } else { stdout }
}

fn is_alike(one: &Number, other: &Number) -> bool {
    one.place.column == other.place.column
}

struct Candidates<'a> {
    all: &'a [Number],
    /// A bug may make an answer one of these.
    constants: Vec<&'a Number>,
    /// Whether the constants have been told from the others.
    is_sure: bool,
}

impl<'a> Candidates<'a> {
    fn choose(&self, following: &[&'a Number]) -> Result<Choice<'a>, Unreadable> {
        if following.iter().any(|number| number.label.is_some()) {
            return Ok(match [self.labelled(following, 1)?, self.labelled(following, 2)?] {
                [Some(lone), None] | [None, Some(lone)] => Choice::Lone(lone),
                both => Choice::Parts(both),
            });
        }
        let (mut results, are_of_a_trace) = self.results(following);
        match self.closing_constant(&results, are_of_a_trace) {
            Some(constant) if are_of_a_trace || constant.label.is_some() => {
                results = vec![constant];
            }
            constant => results.extend(constant),
        }
        let lines: Vec<&[&Number]> = results.chunk_by(|a, b| a.line == b.line).collect();
        let unsettled = || Err(Unreadable::Unsettled(results[results.len() - 1].quote.clone()));
        match lines[..] {
            [.., [first], [last]] if are_of_a_trace && !is_alike(first, last) => unsettled(),
            [.., [first], [last]] | [[first, last]] => Ok(Choice::Parts([Some(first), Some(last)])),
            [.., [.., first], [.., last]] if !self.is_sure => {
                Ok(Choice::Parts([Some(first), Some(last)]))
            }
            [.., [lone]] => Ok(Choice::Lone(lone)),
            _ => unsettled(),
        }
    }

    fn labelled(
        &self,
        following: &[&'a Number],
        part: u8,
    ) -> Result<Option<&'a Number>, Unreadable> {
        let has_label = |number: &&Number| number.label == Some(part);
        let firsts = following.iter().copied().filter(has_label).dedup_by(|a, b| a.line == b.line);
        let firsts = firsts.collect_vec();
        let (results, _) = self.results(&firsts);
        // A repeated label may be that of a trace, whose answer comes after it.
        let leads_on = |last: &Number| {
            let next = following.iter().find(|number| number.line > last.line);
            firsts.len() > 1 && next.is_some_and(|next| next.label.is_none())
        };
        match results.last() {
            Some(last) if leads_on(last) => Err(Unreadable::Unsettled(last.quote.clone())),
            None => Ok(self.constants.iter().copied().rfind(has_label)),
            Some(last) if !self.is_sure || results.iter().all(|it| is_alike(it, last)) => {
                Ok(Some(last))
            }
            Some(last) => Err(Unreadable::Unsettled(last.quote.clone())),
        }
    }

    /// The numbers outside any trace, or else the ends of the traces, and whether they are those.
    fn results(&self, following: &[&'a Number]) -> (Vec<&'a Number>, bool) {
        let following_in = following.iter().counts_by(|number| &number.place.column);
        let all_in = self.all.iter().counts_by(|number| &number.place.column);
        let is_in_a_trace = |number: &&Number| {
            let column = &number.place.column;
            (self.is_sure && following_in[column] >= TRACE_FOLLOWING)
                || all_in[column] >= TRACE_IN_ALL
        };
        let mut results: Vec<&Number> = Vec::new();
        for number in following.iter().copied().filter(|number| !is_in_a_trace(number)) {
            // A result may be told twice, in other words.
            results.pop_if(|last| last.written == number.written && !is_alike(last, number));
            results.push(number);
        }
        if results.is_empty() { (self.ends_of_traces(following), true) } else { (results, false) }
    }

    /// A trace also ends where the counter in its lines starts anew.
    fn ends_of_traces(&self, traces: &[&'a Number]) -> Vec<&'a Number> {
        let counters: HashMap<usize, i64> = self
            .constants
            .iter()
            .rev()
            .filter_map(|it| Some((it.line, it.value().parse().ok()?)))
            .collect();
        let mut next_lines = HashMap::new();
        let mut ends = Vec::new();
        for &number in traces.iter().rev() {
            let next = next_lines.insert(&number.place.column, number.line);
            let restarts = |next| {
                counters.get(&next).zip(counters.get(&number.line)).is_some_and(|(a, b)| a < b)
            };
            if next.is_none_or(restarts) {
                ends.push(number);
            }
        }
        ends.reverse();
        ends
    }

    /// A last line with a constant is a bug's answer, if it stands where an answer is missing.
    fn closing_constant(&self, results: &[&Number], are_of_a_trace: bool) -> Option<&'a Number> {
        let (constant, result) = (*self.constants.last()?, results.last()?);
        let is_last = constant.line > result.line
            && constant.place.column.is_on_stderr == result.place.column.is_on_stderr;
        let lacks_an_answer = if are_of_a_trace {
            !self.all.iter().any(|it| it.line == result.line && is_alike(it, constant))
        } else {
            results.len() == 1 && (constant.label.is_some() || is_alike(constant, result))
        };
        (is_last && lacks_an_answer).then_some(constant)
    }
}
