//! Rows as a table that fits 80 columns.

use advent_automata::cubes::Formula;
use clap::builder::styling::Style;
use harness::printable;
use unicode_width::UnicodeWidthStr;

use self::Column::{
    Answer, Input, Parse, ParseNoise, Part, Puzzle, Ratio, Solve, SolveNoise, Solver,
};
use super::{
    changes::since_last_time,
    row::{Benchmark, Layout, ResultRow, State, Total},
    terminal::{BAD, CAUTION, FAINT, GOOD},
    units::{duration, parse_time, three_digits},
};
use crate::model::{Question, Verdict};

const SCREEN: usize = 80;
/// The room that a verdict needs. Its reason may go on the next line.
const VERDICT: usize = "unknown".len();
/// The width to expect of an answer. Advent of Code's have up to this many digits.
const USUAL_ANSWER: usize = 15;
/// The width of a time such as `27.7 µs`.
const USUAL_TIME: usize = 7;
/// The most that an answer can widen its column to. A longer one is printed whole, but does not widen the
/// other rows.
const WIDEST_ANSWER: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Column {
    Puzzle,
    Part,
    Solver,
    Input,
    Answer,
    Parse,
    ParseNoise,
    Solve,
    SolveNoise,
    Ratio,
}

#[derive(Clone, Copy)]
struct Slot {
    column: Column,
    width: usize,
}

pub struct Table {
    layout: Layout,
    /// The widths that rows still to come are known or likely to need.
    foreseen: Vec<Slot>,
    /// The columns that are dropped if the table would be too wide.
    dispensable: &'static [Column],
    /// The columns and their widths, which are fixed when the first row is printed.
    slots: Vec<Slot>,
    printed_rows: usize,
}

impl Table {
    pub fn new(layout: Layout, questions: &[Question]) -> Self {
        let mut foreseen = Vec::new();
        let mut foresee = |column: Column, width: usize| foreseen.push(Slot { column, width });
        foresee(Ratio, "1000×".width());
        for column in [Parse, Solve] {
            foresee(column, USUAL_TIME);
        }
        for column in [ParseNoise, SolveNoise] {
            foresee(column, "±10%".width());
        }
        for question in questions {
            foresee(Puzzle, question.puzzle.name().width());
            foresee(Input, printable(&question.input.name.to_string()).width());
            for solver in &question.solvers {
                foresee(Solver, solver.name.width());
            }
        }
        let is_example = |question: &Question| question.input.name.is_example();
        let dispensable: &[Column] = match layout {
            Layout::Bench => &[ParseNoise, SolveNoise],
            // Only their input tells worked examples apart.
            _ if questions.iter().any(is_example) => &[],
            _ => &[Input],
        };
        Self { layout, foreseen, dispensable, slots: Vec::new(), printed_rows: 0 }
    }

    /// Returns the text of the rows that are not printed yet, with the heading before the first.
    pub fn new_lines(&mut self, rows: &[ResultRow], more_may_come: bool) -> String {
        let rows: Vec<&ResultRow> = rows.iter().filter(|row| row.state != State::Failed).collect();
        let mut text = String::new();
        if self.printed_rows == 0 && !rows.is_empty() {
            self.slots = self.fit_columns(&rows, more_may_come);
            text = format!("{FAINT}{}verdict{FAINT:#}\n", self.aligned(Column::heading));
        }
        text.extend(rows[self.printed_rows..].iter().map(|row| self.lines_of(row)));
        self.printed_rows = rows.len();
        text
    }

    /// Makes the next call of `new_lines` return all the rows again, under a new heading.
    pub fn start_again(&mut self) {
        self.printed_rows = 0;
    }

    /// Returns the text below the rows: the formula, or a benchmark's total and its changes since the last one.
    pub fn footer(&self, rows: &[ResultRow], formula: Option<&Formula>) -> String {
        if let Some(formula) = formula {
            let sum = formula.to_string().replace(" + ", "\n  + ").replace(" - ", "\n  - ");
            return format!(
                "\nThe active cubes in D dimensions are this sum, where k = D - 2 and 0^0 = 1.\n\
                 A term is left out if its C(k,j) is 0.\n    {sum}\n"
            );
        }
        let total = match Total::of(rows) {
            Some(Total { parse_ns, solve_ns }) if self.layout == Layout::Bench => format!(
                "\nThe default solvers take {} in total: {} to parse, {} to solve.\n",
                duration(parse_ns + solve_ns),
                duration(parse_ns),
                duration(solve_ns)
            ),
            _ => String::new(),
        };
        total + &since_last_time(rows)
    }

