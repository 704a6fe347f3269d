//! Times as a table for a README. It has no answers, since those are not for publishing.

use itertools::Itertools;

use super::{
    row::{ResultRow, State, Total},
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
    for row in rows.iter().filter(|row| !row.is_a_guest) {
        let caveat = match row.verdict {
            _ if row.is_wrong => " (wrong)",
            _ if row.state == State::InDoubt => " (not checked)",
            _ if row.state == State::Failed => " (failed)",
            _ if row.state == State::NotWritten => " (not written yet)",
            Verdict::Sample => " (on a sample)",
            _ => "",
        };
        let part = row.part.unwrap_or(0);
        let times =
            if row.has_answer() { times(row.parse_ns, row.solve_ns) } else { "- | - | -".into() };
        lines.push(format!("| {} | {part} | `{}`{caveat} | {times} |", row.puzzle, row.solver));
    }
    if let Some(Total { parse_ns, solve_ns }) = Total::of(rows) {
        let gaps = rows.iter().filter(|row| row.is_default && !row.has_answer());
        let lacking =
            gaps.map(|row| format!("{} part {}", row.puzzle, row.part.unwrap_or(0))).join(", ");
        let without = if lacking.is_empty() { lacking } else { format!(", without {lacking}") };
        lines.push(format!(
            "| **Total** | | default solvers{without} | {} |",
            times(parse_ns, solve_ns)
        ));
    }
    lines.join("\n") + "\n"
}

fn times(parse_ns: u64, solve_ns: u64) -> String {
    format!("{} | {} | {}", parse_time(parse_ns), duration(solve_ns), duration(parse_ns + solve_ns))
}
