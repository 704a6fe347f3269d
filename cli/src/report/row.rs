//! One answer, with all that is said about it. Its fields are those of the JSON.

use serde::{Serialize, Serializer};

use crate::model::{Answer, Attempt, Failure, Question, Times, Verdict};

/// Each command that lists answers has columns and fields of its own.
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
    /// `--dims` takes the place of the part.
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
    #[serde(skip)]
    pub is_default: bool,
    #[serde(skip)]
    pub state: State,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Answered,
    /// A program's answer does not follow its input.
    InDoubt,
    /// A later run gave another answer.
    Unsteady,
    /// The row has no answer and no times.
    NotWritten,
    /// The same, and only Markdown shows it.
    Failed,
}

#[derive(Serialize)]
pub struct Benchmark {
    pub runs: u64,
    pub spread: f64,
    /// The solve time of the question's fastest solver.
    #[serde(skip)]
    pub fastest_ns: u64,
}

/// The times of all default solvers together.
pub struct Total {
    pub parse_ns: u64,
    pub solve_ns: u64,
}

impl ResultRow {
    /// A solver that was left out has no row, and only a benchmark has one for a failure.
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
        let benchmark = || Benchmark {
            runs: answer.times.runs,
            spread: answer.times.spread(),
            fastest_ns: attempt.trial.answers().map(|other| other.times.solve()).min().unwrap_or(0),
        };
        Some(Self {
            puzzle: puzzle.name(),
            year: puzzle.crate_year,
            part: input.variation.dims.is_none().then_some(*part),
            dims: input.variation.dims,
            solver: attempt.solver.name.clone(),
            input: input.name.to_string(),
            answer: answer.text.clone(),
            letters: answer.letters.clone(),
            parse_ns: answer.times.parse(),
            solve_ns: answer.times.solve(),
            benchmark: (layout == Layout::Bench).then(benchmark),
            verdict: attempt.verdict(),
            differs_from: attempt.differs_from().map(|trusted| trusted.name.clone()),
            is_default: attempt.solver.is_default,
            state,
        })
    }

    pub fn answers(&self, question: &Question) -> bool {
        self.puzzle == question.puzzle.name()
            && self.part == Some(question.part)
            && self.input == question.input.name.to_string()
    }

    pub fn is_wrong(&self) -> bool {
        self.verdict.is_wrong() || self.differs_from.is_some() || self.state == State::Unsteady
    }

    pub fn has_answer(&self) -> bool {
        !matches!(self.state, State::NotWritten | State::Failed)
    }
}

impl Total {
    /// It is `None` if no default solver has a row.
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
