//! The runner: it solves each registered day, and prints the answers with their times and verdicts.

mod runner {
    pub mod request;
    pub mod table;
}

use std::{env, path::Path, process::ExitCode};

use advent_automata::REGISTRY;
use anyhow::Error;
use harness::{
    Row, Settings,
    answers::{self, Answers, Stored},
    input::{SavedInput, project_folder},
    solving::solve,
};
use itertools::Itertools;
use runner::{
    request::{self, Request},
    table::{self, Line},
};

#[derive(Default)]
struct Results {
    lines: Vec<Line>,
    /// The names of the user's solvers that are not a part's default, and so have not run.
    not_run: Vec<&'static str>,
    has_failed: bool,
}

/// Solves the days that the arguments ask for. The exit code is 0 if all is well, 1 if an answer is wrong,
/// and 2 if something could not be done.
fn main() -> ExitCode {
    let words: Vec<String> =
        env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    if words.iter().any(|word| ["--help", "-h", "help"].contains(&word.as_str())) {
        return ExitCode::from(if table::write(&request::help()).is_ok() { 0 } else { 2 });
    }
    let mut results = Results::default();
    let request = results.or_fail(Request::parse(&words));
    // We tell the user about each input, so the generators need not.
    Settings::default().install();

    let input_dir = project_folder().join("input");
    let stored = Stored::read(&input_dir.join(answers::FILE), REGISTRY);
    let answers = results.or_fail(stored.map(|stored| stored.answers));
    for day in &request.days {
        results.solve_day(day, &request, &input_dir, &answers);
    }
    results.or_fail(table::print(&results.lines));
    if !results.not_run.is_empty() {
        eprintln!(
            "note: only each part's default solver has run, and not `{}`; `cargo aoc -d DAY` runs every solver of a day",
            results.not_run.iter().unique().format("` or `")
        );
    }
    ExitCode::from(if results.has_failed {
        2
    } else {
        results.lines.iter().any(Line::is_wrong).into()
    })
}

impl Results {
    fn solve_day(&mut self, day: &Row, request: &Request, input_dir: &Path, answers: &Answers) {
        let spec = REGISTRY.spec_of(day);
        let Some(input) = self.or_fail(SavedInput::load(day, spec, input_dir)) else {
            self.has_failed |= request.is_named;
            return;
        };
        for part in request.parts() {
            let solvers = REGISTRY.solvers_of(day.day, part);
            let Some((default, others)) = solvers.split_first() else { continue };
            let names = others.iter().filter_map(|solver| solver.name);
            self.not_run.extend(names.filter(|name| spec.is_none() || *name != "reference"));
            let line = solve(*default, &input.contents.text).map(|solved| {
                let answer = solved.map(|solved| {
                    let verdict = input.verdict(part, solved.value().as_deref(), answers);
                    (solved, verdict)
                });
                Some(Line { puzzle: day.name, part, input: input.name.clone(), answer })
            });
            let line = self
                .or_fail(line.map_err(|error| error.context(format!("{} part {part}", day.name))));
            self.lines.extend(line);
        }
    }

    /// Returns the value, or prints the error and returns an empty value, so that the other days still run.
    fn or_fail<T: Default>(&mut self, result: Result<T, Error>) -> T {
        result.unwrap_or_else(|error| {
            eprintln!("error: {error:#}");
            self.has_failed = true;
            T::default()
        })
    }
}
