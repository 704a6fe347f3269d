//! The runner: it solves each registered day, and prints the answers with their times and verdicts.

mod runner {
    pub mod request;
    pub mod solve;
    pub mod table;
}

use std::{env, fs, path::Path, process::ExitCode};

use advent_automata::{
    Options,
    harness::{
        Form, Row, Settings,
        answers::{self, Answers, Key, Stored, Verdict},
        input::{self, Contents, shown, until_saved},
        printable,
    },
};
use anyhow::{Context, Result};
use runner::{
    request::Request,
    solve::{Solved, default_solvers, solve},
    table::{self, Line},
};

struct Input {
    name: String,
    contents: Contents,
    is_sample: bool,
}

/// The exit code is 0 if all is well, 1 if an answer is wrong, and 2 if something could not be done.
fn main() -> ExitCode {
    let words: Vec<String> =
        env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    let mut has_failed = false;
    let mut fail = |error: anyhow::Error| {
        eprintln!("error: {error:#}");
        has_failed = true;
    };
    let request = Request::parse(&words).map_err(&mut fail).unwrap_or_default();
    // We tell the user about each input, so the generators need not.
    Settings::default().offer();

    let input_dir = input::project_folder().join("input");
    let stored = Stored::read(&input_dir.join(answers::FILE)).map_err(&mut fail);
    let answers = stored.map(|stored| stored.answers).unwrap_or_default();
    let mut lines = Vec::new();
    for day in &request.days {
        let Ok(Some(input)) = read_input(day, &input_dir, request.is_named).map_err(&mut fail)
        else {
            continue;
        };
        for solver in default_solvers(day.day, request.part) {
            let (_, part, ..) = solver;
            match solve(solver, &input.contents.text) {
                Ok(solved) => {
                    let verdict =
                        solved.as_ref().map(|solved| verdict(day, part, &input, solved, &answers));
                    let answer = solved.zip(verdict);
                    lines.push(Line { puzzle: day.name, part, input: input.name.clone(), answer });
                }
                Err(error) => fail(error.context(format!("{} part {part}", day.name))),
            }
        }
    }
    table::print(&lines).unwrap_or_else(fail);
    ExitCode::from(if has_failed { 2 } else { lines.iter().any(Line::is_wrong).into() })
}

/// The user's input, or else a sample. A day that has neither is an error only if it was named.
fn read_input(day: &Row, input_dir: &Path, is_named: bool) -> Result<Option<Input>> {
    let form = Form::of(day);
    let read = |path: &Path| {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", shown(path)))?;
        Contents::read(form, &bytes, &Options::new()).with_context(|| shown(path))
    };
    let own_file = input_dir.join(day.file());
    let sample_file = input_dir.join(day.sample_file());
    let sample = match form {
        Some(form) => Some((
            "built-in sample".into(),
            Contents::read(Some(form), form.sample.as_bytes(), &Options::new())?,
        )),
        None => read(&sample_file).ok().map(|sample| (shown(&sample_file), sample)),
    };

    if own_file.symlink_metadata().is_ok() {
        let name = shown(&own_file);
        let contents = read(&own_file)?;
        contents.passed_over.iter().for_each(|what| eprintln!("note: {name}: {}", printable(what)));
        contents.odd_size.iter().for_each(|size| eprintln!("note: {name} is {size}"));
        let is_sample = sample.is_some_and(|(_, sample)| sample.rows() == contents.rows());
        return Ok(Some(Input { name, contents, is_sample }));
    }
    let until = until_saved(&own_file, input_dir);
    let Some((name, contents)) = sample else {
        anyhow::ensure!(!is_named, "{} has no input {until}", day.name);
        eprintln!("note: {} has no input {until}", day.name);
        return Ok(None);
    };
    eprintln!("note: {} uses a sample {until}", day.name);
    Ok(Some(Input { name, contents, is_sample: true }))
}

fn verdict(day: &Row, part: u8, input: &Input, solved: &Solved, answers: &Answers) -> Verdict {
    let form = Form::of(day);
    let rows = input.contents.rows();
    match solved.value() {
        _ if input.is_sample => Verdict::Sample,
        Some(answer) => match form.and_then(|form| form.published(rows, part, None)) {
            Some(published) => Verdict::against(published, &answer),
            None if !answers.has_any_for(day.name) => Verdict::Unknown,
            None => {
                let key = Key { puzzle: day.name.into(), part, digest: input::digest(form, rows) };
                answers.record(&key).verdict(&answer)
            }
        },
        None => Verdict::Unknown,
    }
}