    fn fit_columns(&self, rows: &[&ResultRow], more_may_come: bool) -> Vec<Slot> {
        let columns: &[Column] = match self.layout {
            Layout::Run => &[Puzzle, Part, Input, Answer, Parse, Solve],
            Layout::Check => &[Puzzle, Part, Solver, Input, Answer],
            Layout::Bench => {
                &[Puzzle, Part, Solver, Answer, Parse, ParseNoise, Solve, SolveNoise, Ratio]
            }
        };
        let foreseen: &[Slot] = if more_may_come { &self.foreseen } else { &[] };
        let mut slots: Vec<Slot> =
            columns.iter().map(|column| column.fit(rows, foreseen)).collect();

        let longest_verdict = rows.iter().map(|row| verdict(row).width()).fold(VERDICT, usize::max);
        // A benchmark keeps its noise columns even if a verdict must then go on two lines.
        let room_for_verdict = if self.layout == Layout::Bench { VERDICT } else { longest_verdict };
        if width_of(&slots) + room_for_verdict > SCREEN {
            slots.retain(|slot| !self.dispensable.contains(&slot.column));
        }
        // A row without an answer has a verdict such as "not written yet", which is never broken over two lines.
        let unbroken = rows.iter().filter(|row| !row.has_answer()).map(|row| verdict(row).width());
        let spare = SCREEN.saturating_sub(width_of(&slots) + unbroken.fold(VERDICT, usize::max));
        if more_may_come && let Some(slot) = slots.iter_mut().find(|slot| slot.column == Answer) {
            slot.width = USUAL_ANSWER.clamp(slot.width, slot.width + spare);
        }
        slots
    }

    fn lines_of(&self, row: &ResultRow) -> String {
        let cells = self.aligned(|column| column.cell(row));
        let verdict = verdict(row);
        let style = verdict_style(row);
        let mut text = match verdict.split_once(' ') {
            Some((word, reason))
                if row.has_answer() && cells.width() + verdict.width() > SCREEN =>
            {
                format!("{cells}{style}{word}{style:#}\n{style}{reason:>SCREEN$}{style:#}\n")
            }
            _ => format!("{cells}{style}{verdict}{style:#}\n"),
        };
        if row.answer.contains('\n') {
            for line in row.answer.lines() {
                text.extend(["    ", &printable(line), "\n"]);
            }
        }
        text
    }

    fn aligned(&self, cell: impl Fn(Column) -> String) -> String {
        let mut line = String::new();
        for &Slot { column, width } in &self.slots {
            let text = cell(column);
            let padding = " ".repeat(width.saturating_sub(text.width()));
            if column.is_noise() {
                line.pop();
            }
            let is_a_name = matches!(column, Puzzle | Part | Solver | Input);
            let starts_left = is_a_name || column.is_noise();
            line.extend(if starts_left {
                [&text, &padding, "  "]
            } else {
                [&padding, &text, "  "]
            });
        }
        line
    }
}

fn width_of(slots: &[Slot]) -> usize {
    slots.iter().map(|slot| slot.width + 2 - usize::from(slot.column.is_noise())).sum()
}

impl Column {
    fn heading(self) -> String {
        if self.is_noise() { String::new() } else { format!("{self:?}").to_lowercase() }
    }

    /// Whether the column shows the noise of the time to its left, and so stands close to that time.
    fn is_noise(self) -> bool {
        matches!(self, ParseNoise | SolveNoise)
    }

    fn fit(self, rows: &[&ResultRow], foreseen: &[Slot]) -> Slot {
        let foreseen = foreseen.iter().filter(|slot| slot.column == self).map(|slot| slot.width);
        let width = rows
            .iter()
            .map(|row| self.cell(row).width())
            .filter(|&width| self != Answer || width <= WIDEST_ANSWER)
            .chain(foreseen)
            .fold(self.heading().len(), usize::max);
        Slot { column: self, width }
    }

