//! One answer, with all that is said about it. Its fields are those of the JSON.

use serde::{Serialize, Serializer};

use crate::{
    answers::Verdict,
    puzzle::Question,
    runner::{Answer, Solver},
};

#[derive(Serialize)]
pub struct ResultRow {
    pub puzzle: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub year: Option<u16>,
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
    /// The known mistakes that would give a wrong answer, once they have been looked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistakes: Option<Vec<&'static str>>,
    #[serde(skip)]
    pub is_default: bool,
}

#[derive(Serialize)]
pub struct Benchmark {
    pub runs: u64,
    pub spread: f64,
    /// The solve time of the question's fastest solver.
    #[serde(skip)]
    pub fastest_ns: u64,
}

fn verdict_fields<S: Serializer>(verdict: &Verdict, serializer: S) -> Result<S::Ok, S::Error> {
    let expected = match verdict {
        Verdict::Differs { expected } => Some(("expected", expected.as_str())),
        _ => None,
    };
    serializer.collect_map([("verdict", verdict.name())].into_iter().chain(expected))
}

impl ResultRow {
    pub fn new(question: &Question, solver: &Solver, answer: &Answer, verdict: Verdict) -> Self {
        let dims = question.input.setting("dims");
        Self {
            puzzle: question.puzzle.name(),
            year: question.puzzle.year,
            part: dims.is_none().then_some(question.part),
            dims,
            solver: solver.name.clone(),
            input: question.input.name.clone(),
            answer: answer.text.clone(),
            letters: answer.letters.clone(),
            parse_ns: answer.times.parse(),
            solve_ns: answer.times.solve(),
            benchmark: None,
            verdict,
            differs_from: None,
            mistakes: None,
            is_default: solver.is_default,
        }
    }

    pub fn answers(&self, question: &Question) -> bool {
        (self.puzzle, self.part, &self.input)
            == (question.puzzle.name(), Some(question.part), &question.input.name)
    }

    pub fn is_wrong(&self) -> bool {
        self.verdict.is_wrong() || self.differs_from.is_some()
    }
}

/// The parse time and the solve time of all default solvers together.
pub(super) fn total(rows: &[ResultRow]) -> (u64, u64) {
    let defaults = rows.iter().filter(|row| row.is_default);
    defaults.fold((0, 0), |(parse, solve), row| (parse + row.parse_ns, solve + row.solve_ns))
}

/// A program is timed as a whole, and so has none.
pub(super) fn parse_time(nanoseconds: u64) -> String {
    if nanoseconds == 0 { "-".into() } else { duration(nanoseconds) }
}

/// Three digits, in the unit that suits them.
pub fn duration(nanoseconds: u64) -> String {
    match nanoseconds {
        ..1000 => format!("{nanoseconds} ns"),
        1000..999_500 => three_digits(nanoseconds, 1000) + " µs",
        999_500..999_500_000 => three_digits(nanoseconds, 1_000_000) + " ms",
        _ => three_digits(nanoseconds, 1_000_000_000) + " s",
    }
}

#[expect(clippy::cast_precision_loss, reason = "three digits are kept")]
pub(super) fn three_digits(amount: u64, unit: u64) -> String {
    let value = amount as f64 / unit as f64;
    let decimals = usize::from(value < 9.995) + usize::from(value < 99.95);
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_have_three_digits() {
        let shown = [999, 1000, 9_996, 123_456, 999_600, 31_400_000_000].map(duration);
        assert_eq!(shown, ["999 ns", "1.00 µs", "10.0 µs", "123 µs", "1.00 ms", "31.4 s"]);
    }
}
