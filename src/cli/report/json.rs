//! Rows as one JSON object. A long hunt's are printed as they come, so that they fill no memory.

use std::{fmt::Write, mem};

use advent_automata::{
    SimdLevel,
    cubes::{Formula, Term},
};
use anyhow::Result;
use serde::Serialize;

use super::{Renderer, ResultRow};
use crate::terminal;

const MOST_HELD: usize = 1 << 16;

pub struct Json {
    held: String,
    comma: &'static str,
}

impl Json {
    pub fn new(simd: SimdLevel) -> Self {
        Self { held: format!(r#"{{"simd":"{}","results":["#, simd.name()), comma: "" }
    }

    fn print(&mut self) -> Result<()> {
        let held = mem::take(&mut self.held);
        terminal::output(|out| out.write_all(held.as_bytes()))
    }
}

impl Renderer for Json {
    fn pass(&mut self, row: &ResultRow) -> Result<()> {
        write!(self.held, "{}{}", mem::replace(&mut self.comma, ","), terminal::json(row)?)?;
        if self.held.len() > MOST_HELD { self.print() } else { Ok(()) }
    }

    fn finish(&mut self, rows: &[ResultRow], formula: Option<&Formula>) -> Result<()> {
        rows.iter().try_for_each(|row| self.pass(row))?;
        self.held += "]";
        if let Some(formula) = formula {
            let term = |Term { coefficient, order, base, .. }: &Term| TermFields {
                coefficient: coefficient.to_string(),
                order: *order,
                base: *base,
            };
            let terms = formula.terms().iter().map(term).collect();
            let fields = FormulaFields { text: formula.to_string(), terms };
            write!(self.held, r#","formula":{}"#, terminal::json(&fields)?)?;
        }
        self.held += "}\n";
        self.print()
    }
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
