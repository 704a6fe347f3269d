//! The results of a command, one record for each answer. These types are also its JSON.

mod table;

use advent_automata::{
    cubes,
    runner::{Solver, Timed},
};
use anyhow::Result;
use serde::{Serialize, Serializer};

pub use self::table::Table;
use crate::{answers::Verdict, select::Question, terminal};

#[derive(Serialize)]
pub struct Report {
    #[serde(skip)]
    table: Table,
    simd: &'static str,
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
    puzzle: &'static str,
    part: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dims: Option<u64>,
    solver: &'static str,
    input: String,
    answer: String,
    parse_ns: u64,
    solve_ns: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    runs: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spread: Option<f64>,
    #[serde(flatten, serialize_with = "verdict_fields")]
    pub verdict: Verdict,
    /// The first solver to answer this question, if its answer was another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub differs_from: Option<&'static str>,
    /// The index of that first solver's record, which all answers to one question share.
    #[serde(skip)]
    question: usize,
    #[serde(skip)]
    is_default: bool,
}

fn verdict_fields<S: Serializer>(verdict: &Verdict, serializer: S) -> Result<S::Ok, S::Error> {
    let expected = match verdict {
        Verdict::Differs { expected } => Some(("expected", expected.as_str())),
        _ => None,
    };
    serializer.collect_map([("verdict", verdict.name())].into_iter().chain(expected))
}

impl Record {
    pub fn is_wrong(&self) -> bool {
        self.verdict.is_wrong() || self.differs_from.is_some()
    }
}

impl Report {
    pub fn new(simd: &'static str, table: Table) -> Self {
        Self { table, simd, results: Vec::new(), formula: None }
    }

    /// The answers to this question start at index `first`.
    pub fn add(
        &mut self,
        question: &Question,
        solver: &Solver,
        timed: &Timed,
        verdict: Verdict,
        first: usize,
    ) {
        let Timed { answer, samples } = timed;
        let is_benchmark = self.table == Table::Benchmark;
        let other = self.results.get(first).filter(|other| other.answer != *answer);
        let default = question.puzzle.solvers_of(question.part).next();
        self.results.push(Record {
            puzzle: question.puzzle.name(),
            part: question.change.dims.is_none().then_some(question.part),
            dims: question.change.dims,
            solver: solver.name,
            input: question.input.name.clone(),
            answer: answer.clone(),
            parse_ns: samples.parse(),
            solve_ns: samples.solve(),
            runs: is_benchmark.then_some(samples.runs),
            spread: is_benchmark.then(|| samples.spread()),
            verdict,
            differs_from: other.map(|other| other.solver),
            question: first,
            is_default: default.is_some_and(|default| default.name == solver.name),
        });
    }

    pub fn print(&self, json: bool) -> Result<()> {
        if json { terminal::json(self) } else { terminal::output(|out| table::write(out, self)) }
    }
}
