//! A report as a table.

use std::io::{self, Write};

use advent_automata::printable;
use clap::builder::styling::Style;
use unicode_width::UnicodeWidthStr;

use super::{Formula, Record, Report};
use crate::{
    answers::Verdict,
    terminal::{BAD, CAUTION, FAINT, GOOD},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Table {
    Plain,
    WithSolver,
    Benchmark,
}

#[derive(Clone, Copy, PartialEq)]
enum Align {
    Left,
    Right,
}

/// A longer cell is printed whole, but does not widen the other rows.
const WIDEST_ANSWER: usize = 40;

pub(super) fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let Some(first) = report.results.first() else { return Ok(()) };
    let rows: Vec<Vec<Cell>> = report.results.iter().map(|record| cells(report, record)).collect();
    let heading: Vec<Cell> = cells(report, first)
        .into_iter()
        .map(|(name, align, _)| (name, align, name.into()))
        .collect();
    let widest = |i: usize| {
        let widest = rows.iter().chain([&heading]).map(|row| row[i].2.width()).max().unwrap_or(0);
        if heading[i].0 == "answer" { widest.min(WIDEST_ANSWER) } else { widest }
    };
    let widths: Vec<usize> = (0..heading.len()).map(widest).collect();
    writeln!(out, "{FAINT}{}verdict{FAINT:#}", aligned(&heading, &widths))?;
    for (record, row) in report.results.iter().zip(&rows) {
        let (style, verdict) = verdict(record);
        writeln!(out, "{}{style}{}{style:#}", aligned(row, &widths), printable(&verdict))?;
        for line in record.answer.lines().filter(|_| record.answer.contains('\n')) {
            writeln!(out, "    {}", printable(line))?;
        }
    }
    if report.table == Table::Benchmark {
        write_total(out, &report.results)?;
    }
    if let Some(Formula { text, .. }) = &report.formula {
        writeln!(
            out,
            "\nThe active cubes in D dimensions are this sum, where k = D - 2 and 0^0 = 1."
        )?;
        writeln!(out, "A term is left out if its C(k,j) is 0.")?;
        writeln!(out, "    {}", text.replace(" + ", "\n  + ").replace(" - ", "\n  - "))?;
    }
    Ok(())
}

