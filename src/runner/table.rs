//! The runner's table.

use std::{
    env,
    io::{self, ErrorKind, IsTerminal, Write},
};

use anyhow::{Context, Result};
use harness::{answers::Verdict, printable, solving::Solved, units::time};
use itertools::Itertools;

const HEADINGS: [&str; 6] = ["puzzle", "part", "input", "answer", "parse", "solve"];
/// The first column that holds numbers. It and those after it are aligned to the right.
const FIRST_NUMBER: usize = 3;

// A terminal's codes for these styles.
const PLAIN: &str = "0";
const FAINT: &str = "2";
const GREEN: &str = "32";
const YELLOW: &str = "33";
const RED: &str = "1;31";

pub struct Line {
    pub puzzle: &'static str,
    pub part: u8,
    pub input: String,
    /// The answer and its verdict, or `None` if the solver is not written yet.
    pub answer: Option<(Solved, Verdict)>,
}

impl Line {
    pub fn is_wrong(&self) -> bool {
        self.answer.as_ref().is_some_and(|(_, verdict)| verdict.is_wrong())
    }

    fn cells(&self) -> [String; 6] {
        let [answer, parse, solve] = match &self.answer {
            Some((solved, _)) => {
                let answer = solved.value().map_or("see below".into(), |value| printable(&value));
                [answer, time(solved.parse), time(solved.solve)]
            }
            None => ["-"; 3].map(String::from),
        };
        [self.puzzle.into(), self.part.to_string(), self.input.clone(), answer, parse, solve]
    }

    fn verdict(&self) -> String {
        let Some((_, verdict)) = &self.answer else { return styled("not written yet", FAINT) };
        let style = match verdict {
            Verdict::Correct => GREEN,
            Verdict::Sample => YELLOW,
            Verdict::Unknown => PLAIN,
            Verdict::Differs { .. } | Verdict::Rejected(_) => RED,
        };
        styled(&printable(&verdict.to_string()), style)
    }

    fn drawing(&self) -> impl Iterator<Item = &str> {
        let text = self.answer.as_ref().map(|(solved, _)| solved.text.trim_matches(['\r', '\n']));
        text.filter(|text| text.trim().contains('\n')).into_iter().flat_map(str::lines)
    }
}

pub fn print(lines: &[Line]) -> Result<()> {
    if lines.is_empty() {
        return Ok(());
    }
    let headings = HEADINGS.map(String::from);
    let mut widths = HEADINGS.map(str::len);
    for line in lines {
        for (width, cell) in widths.iter_mut().zip(line.cells()) {
            *width = cell.chars().count().max(*width);
        }
    }
    let mut text = vec![styled(&format!("{}  verdict", aligned(&headings, widths)), FAINT)];
    for line in lines {
        text.push(format!("{}  {}", aligned(&line.cells(), widths), line.verdict()));
        text.extend(line.drawing().map(|row| format!("    {}", printable(row))));
    }
    write(&text.join("\n"))
}

/// Prints a text on standard output. A closed pipe, as after `| head`, is not an error.
pub fn write(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

fn aligned(cells: &[String; 6], widths: [usize; 6]) -> String {
    let padded = |(column, (cell, width)): (usize, (&String, usize))| {
        if column < FIRST_NUMBER { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
    };
    cells.iter().zip(widths).enumerate().map(padded).join("  ")
}

fn styled(text: &str, style: &str) -> String {
    let has_colour =
        io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    if has_colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text.into() }
}
