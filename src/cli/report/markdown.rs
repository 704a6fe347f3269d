//! Times as a table for a README. It has no answers, since those are not for publishing.

use advent_automata::cubes::Formula;
use anyhow::Result;

use super::{
    Renderer, ResultRow,
    row::{duration, parse_time, total},
};
use crate::{answers::Verdict, terminal};

pub struct Markdown;

impl Renderer for Markdown {
    fn finish(&mut self, rows: &[ResultRow], _: Option<&Formula>) -> Result<()> {
        let Some(first) = rows.first() else { return Ok(()) };
        let times = |parse: u64, solve: u64| {
            format!("{} | {} | {}", parse_time(parse), duration(solve), duration(parse + solve))
        };
        let heading = first.year.map_or("Puzzle".into(), |year| year.to_string());
        let mut lines = vec![
            format!("| {heading} | Part | Solver | Parse | Solve | Total |"),
            "| --- | --- | --- | ---: | ---: | ---: |".into(),
        ];
        for row in rows {
            let caveat = match row.verdict {
                _ if row.is_wrong() => " (wrong)",
                Verdict::Sample => " (on a sample)",
                _ => "",
            };
            let (part, times) = (row.part.unwrap_or(0), times(row.parse_ns, row.solve_ns));
            lines.push(format!("| {} | {part} | `{}`{caveat} | {times} |", row.puzzle, row.solver));
        }
        let (parse, solve) = total(rows);
        if parse + solve > 0 {
            lines.push(format!("| **Total** | | default solvers | {} |", times(parse, solve)));
        }
        terminal::line(lines.join("\n"))
    }
}
