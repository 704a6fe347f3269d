//! The words for how a benchmark compares with the last one.

use super::{
    row::{Benchmark, ResultRow},
    units::{duration, three_digits},
};
use crate::model::Median;

/// Returns a paragraph with each time that has changed by more than its noise. It is empty for a first
/// benchmark.
pub fn since_last_time(rows: &[ResultRow]) -> String {
    let compared: Vec<Vec<String>> = rows.iter().filter_map(changes_in).collect();
    match compared.concat() {
        _ if compared.is_empty() => String::new(),
        lines if lines.is_empty() => {
            "\nNo time has changed by more than its noise since the last benchmark.\n".into()
        }
        lines => format!("\nSince the last benchmark:\n{}", lines.concat()),
    }
}

/// Returns a line for each change, or `None` if the row is wrong or has nothing to be compared with.
fn changes_in(row: &ResultRow) -> Option<Vec<String>> {
    let Benchmark { spread, parse_spread, previous, fastest_ns, .. } = row.benchmark.as_ref()?;
    let previous = fastest_ns.and(previous.as_ref())?;
    let line = |what: String| {
        format!("  {} part {}, {}: {what}\n", row.puzzle, row.part.unwrap_or(0), row.solver)
    };
    if previous.answer != row.answer {
        return Some(vec![line("its answer has changed".into())]);
    }
    let parse = Median { nanoseconds: row.parse_ns, spread: *parse_spread };
    let solve = Median { nanoseconds: row.solve_ns, spread: *spread };
    let changes = [change("parse", previous.parse, parse), change("solve", previous.solve, solve)];
    Some(changes.into_iter().flatten().map(line).collect())
}

fn change(step: &str, before: Median, now: Median) -> Option<String> {
    let [old, new] = [before, now].map(|time| time.nanoseconds.max(1));
    let factor = three_digits(old.max(new), old.min(new));
    let way = if new < old { "fast" } else { "slow" };
    let words = format!("{step} {} → {}, {factor}× as {way}", duration(old), duration(new));
    now.differs_from(before).then_some(words)
}
