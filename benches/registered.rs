//! Times every registered solver and its generator, on the user's input or else the sample.
//!
//! A solver whose answer is wrong is left out, so that no speed is credited to a bug.

use std::{hint::black_box, path::Path};

use advent_automata::REGISTRY;
use anyhow::{Context, Result, bail};
use aoc_runner::ArcStr;
use criterion::Criterion;
use harness::{
    Registered, Row, Settings,
    answers::{self, Answers, Stored, Verdict},
    input::SavedInput,
    name_of_unnamed, printable,
    solving::solve,
};

pub fn all(criterion: &mut Criterion) {
    Settings::default().install();
    let input_dir = Path::new("input");
    let stored = Stored::read(&input_dir.join(answers::FILE), REGISTRY);
    let stored = stored.inspect_err(|error| eprintln!("warning: {error:#}"));
    let answers = stored.map(|stored| stored.answers).unwrap_or_default();
    for row in REGISTRY.days() {
        match SavedInput::load(&row, REGISTRY.spec_of(&row), input_dir) {
            Ok(Some(input)) => {
                eprintln!("note: {} runs on {}", row.name, input.name);
                (1..=2).for_each(|part| one_part(criterion, &row, part, &input, &answers));
            }
            Ok(None) => {}
            Err(reason) => eprintln!("note: {} is left out: {reason:#}", row.name),
        }
    }
}

fn one_part(criterion: &mut Criterion, row: &Row, part: u8, input: &SavedInput, answers: &Answers) {
    let solvers = REGISTRY.solvers_of(row.day, part);
    let names: Vec<&str> = solvers.iter().filter_map(|solver| solver.name).collect();
    let unnamed = name_of_unnamed(REGISTRY.spec_of(row).is_some(), &names);
    let text = ArcStr::from(&input.contents.text);
    let mut group = criterion.benchmark_group(row.name);
    let mut judge = Judge { input, answers, first: None };
    // The default solver is the one that gets tuned, so the plain one is the better judge.
    if let Some(reference) = solvers.iter().find(|solver| solver.name == Some("reference")) {
        let _ = judge.check(*reference, "reference");
    }
    for solver in solvers {
        let name = solver.name.unwrap_or(unnamed);
        if let Err(reason) = judge.check(solver, name) {
            let reason = printable(&format!("{reason:#}"));
            eprintln!("note: {}/part{part}/{name} is left out: {reason}", row.name);
            continue;
        }
        let generate = || (solver.generator)(black_box(&text).clone());
        let ready = generate().expect("the generator has just run");
        group.bench_function(format!("part{part}/{name}/parse"), |b| b.iter(generate));
        group.bench_function(format!("part{part}/{name}"), |b| {
            b.iter(|| ready.bench(|answer| _ = black_box(answer)));
        });
    }
}

/// The judge of one part's solvers. It compares each answer with the recorded one, or else with that of the
/// first solver that is not known to be wrong.
struct Judge<'a> {
    input: &'a SavedInput,
    answers: &'a Answers,
    /// The name and the answer of the first solver that is not known to be wrong.
    first: Option<(&'static str, String)>,
}

impl Judge<'_> {
    fn check(&mut self, solver: Registered, name: &'static str) -> Result<()> {
        let solved = solve(solver, &self.input.contents.text)?.context("it is not written yet")?;
        let verdict = self.input.verdict(solver.part, solved.value().as_deref(), self.answers);
        let answer = solved.value().unwrap_or(solved.text);
        if verdict.is_wrong() {
            bail!("its answer {answer} is {verdict}");
        }
        let (first_name, expected) = self.first.get_or_insert_with(|| (name, answer.clone()));
        if verdict != Verdict::Correct && answer != *expected {
            bail!("it says {answer}, but {first_name} says {expected}");
        }
        Ok(())
    }
}
