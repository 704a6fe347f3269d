//! Times as a table for a README. It has no answers, since those are not for publishing.

use super::{
    row::{ResultRow, Total},
    units::{duration, parse_time},
};
use crate::model::Verdict;

pub fn table(rows: &[ResultRow]) -> String {
    let Some(first) = rows.first() else { return String::new() };
    let heading = first.year.map_or("Puzzle".into(), |year| year.to_string());
    let mut lines = vec![
        format!("| {heading} | Part | Solver | Parse | Solve | Total |"),
        "| --- | --- | --- | ---: | ---: | ---: |".into(),
    ];
    for row in rows {
        let caveat = match row.verdict {
            _ if row.is_wrong() => " (wrong)",
            _ if row.is_in_doubt => " (not checked)",
            Verdict::Sample => " (on a sample)",
            _ => "",
        };
        let part = row.part.unwrap_or(0);
        let times = times(row.parse_ns, row.solve_ns);
        lines.push(format!("| {} | {part} | `{}`{caveat} | {times} |", row.puzzle, row.solver));
    }
    if let Some(Total { parse_ns, solve_ns }) = Total::of(rows) {
        lines.push(format!("| **Total** | | default solvers | {} |", times(parse_ns, solve_ns)));
    }
    lines.join("\n") + "\n"
}

fn times(parse_ns: u64, solve_ns: u64) -> String {
    format!("{} | {} | {}", parse_time(parse_ns), duration(solve_ns), duration(parse_ns + solve_ns))
}
