//! Rows as a table that fits 80 columns.

use std::io::{self, Write};

use advent_automata::{cubes::Formula, harness::printable};
use anyhow::Result;
use clap::builder::styling::Style;
use unicode_width::UnicodeWidthStr;

use self::Column::{Answer, Input, Parse, Part, Puzzle, Ratio, Solve, Solver, Spread};
use super::{
    Renderer, ResultRow,
    row::{duration, parse_time, three_digits, total},
};
use crate::{
    answers::Verdict,
    puzzle::Question,
    terminal::{self, BAD, CAUTION, FAINT, GOOD},
};

const SCREEN: usize = 80;
/// The room that a verdict needs. Its reason may go on the next line.
const VERDICT: usize = "unknown".len();
/// Advent of Code's answers have up to this many digits.
const USUAL_ANSWER: usize = 15;
/// A longer answer is printed whole, but does not widen the other rows.
const WIDEST_ANSWER: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Column {
    Puzzle,
    Part,
    Solver,
    Input,
    Answer,
    Parse,
    Solve,
    Spread,
    Ratio,
}

/// A command's columns, and the one that goes if they do not fit.
pub struct Layout(&'static [Column], Column);

impl Layout {
    pub const RUN: Self = Self(&[Puzzle, Part, Input, Answer, Parse, Solve], Input);
    pub const CHECK: Self = Self(&[Puzzle, Part, Solver, Input, Answer], Input);
    pub const BENCH: Self =
        Self(&[Puzzle, Part, Solver, Answer, Parse, Solve, Spread, Ratio], Spread);
}

pub struct Table {
    layout: Layout,
    /// The widths that rows still to come are known or likely to need.
    foreseen: Vec<(Column, usize)>,
    /// Only their input tells worked examples apart.
    has_examples: bool,
    /// These are fixed when the first row is printed.
    columns: Vec<(Column, usize)>,
    printed: usize,
}

impl Table {
    pub fn new(layout: Layout, questions: &[Question]) -> Self {
        let mut foreseen = vec![(Parse, 7), (Solve, 7), (Ratio, 7)];
        for Question { puzzle, input, solvers, .. } in questions {
            foreseen
                .extend([(Puzzle, puzzle.name().width()), (Input, printable(&input.name).width())]);
            foreseen.extend(solvers.iter().map(|solver| (Solver, solver.name.width())));
        }
        let has_examples = questions.iter().any(|it| it.input.name.starts_with("example"));
        Self { layout, foreseen, has_examples, columns: Vec::new(), printed: 0 }
    }

    fn fix_columns(&mut self, rows: &[ResultRow], more_may_come: bool) {
        let width = |&column: &Column| {
            let foreseen = self.foreseen.iter().filter(|it| more_may_come && it.0 == column);
            let cells = rows.iter().map(|row| column.cell(row).width());
            let cells = cells.filter(|&width| column != Answer || width <= WIDEST_ANSWER);
            let widest = cells.chain(foreseen.map(|it| it.1)).fold(column.name().len(), usize::max);
            (column, widest)
        };
        let mut columns: Vec<(Column, usize)> = self.layout.0.iter().map(width).collect();
        let needed = |columns: &[(Column, usize)]| {
            columns.iter().map(|it| it.1 + 2).sum::<usize>() + VERDICT
        };
        let verdicts = rows.iter().map(|row| verdict(row).1.width());
        let longest = verdicts.fold(VERDICT, usize::max);
        if needed(&columns) + longest - VERDICT > SCREEN
            && !(self.layout.1 == Input && self.has_examples)
        {
            columns.retain(|it| it.0 != self.layout.1);
        }
        let spare = SCREEN.saturating_sub(needed(&columns));
        for (_, width) in columns.iter_mut().filter(|it| more_may_come && it.0 == Answer) {
            *width = USUAL_ANSWER.clamp(*width, *width + spare);
        }
        self.columns = columns;
    }

    fn write_new(
        &mut self,
        out: &mut dyn Write,
        rows: &[ResultRow],
        more_may_come: bool,
    ) -> io::Result<()> {
        if self.printed == 0 {
            self.fix_columns(rows, more_may_come);
            writeln!(out, "{FAINT}{}verdict{FAINT:#}", self.aligned(Column::name))?;
        }
        for row in &rows[self.printed..] {
            let cells = self.aligned(|column| column.cell(row));
            let (style, verdict) = verdict(row);
            let verdict = printable(&verdict);
            match verdict.split_once(' ').filter(|_| cells.width() + verdict.width() > SCREEN) {
                Some((word, reason)) => {
                    writeln!(
                        out,
                        "{cells}{style}{word}{style:#}\n{style}{reason:>SCREEN$}{style:#}"
                    )?;
                }
                None => writeln!(out, "{cells}{style}{verdict}{style:#}")?,
            }
            for line in row.answer.lines().filter(|_| row.answer.contains('\n')) {
                writeln!(out, "    {}", printable(line))?;
            }
        }
        Ok(())
    }

    fn aligned(&self, cell: impl Fn(Column) -> String) -> String {
        let mut line = String::new();
        for &(column, width) in &self.columns {
            let text = cell(column);
            let gap = " ".repeat(width.saturating_sub(text.width()));
            let is_a_name = matches!(column, Puzzle | Part | Solver | Input);
            line.extend(if is_a_name { [&text, &gap, "  "] } else { [&gap, &text, "  "] });
        }
        line
    }
}

impl Renderer for Table {
    fn show(&mut self, rows: &[ResultRow], more_may_come: bool) -> Result<()> {
        if rows.len() > self.printed {
            terminal::output(|out| self.write_new(out, rows, more_may_come))?;
            self.printed = rows.len();
        }
        Ok(())
    }

    fn finish(&mut self, rows: &[ResultRow], formula: Option<&Formula>) -> Result<()> {
        self.show(rows, false)?;
        let (parse, solve) = total(rows);
        if self.layout.0.contains(&Ratio) && parse + solve > 0 {
            let [total, parse, solve] = [parse + solve, parse, solve].map(duration);
            terminal::line(format_args!(
                "\nThe default solvers take {total} in total: {parse} to parse, {solve} to solve."
            ))?;
        }
        let Some(formula) = formula else { return Ok(()) };
        let sum = formula.to_string().replace(" + ", "\n  + ").replace(" - ", "\n  - ");
        terminal::line(format_args!(
            "\nThe active cubes in D dimensions are this sum, where k = D - 2 and 0^0 = 1.\n\
             A term is left out if its C(k,j) is 0.\n    {sum}"
        ))
    }
}

impl Column {
    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn cell(self, row: &ResultRow) -> String {
        match (self, &row.benchmark) {
            (Puzzle, _) => row.puzzle.into(),
            (Part, _) => {
                row.part.map_or(format!("{}D", row.dims.unwrap_or(0)), |it| it.to_string())
            }
            (Solver, _) => row.solver.clone(),
            (Input, _) => printable(&row.input),
            (Answer, _) if row.answer.contains('\n') => {
                row.letters.clone().unwrap_or("see below".into())
            }
            (Answer, _) => printable(&row.answer),
            (Parse, _) => parse_time(row.parse_ns),
            (Solve, _) => duration(row.solve_ns),
            (Spread, Some(it)) if it.runs > 1 => format!("{:.0}%", 100.0 * it.spread),
            (Ratio, Some(it)) => three_digits(row.solve_ns.max(1), it.fastest_ns.max(1)) + "×",
            (Spread | Ratio, _) => "-".into(),
        }
    }
}

fn verdict(row: &ResultRow) -> (Style, String) {
    match (&row.verdict, &row.differs_from) {
        (Verdict::Correct, _) => (GOOD, row.verdict.to_string()),
        (Verdict::Sample | Verdict::Unknown, Some(other)) => (BAD, format!("differs from {other}")),
        (Verdict::Sample, None) => (CAUTION, row.verdict.to_string()),
        (Verdict::Unknown, None) => (Style::new(), row.verdict.to_string()),
        (wrong, _) => (BAD, wrong.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Benchmark;

    fn row(solver: &str, answer: &str, solve_ns: u64) -> ResultRow {
        ResultRow {
            puzzle: "cubes",
            year: None,
            part: Some(1),
            letters: None,
            dims: None,
            solver: solver.into(),
            input: "é.txt".into(),
            answer: answer.into(),
            parse_ns: 210,
            solve_ns,
            benchmark: Some(Benchmark { runs: 9, spread: 0.02, fastest_ns: 90 }),
            verdict: Verdict::Unknown,
            differs_from: (solver == "mine").then(|| "fast".into()),
            mistakes: None,
            is_default: solver == "fast",
        }
    }

    fn printed(layout: Layout, rows: &[ResultRow]) -> String {
        let mut out = anstream::StripStream::new(Vec::new());
        Table::new(layout, &[]).write_new(&mut out, rows, false).unwrap();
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
        let rows = [row("fast", "\x1b[2J", 52_000), row("fast", " #\n#\u{202E}", 90)];
        assert_eq!(printed(Layout::RUN, &rows), expected);
    }

    #[test]
    fn a_benchmark_has_ratios_to_the_fastest() {
        let expected = "\
puzzle  part  solver  answer   parse    solve  spread  ratio  verdict
cubes   1     fast       112  210 ns  52.0 µs      2%   578×  unknown
cubes   1     mine        -1  210 ns    90 ns      2%  1.00×  differs from fast
";
        assert_eq!(
            printed(Layout::BENCH, &[row("fast", "112", 52_000), row("mine", "-1", 90)]),
            expected
        );
    }

    #[test]
    fn a_wrong_answer_of_fifteen_digits_fits_the_screen() {
        let digits = "123456789012345";
        for layout in [Layout::RUN, Layout::CHECK, Layout::BENCH] {
            let mut row = row("reference", digits, 1_234_567);
            row.input = "../input/foobar/nebula.txt".into();
            row.verdict = Verdict::Differs { expected: digits.into() };
            let table = printed(layout, &[row]);
            assert!(table.lines().all(|line| line.width() <= SCREEN), "{table}");
            assert!(table.contains("wrong") && table.contains("(expected 123456789012345)"));
        }
    }
}
