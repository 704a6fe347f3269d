//! One answer, with all that is said about it. Its fields are those of the JSON.

use serde::{Serialize, Serializer};

use crate::model::{Answer, Attempt, Failure, Measured, Question, Times, Verdict};

/// The kind of listing. Each command that lists answers has columns and fields of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Run,
    Check,
    Bench,
}

#[derive(Serialize)]
pub struct ResultRow {
    pub puzzle: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub year: Option<u16>,
    /// The part, or `None` if `--dims` takes its place.
    pub part: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dims: Option<u64>,
    pub solver: String,
    pub input: String,
    pub answer: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub letters: Option<String>,
    pub parse_ns: u64,
    pub solve_ns: u64,
    #[serde(flatten)]
    pub benchmark: Option<Benchmark>,
    #[serde(flatten, serialize_with = "verdict_fields")]
    pub verdict: Verdict,
    /// The first solver to answer this question, if its answer was another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub differs_from: Option<String>,
    /// The known mistakes that would give its answer, if they have been looked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistakes: Option<Vec<&'static str>>,
    #[serde(skip)]
    pub is_wrong: bool,
    #[serde(skip)]
    pub is_default: bool,
    /// Whether the solver is there only to judge those of the crate.
    #[serde(skip)]
    pub is_a_guest: bool,
    #[serde(skip)]
    pub state: State,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Answered,
    /// A program gave an unexpected answer that stays the same when its input changes, so it cannot be checked.
    InDoubt,
    /// A later run gave another answer.
    Unsteady,
    /// The solver is not written yet, so the row has no answer and no times.
    NotWritten,
    /// The solver failed, so the row has no answer and no times. Only Markdown shows such a row.
    Failed,
}

#[derive(Serialize)]
pub struct Benchmark {
    pub runs: u64,
    pub spread: f64,
    pub parse_spread: f64,
    #[serde(flatten, serialize_with = "previous_fields")]
    pub previous: Option<Measured>,
    /// The solve time of the question's fastest right solver. It is `None` if this row's answer is wrong or
    /// in doubt, so that its time is compared with nothing.
    #[serde(skip)]
    pub fastest_ns: Option<u64>,
}

/// The times of all default solvers together.
pub struct Total {
    pub parse_ns: u64,
    pub solve_ns: u64,
}

impl ResultRow {
    /// Makes the row for an attempt. Returns `None` for a solver that was left out, and for one that failed
    /// outside a benchmark.
    pub fn new(attempt: Attempt, layout: Layout) -> Option<Self> {
        let state = match attempt.outcome {
            Ok(_) if attempt.is_in_doubt() => State::InDoubt,
            Ok(Answer { later: Some(_), .. }) => State::Unsteady,
            Ok(_) => State::Answered,
            Err(Failure::NotWritten) => State::NotWritten,
            Err(_) if layout == Layout::Bench && !attempt.is_excused() => State::Failed,
            Err(_) => return None,
        };
        let blank = Answer::new("", Times::default());
        let answer = attempt.answer().unwrap_or(&blank);
        let Question { puzzle, part, input, .. } = &attempt.trial.question;
        let [parse, solve] = [answer.times.parse(), answer.times.solve()];
        let benchmark = || {
            let right = attempt.trial.attempts().filter(|other| other.has_earned_its_time());
            let times = right.filter_map(|other| Some(other.answer()?.times.solve().nanoseconds));
            Benchmark {
                runs: answer.times.runs,
                spread: solve.spread,
                parse_spread: parse.spread,
                previous: answer.times.previous.clone(),
                fastest_ns: times.min().filter(|_| attempt.has_earned_its_time()),
            }
        };
        let is_a_guest = attempt.solver.is_a_guest;
        Some(Self {
            puzzle: puzzle.name(),
            year: puzzle.crate_year,
            part: input.variation.dims.is_none().then_some(*part),
            dims: input.variation.dims,
            solver: attempt.solver.name.clone(),
            input: input.name.to_string(),
            answer: answer.text.clone(),
            letters: answer.letters.clone(),
            parse_ns: parse.nanoseconds,
            solve_ns: solve.nanoseconds,
            benchmark: (layout == Layout::Bench).then(benchmark),
            verdict: attempt.verdict(),
            differs_from: attempt.differs_from().map(|trusted| trusted.name.clone()),
            is_wrong: attempt.is_wrong(),
            is_default: attempt.solver.is_default && !is_a_guest,
            mistakes: None,
            is_a_guest,
            state,
        })
    }

    pub fn answers(&self, question: &Question) -> bool {
        self.puzzle == question.puzzle.name()
            && self.part == Some(question.part)
            && self.input == question.input.name.to_string()
    }

    pub fn has_answer(&self) -> bool {
        !matches!(self.state, State::NotWritten | State::Failed)
    }
}

impl Total {
    /// Adds up the times of the default solvers. Returns `None` if none of them has a row with an answer.
    pub fn of(rows: &[ResultRow]) -> Option<Self> {
        let defaults = || rows.iter().filter(|row| row.is_default && row.has_answer());
        defaults().next()?;
        Some(Self {
            parse_ns: defaults().map(|row| row.parse_ns).sum(),
            solve_ns: defaults().map(|row| row.solve_ns).sum(),
        })
    }
}

fn verdict_fields<S: Serializer>(verdict: &Verdict, serializer: S) -> Result<S::Ok, S::Error> {
    let mut fields = vec![("verdict", verdict.name())];
    if let Verdict::Differs { expected } = verdict {
        fields.push(("expected", expected));
    }
    serializer.collect_map(fields)
}

#[expect(clippy::ref_option, reason = "serde passes the field so")]
fn previous_fields<S: Serializer>(
    previous: &Option<Measured>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(previous.iter().flat_map(|Measured { parse, solve, .. }| {
        [("previous_parse_ns", parse.nanoseconds), ("previous_solve_ns", solve.nanoseconds)]
    }))
}