/// A column's name and alignment, and one row's text in it.
type Cell = (&'static str, Align, String);

fn cells(report: &Report, record: &Record) -> Vec<Cell> {
    let part =
        record.dims.map(|dims| format!("{dims}D")).or(record.part.map(|part| part.to_string()));
    let answer = if record.answer.contains('\n') { "see below" } else { &record.answer };
    let mut cells = vec![
        ("puzzle", Align::Left, record.puzzle.into()),
        ("part", Align::Left, part.unwrap_or_default()),
    ];
    if report.table != Table::Plain {
        cells.push(("solver", Align::Left, record.solver.into()));
    }
    if report.table != Table::Benchmark {
        cells.push(("input", Align::Left, printable(&record.input)));
    }
    cells.push(("answer", Align::Right, printable(answer)));
    cells.push(("parse", Align::Right, duration(record.parse_ns)));
    cells.push(("solve", Align::Right, duration(record.solve_ns)));
    if let Some(spread) = record.spread {
        let rivals = report.results.iter().filter(|rival| rival.question == record.question);
        let fastest = rivals.map(|rival| rival.solve_ns).min().unwrap_or(0);
        let spread =
            if record.runs > Some(1) { format!("{:.0}%", 100.0 * spread) } else { "-".into() };
        cells.push(("spread", Align::Right, spread));
        cells.push((
            "ratio",
            Align::Right,
            three_digits(record.solve_ns.max(1), fastest.max(1)) + "×",
        ));
    }
    cells
}

fn aligned(row: &[Cell], widths: &[usize]) -> String {
    let mut line = String::new();
    for ((_, align, text), width) in row.iter().zip(widths) {
        let gap = " ".repeat(width.saturating_sub(text.width()));
        line.extend(if *align == Align::Left { [text, &gap, "  "] } else { [&gap, text, "  "] });
    }
    line
}

fn verdict(record: &Record) -> (Style, String) {
    match (&record.verdict, record.differs_from) {
        (Verdict::Correct, _) => (GOOD, record.verdict.to_string()),
        (Verdict::Sample | Verdict::Unknown, Some(other)) => (BAD, format!("differs from {other}")),
        (Verdict::Sample, None) => (CAUTION, record.verdict.to_string()),
        (Verdict::Unknown, None) => (Style::new(), record.verdict.to_string()),
        (wrong, _) => (BAD, wrong.to_string()),
    }
}

fn write_total(out: &mut dyn Write, records: &[Record]) -> io::Result<()> {
    let defaults = records.iter().filter(|record| record.is_default);
    let (parse, solve) =
        defaults.fold((0, 0), |(parse, solve), it| (parse + it.parse_ns, solve + it.solve_ns));
    if parse + solve == 0 {
        return Ok(());
    }
    let [total, parse, solve] = [parse + solve, parse, solve].map(duration);
    writeln!(
        out,
        "\nThe default solvers take {total} in total: {parse} to parse and {solve} to solve."
    )
}

/// Three digits, in the unit that suits them.
fn duration(nanoseconds: u64) -> String {
    match nanoseconds {
        ..1000 => format!("{nanoseconds} ns"),
        1000..999_500 => three_digits(nanoseconds, 1000) + " µs",
        999_500..999_500_000 => three_digits(nanoseconds, 1_000_000) + " ms",
        _ => three_digits(nanoseconds, 1_000_000_000) + " s",
    }
}

#[expect(clippy::cast_precision_loss, reason = "three digits are kept")]
fn three_digits(amount: u64, unit: u64) -> String {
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

    fn printed(table: Table, answers: [&str; 2]) -> String {
        let record = |solver, answer: &str, solve_ns| Record {
            puzzle: "cubes",
            part: Some(1),
            dims: None,
            solver,
            input: "é.txt".into(),
            answer: answer.into(),
            parse_ns: 210,
            solve_ns,
            runs: Some(9),
            spread: (table == Table::Benchmark).then_some(0.02),
            verdict: Verdict::Unknown,
            differs_from: (table == Table::Benchmark && solver == "mine").then_some("fast"),
            question: 0,
            is_default: solver == "fast",
        };
        let mut report = Report::new("avx2", table);
        report.results = vec![record("fast", answers[0], 52_000), record("mine", answers[1], 90)];
        let mut out = anstream::StripStream::new(Vec::new());
        write(&mut out, &report).unwrap();
        String::from_utf8(out.into_inner()).unwrap()
    }

    #[test]
    fn the_table_is_aligned_and_an_answer_stays_text() {
        let expected = "\
puzzle  part  input     answer   parse    solve  verdict
cubes   1     é.txt  \\u{1b}[2J  210 ns  52.0 µs  unknown
cubes   1     é.txt  see below  210 ns    90 ns  unknown
     #
    #\\u{202e}
";
        assert_eq!(printed(Table::Plain, ["\x1b[2J", " #\n#\u{202E}"]), expected);
    }

    #[test]
    fn a_benchmark_has_ratios_to_the_fastest_and_a_total_for_the_default() {
        let expected = "\
puzzle  part  solver  answer   parse    solve  spread  ratio  verdict
cubes   1     fast       112  210 ns  52.0 µs      2%   578×  unknown
cubes   1     mine        -1  210 ns    90 ns      2%  1.00×  differs from fast

The default solvers take 52.2 µs in total: 210 ns to parse and 52.0 µs to solve.
";
        assert_eq!(printed(Table::Benchmark, ["112", "-1"]), expected);
    }
}
