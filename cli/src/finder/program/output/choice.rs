//! Chooses which of the numbers that a program has printed are its answers. The right answers are not known
//! here, so they cannot sway the choice. The rules are:
//!
//! 1. We take a number only if it *follows the input*: it changes when the input does, and at no other
//!    time. That rules out a constant such as the year, and a running time.
//! 2. Several lines that are worded alike are a *trace*, such as a count after each step. We take the last
//!    number of a trace only if there is no other number to take.
//! 3. After a label such as `Part 1`, the first number answers that part.
//! 4. Without labels, the last two lines answer the two parts.

use std::collections::HashMap;

use itertools::Itertools;

use super::numbers::{Number, Place};

/// How many lines worded alike make a trace, if their numbers follow the input. Otherwise it takes
/// `TRACE_IN_ALL` lines. Fewer may be the answers to the two parts, after those to the two examples.
const TRACE_FOLLOWING: usize = 3;
const TRACE_IN_ALL: usize = 5;

/// What a program has printed.
#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    pub this_run: &'a [Number],
    /// The numbers printed for another input. Until there is such a run, every number is taken to follow the
    /// input.
    pub other: Option<&'a [Number]>,
    /// The numbers printed in a second run on the same input.
    pub again: Option<&'a [Number]>,
    /// The number of live cells in the input, which programs often print at the start.
    pub live_cells: Option<u64>,
}

/// The numbers of this run that were chosen as answers: a single one, or one for each part.
#[derive(Clone, Copy, Debug)]
pub enum Chosen<'a> {
    Lone(&'a Number),
    Parts([Option<&'a Number>; 2]),
}

/// Why no answer can be taken from an output.
#[derive(Clone, Debug, PartialEq)]
pub enum Unreadable {
    NoNumber,
    /// There is one number, and nothing tells which part it answers.
    OnlyOneNumber,
    OnlyOtherPart,
    /// The number in this line may or may not be the answer.
    Unsettled(String),
    /// All numbers differ between two runs on one input.
    Unsteady,
}

type ByPlace<'a> = HashMap<&'a Place, &'a str>;

pub fn choose(evidence: Evidence<'_>) -> Result<Chosen<'_>, Unreadable> {
    let (candidates, following) = sort_out(evidence);
    match (following.is_empty(), candidates.constants.last()) {
        (false, _) => candidates.choose(&following),
        // All that matters then is that the program ignores our input.
        (true, Some(last)) => {
            let alone =
                Candidates { all: evidence.this_run, constants: Vec::new(), in_other: None };
            Ok(alone.choose(&candidates.constants).unwrap_or(Chosen::Lone(last)))
        }
        (true, None) if evidence.this_run.is_empty() => Err(Unreadable::NoNumber),
        (true, None) => Err(Unreadable::Unsteady),
    }
}

/// Returns the numbers that follow the input and are in no trace, whatever their labels.
pub fn results_in(evidence: Evidence<'_>) -> Vec<&Number> {
    let (candidates, following) = sort_out(evidence);
    let (results, are_of_a_trace) = candidates.results(&following);
    if are_of_a_trace { Vec::new() } else { results }
}

/// Applies rule 1, and returns the numbers that follow the input along with what is known of the others.
fn sort_out(evidence: Evidence<'_>) -> (Candidates<'_>, Vec<&Number>) {
    let in_other = evidence.other.map(by_place);
    let in_again = evidence.again.map(by_place);
    let is_same = |number: &Number, elsewhere: &ByPlace| {
        elsewhere.get(&number.place).map(|written| *written == number.written)
    };
    let is_steady = |number: &&Number| {
        in_again.as_ref().is_none_or(|again| is_same(number, again) == Some(true))
    };
    let is_constant =
        |number: &Number| in_other.as_ref().map_or(Some(false), |other| is_same(number, other));
    let steady = || evidence.this_run.iter().filter(is_steady);
    let mut following = of_one_stream(steady().filter(|number| is_constant(number) == Some(false)));
    let constants = of_one_stream(steady().filter(|number| is_constant(number) == Some(true)));

    if evidence.live_cells.is_some_and(|count| starts_with_count(&following, count)) {
        following.remove(0);
    }
    (Candidates { all: evidence.this_run, constants, in_other }, following)
}

/// Whether the next line of a trace, or the next with the same label, takes this number's place.
pub fn is_superseded(number: &Number, all: &[Number]) -> bool {
    let alike = all.iter().filter(|other| is_alike(other, number)).count();
    number.place.from_end > 0 && (alike >= TRACE_FOLLOWING || number.label.is_some())
}

/// Whether the first number is only the count of live cells at the start. An answer may equal that count by
/// chance, so the first number must also have no part left to answer.
fn starts_with_count(numbers: &[&Number], live_cells: u64) -> bool {
    let is_spare = match numbers {
        [first, rest @ ..] if first.label.is_some() => {
            rest.iter().any(|other| other.label == first.label)
        }
        [first, second] => !is_alike(first, second),
        _ => numbers.len() > 2,
    };
    is_spare && numbers[0].is(&live_cells.to_string())
}

/// Whether only a run on another input can tell if some lines are a trace.
pub fn may_have_a_short_trace(numbers: &[Number]) -> bool {
    let lengths = numbers.iter().counts_by(|number| &number.place.wording);
    lengths.values().any(|length| (TRACE_FOLLOWING..TRACE_IN_ALL).contains(length))
}

fn by_place(numbers: &[Number]) -> ByPlace<'_> {
    numbers.iter().map(|number| (&number.place, number.written.as_str())).collect()
}

/// Returns the numbers that are on standard output, or those on standard error if there are none.
fn of_one_stream<'a>(numbers: impl Iterator<Item = &'a Number>) -> Vec<&'a Number> {
    let (stderr, stdout): (Vec<_>, Vec<_>) =
        numbers.partition(|number| number.place.wording.is_on_stderr);
    if stdout.is_empty() { stderr } else { stdout }
}

