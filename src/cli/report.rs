//! One record a result, printed as a table or as JSON.

use std::io::{self, Write};

use advent_automata::{cubes, runner::answers::Verdict};
use anyhow::Result;
use clap::builder::styling::Style;
use serde::{Serialize, Serializer};
use unicode_width::UnicodeWidthStr;

use super::terminal::{self, BAD, CAUTION, FAINT, GOOD};

#[derive(Default, Serialize)]
pub struct Report {
    /// Whether the table has a column for the solver.
    #[serde(skip)]
    pub names_solvers: bool,
    pub simd: &'static str,
    pub results: Vec<Record>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formula: Option<Formula>,
}

#[derive(Serialize)]
pub struct Formula {
    text: String,
    terms: Vec<Term>,
}

#[derive(Serialize)]
struct Term {
    coefficient: String,
    order: u32,
    base: u32,
}

impl From<&cubes::Formula> for Formula {
    fn from(formula: &cubes::Formula) -> Self {
        let term = |term: &cubes::Term| Term {
            coefficient: term.coefficient.to_string(),
            order: term.order,
            base: term.base,
        };
        Self { text: formula.to_string(), terms: formula.terms().iter().map(term).collect() }
    }
}

#[derive(Serialize)]
pub struct Record {
    pub puzzle: &'static str,
    pub part: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dims: Option<u64>,
    pub solver: &'static str,
    pub input: String,
    pub answer: String,
    pub parse_ns: u128,
    pub solve_ns: u128,
    #[serde(flatten, serialize_with = "verdict_fields")]
    pub verdict: Verdict,
}

fn verdict_fields<S: Serializer>(verdict: &Verdict, serializer: S) -> Result<S::Ok, S::Error> {
    let expected = match verdict {
        Verdict::Differs { expected } => Some(("expected", expected.to_string())),
        _ => None,
    };
    serializer.collect_map([("verdict", verdict.name().to_owned())].into_iter().chain(expected))
}

/// Columns of the table. From the answer on, they are numbers and align to the right.
const SOLVER: usize = 2;
const ANSWER: usize = 4;
/// A longer answer is printed whole, but does not widen the other rows.
const WIDEST_ANSWER: usize = 40;

impl Report {
    pub fn print(&self, json: bool) -> Result<()> {
        terminal::output(|out| {
            if json { writeln!(out, "{}", serde_json::to_string(self)?) } else { self.table(out) }
        })
    }

    fn table(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.results.is_empty() {
            return Ok(());
        }
        let heading = ["puzzle", "part", "solver", "input", "answer", "parse", "solve", "verdict"]
            .map(String::from);
        let rows = self.results.iter().map(|record| (record.cells(), Style::new(), record.style()));
        let rows: Vec<([String; 8], Style, Style)> =
            [(heading, FAINT, FAINT)].into_iter().chain(rows).collect();
        let widest = |i: usize| rows.iter().map(|(cells, ..)| cells[i].width()).max().unwrap_or(0);
        let mut widths: [usize; 7] = std::array::from_fn(widest);
        widths[ANSWER] = widths[ANSWER].min(WIDEST_ANSWER);
        for ([cells @ .., verdict], style, verdict_style) in &rows {
            write!(out, "{style}")?;
            for i in (0..cells.len()).filter(|&i| i != SOLVER || self.names_solvers) {
                let gap = " ".repeat(widths[i].saturating_sub(cells[i].width()));
                let (left, right) = if i < ANSWER { ("", &*gap) } else { (&*gap, "") };
                write!(out, "{left}{}{right}  ", cells[i])?;
            }
            writeln!(out, "{verdict_style}{verdict}{verdict_style:#}")?;
        }
        if let Some(Formula { text, .. }) = &self.formula {
            let one_term_a_line = text.replace(" + ", "\n  + ").replace(" - ", "\n  - ");
            writeln!(
                out,
                "\nActive cubes in D dimensions, with k = D - 2, 0^0 = 1 and no term whose C(k,j) is 0:"
            )?;
            writeln!(out, "    {one_term_a_line}")?;
        }
        Ok(())
    }
}

impl Record {
    fn cells(&self) -> [String; 8] {
        let part =
            self.dims.map(|dims| format!("{dims}D")).or(self.part.map(|part| part.to_string()));
        [
            self.puzzle.into(),
            part.unwrap_or_default(),
            self.solver.into(),
            self.input.clone(),
            self.answer.clone(),
            duration(self.parse_ns),
            duration(self.solve_ns),
            self.verdict.to_string(),
        ]
    }

    fn style(&self) -> Style {
        match self.verdict {
            Verdict::Correct => GOOD,
            Verdict::Differs { .. } | Verdict::Rejected { .. } => BAD,
            Verdict::Sample => CAUTION,
            Verdict::Unknown => Style::new(),
        }
    }
}

/// Three digits, in the unit that suits them.
#[expect(clippy::cast_precision_loss, reason = "three digits are kept")]
fn duration(nanoseconds: u128) -> String {
    let (scale, unit) = match nanoseconds {
        ..1000 => return format!("{nanoseconds} ns"),
        1000..999_500 => (1e3, "µs"),
        999_500..999_500_000 => (1e6, "ms"),
        _ => (1e9, "s"),
    };
    let value = nanoseconds as f64 / scale;
    let decimals = usize::from(value < 9.995) + usize::from(value < 99.95);
    format!("{value:.decimals$} {unit}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_have_three_digits() {
        let shown = [999, 1000, 9_996, 123_456, 999_600, 31_400_000_000].map(duration);
        assert_eq!(shown, ["999 ns", "1.00 µs", "10.0 µs", "123 µs", "1.00 ms", "31.4 s"]);
    }

    #[test]
    fn the_table_is_aligned() {
        let record = |puzzle, answer: &str, solve_ns| Record {
            puzzle,
            part: Some(1),
            dims: None,
            solver: "fast",
            input: "é.txt".into(),
            answer: answer.into(),
            parse_ns: 210,
            solve_ns,
            verdict: Verdict::Unknown,
        };
        let report = Report {
            simd: "avx2",
            names_solvers: false,
            formula: None,
            results: vec![record("nebula", "11567000", 52_000), record("cubes", "112", 90)],
        };
        let mut out = anstream::StripStream::new(Vec::new());
        report.table(&mut out).unwrap();
        let expected = "\
puzzle  part  input    answer   parse    solve  verdict
nebula  1     é.txt  11567000  210 ns  52.0 µs  unknown
cubes   1     é.txt       112  210 ns    90 ns  unknown
";
        assert_eq!(String::from_utf8(out.into_inner()).unwrap(), expected);
    }
}
