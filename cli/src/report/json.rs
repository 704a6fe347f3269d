//! Rows as one JSON object. The rows of a long search through random inputs are printed as they come, so that
//! they do not fill the memory.

use std::{fmt::Write, mem};

use advent_automata::{
    SimdLevel,
    cubes::{Formula, Term},
};
use harness::printable;
use serde::Serialize;

use super::row::ResultRow;

const MOST_HELD: usize = 1 << 16;

pub struct Json {
    /// The text that is not printed yet.
    held: String,
    has_results: bool,
}

#[derive(Serialize)]
struct FormulaFields {
    text: String,
    terms: Vec<TermFields>,
}

#[derive(Serialize)]
struct TermFields {
    coefficient: String,
    order: u32,
    base: u32,
}

impl Json {
    pub fn new(simd: SimdLevel) -> Self {
        Self { held: format!(r#"{{"simd":"{}","results":["#, simd.name()), has_results: false }
    }

    /// Adds a row that will not change any more. Returns text to print once enough of it has built up.
    pub fn stream(&mut self, row: &ResultRow) -> Option<String> {
        self.add(row);
        (self.held.len() > MOST_HELD).then(|| mem::take(&mut self.held))
    }

    /// Adds the remaining rows and the formula, and returns all the text that is not printed yet.
    pub fn finish(mut self, rows: &[ResultRow], formula: Option<&Formula>) -> String {
        for row in rows.iter().filter(|row| row.has_answer()) {
            self.add(row);
        }
        self.held += "]";
        if let Some(formula) = formula {
            self.held += r#","formula":"#;
            self.held += &encode(&formula_fields(formula));
        }
        self.held + "}\n"
    }

    fn add(&mut self, result: &ResultRow) {
        if self.has_results {
            self.held += ",";
        }
        self.held += &encode(result);
        self.has_results = true;
    }
}

fn formula_fields(formula: &Formula) -> FormulaFields {
    let fields = |term: &Term| TermFields {
        coefficient: term.coefficient.to_string(),
        order: term.order,
        base: term.base,
    };
    FormulaFields { text: formula.to_string(), terms: formula.terms().iter().map(fields).collect() }
}

/// Returns `value` as JSON that is safe to print. JSON may hold any character above the ASCII controls, but
/// those that a terminal would obey are written as escapes too.
pub fn encode(value: &impl Serialize) -> String {
    let mut text = String::new();
    for symbol in serde_json::to_string(value).expect("all our keys are strings").chars() {
        if matches!(symbol, ' '..='~') || printable(&symbol.to_string()).starts_with(symbol) {
            text.push(symbol);
        } else {
            let _ = write!(text, "\\u{:04x}", u32::from(symbol));
        }
    }
    text
}