fn is_alike(one: &Number, other: &Number) -> bool {
    one.place.wording == other.place.wording
}

struct Candidates<'a> {
    all: &'a [Number],
    /// The numbers that are the same for another input. A bug may make an answer one of these.
    constants: Vec<&'a Number>,
    /// The numbers for another input. Without them, constants have not been told from the others.
    in_other: Option<ByPlace<'a>>,
}

impl<'a> Candidates<'a> {
    fn choose(&self, following: &[&'a Number]) -> Result<Chosen<'a>, Unreadable> {
        if following.iter().any(|number| number.label.is_some()) {
            return Ok(match [self.labelled(following, 1)?, self.labelled(following, 2)?] {
                [Some(lone), None] | [None, Some(lone)] => Chosen::Lone(lone),
                both => Chosen::Parts(both),
            });
        }
        let (mut results, are_of_a_trace) = self.results(following);
        match self.closing_constant(&results, are_of_a_trace) {
            Some(constant) if are_of_a_trace || constant.label.is_some() => {
                results = vec![constant];
            }
            constant => results.extend(constant),
        }
        let lines: Vec<&[&Number]> =
            results.chunk_by(|left, right| left.line == right.line).collect();
        let unsettled = || Err(Unreadable::Unsettled(results[results.len() - 1].quote.clone()));
        match lines[..] {
            [.., [first], [last]] if are_of_a_trace && !is_alike(first, last) => unsettled(),
            [.., [first], [last]] | [[first, last]] => Ok(Chosen::Parts([Some(first), Some(last)])),
            [.., [.., first], [.., last]] if self.in_other.is_none() => {
                Ok(Chosen::Parts([Some(first), Some(last)]))
            }
            [.., [lone]] => Ok(Chosen::Lone(lone)),
            _ => unsettled(),
        }
    }

    fn labelled(
        &self,
        following: &[&'a Number],
        part: u8,
    ) -> Result<Option<&'a Number>, Unreadable> {
        let has_label = |number: &&Number| number.label == Some(part);
        let firsts = following
            .iter()
            .copied()
            .filter(has_label)
            .dedup_by(|left, right| left.line == right.line);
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
            Some(last)
                if self.in_other.is_none()
                    || results.iter().all(|result| is_alike(result, last)) =>
            {
                Ok(Some(last))
            }
            Some(last) => Err(Unreadable::Unsettled(last.quote.clone())),
        }
    }

    /// Returns the numbers outside any trace, with `false`. If there are none, returns the last number of each
    /// trace, with `true`.
    fn results(&self, following: &[&'a Number]) -> (Vec<&'a Number>, bool) {
        let following_in = following.iter().counts_by(|number| &number.place.wording);
        let all_in = self.all.iter().counts_by(|number| &number.place.wording);
        let is_in_a_trace = |number: &&Number| {
            let wording = &number.place.wording;
            (self.in_other.is_some() && following_in[wording] >= TRACE_FOLLOWING)
                || all_in[wording] >= TRACE_IN_ALL
        };
        let mut results: Vec<&Number> = Vec::new();
        for number in following.iter().copied().filter(|number| !is_in_a_trace(number)) {
            results.pop_if(|last| self.is_repeated(last, number));
            results.push(number);
        }
        if results.is_empty() { (self.ends_of_traces(following), true) } else { (results, false) }
    }

    /// Whether two numbers are one result that is printed twice, in different words. The two are then equal
    /// for another input too.
    fn is_repeated(&self, one: &Number, other: &Number) -> bool {
        let is_equal =
            |elsewhere: &ByPlace| elsewhere.get(&one.place) == elsewhere.get(&other.place);
        !is_alike(one, other)
            && one.written == other.written
            && self.in_other.as_ref().is_some_and(is_equal)
    }

    /// Returns the last number of each trace. A trace also ends where the counter in its lines starts anew.
    fn ends_of_traces(&self, traces: &[&'a Number]) -> Vec<&'a Number> {
        let counters: HashMap<usize, i64> = self
            .constants
            .iter()
            .rev()
            .filter_map(|number| Some((number.line, number.value().parse().ok()?)))
            .collect();
        let mut next_lines = HashMap::new();
        let mut ends = Vec::new();
        for &number in traces.iter().rev() {
            let next = next_lines.insert(&number.place.wording, number.line);
            let restarts = |next| {
                counters
                    .get(&next)
                    .zip(counters.get(&number.line))
                    .is_some_and(|(later, earlier)| later < earlier)
            };
            if next.is_none_or(restarts) {
                ends.push(number);
            }
        }
        ends.reverse();
        ends
    }

    /// Returns the constant in the last line, if an answer is missing there. A bug may make an answer
    /// the same for every input, as when all cells die and the program prints 0.
    fn closing_constant(&self, results: &[&Number], are_of_a_trace: bool) -> Option<&'a Number> {
        let constant = *self.constants.last()?;
        let result = results.last()?;
        let is_last = constant.line > result.line
            && constant.place.wording.is_on_stderr == result.place.wording.is_on_stderr;
        let lacks_an_answer = if are_of_a_trace {
            !self.all.iter().any(|other| other.line == result.line && is_alike(other, constant))
        } else {
            results.len() == 1 && (constant.label.is_some() || is_alike(constant, result))
        };
        (is_last && lacks_an_answer).then_some(constant)
    }
}