    fn cell(self, row: &ResultRow) -> String {
        match (self, &row.benchmark) {
            (Puzzle, _) => row.puzzle.into(),
            (Part, _) => match row.part {
                Some(part) => part.to_string(),
                None => format!("{}D", row.dims.unwrap_or(0)),
            },
            (Solver, _) => row.solver.clone(),
            (Input, _) => printable(&row.input),
            (ParseNoise, Some(benchmark)) if benchmark.runs > 1 && row.parse_ns > 0 => {
                noise(benchmark.parse_spread)
            }
            (SolveNoise, Some(benchmark)) if benchmark.runs > 1 => noise(benchmark.spread),
            (ParseNoise | SolveNoise, _) => String::new(),
            _ if !row.has_answer() => "-".into(),
            (Answer, _) if row.answer.contains('\n') => {
                row.letters.clone().unwrap_or("see below".into())
            }
            (Answer, _) => printable(&row.answer),
            (Parse, _) => parse_time(row.parse_ns),
            (Solve, _) => duration(row.solve_ns),
            (Ratio, Some(Benchmark { fastest_ns: Some(fastest), .. })) => {
                three_digits(row.solve_ns.max(1), (*fastest).max(1)) + "×"
            }
            (Ratio, _) => "-".into(),
        }
    }
}

/// Formats a spread as a percentage such as `±3%`. Half of all times lie within that much of their median.
fn noise(spread: f64) -> String {
    format!("±{:.0}%", 100.0 * spread / 2.0)
}

/// Returns the text of a row's verdict. A difference from another solver is named only if the right answer is
/// not known.
fn verdict(row: &ResultRow) -> String {
    match (&row.verdict, &row.differs_from) {
        _ if row.state == State::InDoubt => "not checked".into(),
        _ if row.state == State::NotWritten => "not written yet".into(),
        _ if row.state == State::Unsteady => "changes between runs".into(),
        (Verdict::Sample | Verdict::Unknown, Some(other)) => format!("differs from {other}"),
        (verdict, _) => printable(&verdict.to_string()),
    }
}

fn verdict_style(row: &ResultRow) -> Style {
    match row.verdict {
        _ if row.state == State::NotWritten => FAINT,
        Verdict::Correct if row.state == State::Answered => GOOD,
        _ if row.is_wrong => BAD,
        Verdict::Sample => CAUTION,
        _ => Style::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
            benchmark: Some(Benchmark {
                runs: 9,
                spread: 0.02,
                parse_spread: 0.2,
                previous: None,
                fastest_ns: (solver != "mine").then_some(520),
            }),
            verdict: Verdict::Unknown,
            differs_from: (solver == "mine").then(|| "fast".into()),
            is_wrong: solver == "mine",
            is_default: solver == "fast",
            is_a_guest: false,
            mistakes: None,
            state: State::Answered,
        }
    }

    fn printed(layout: Layout, rows: &[ResultRow]) -> String {
        anstream::adapter::strip_str(&Table::new(layout, &[]).new_lines(rows, false)).to_string()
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
        assert_eq!(printed(Layout::Run, &rows), expected);
    }

    #[test]
    fn a_benchmark_has_noise_and_ratios_but_none_for_a_wrong_answer() {
        let expected = "\
puzzle  part  solver  answer   parse         solve      ratio  verdict
cubes   1     fast       112  210 ns ±10%  52.0 µs ±1%   100×  unknown
cubes   1     mine        -1  210 ns ±10%    90 ns ±1%      -  differs from fast
";
        assert_eq!(
            printed(Layout::Bench, &[row("fast", "112", 52_000), row("mine", "-1", 90)]),
            expected
        );
    }

    #[test]
    fn a_wrong_answer_of_fifteen_digits_fits_the_screen() {
        let digits = "123456789012345";
        for layout in [Layout::Run, Layout::Check, Layout::Bench] {
            let mut row = row("reference", digits, 1_234_567);
            row.input = "../input/foobar/nebula.txt".into();
            row.verdict = Verdict::Differs { expected: digits.into() };
            let table = printed(layout, &[row]);
            assert!(table.lines().all(|line| line.width() <= SCREEN), "{table}");
            assert!(table.contains("wrong") && table.contains("(expected 123456789012345)"));
        }
    }
}
