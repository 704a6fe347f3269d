//! `automata check`: every solver against the others and the recorded answers.

use std::path::Path;

use advent_automata::runner::{Solver, answers::Verdict};
use anyhow::{Result, anyhow};

use super::{
    Context, Status,
    results::Results,
    select::{Job, Selection},
    terminal,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let jobs = args.selection.jobs(None, None)?;
    let (results, findings) = check(context, args.selection.input.as_deref(), jobs);
    let status = results.print(args.json)?;
    for disagreement in findings.disagreements {
        terminal::error(&anyhow!(disagreement));
    }
    terminal::note(format_args!(
        "{} of {} answers had nothing recorded",
        findings.unrecorded, findings.answers
    ));
    Ok(status)
}

#[derive(Default)]
struct Findings {
    answers: usize,
    unrecorded: usize,
    disagreements: Vec<String>,
}

fn check<'a>(
    context: &'a Context,
    input: Option<&Path>,
    jobs: Vec<Job>,
) -> (Results<'a>, Findings) {
    let (mut results, mut findings) = (Results::new(context, 1), Findings::default());
    results.report.names_solvers = true;
    for (puzzle, questions) in jobs {
        results.attempt(|results| {
            let loaded = context.load(puzzle, input, false)?;
            for question in questions {
                let title = format!("{} part {}", puzzle.name, question.part().unwrap_or_default());
                let (fast, verdict) = results.solve(puzzle, &loaded, question, Solver::Fast)?;
                findings.answers += 1;
                findings.unrecorded +=
                    usize::from(matches!(verdict, Verdict::Sample | Verdict::Unknown));
                match results.solve(puzzle, &loaded, question, Solver::Reference) {
                    Ok((reference, _)) if reference == fast => {}
                    Ok((reference, _)) => {
                        findings.disagreements.push(format!(
                            "{title}: fast says {fast}, but reference says {reference}"
                        ));
                        results.status = results.status.max(Status::Wrong);
                    }
                    Err(limit) => terminal::note(format_args!(
                        "{title}: the reference solver is left out: {limit}"
                    )),
                }
            }
            Ok(())
        });
    }
    (results, findings)
}

#[cfg(test)]
mod tests {
    use advent_automata::runner::{PUZZLES, Puzzle};

    use super::*;
    use crate::cli::args::Globals;

    #[test]
    fn solvers_that_disagree_fail_the_check() {
        let folder = tempfile::tempdir().unwrap();
        let scan = folder.path().join("scan.txt");
        std::fs::write(&scan, "O").unwrap();
        let context = Context::new(Globals {
            input_dir: Some(folder.path().into()),
            threads: None,
            simd: None,
        })
        .unwrap();
        let broken =
            Puzzle { solve: |_, _, solver, _| Ok(solver.name().len().into()), ..PUZZLES[0] };
        let job = (&*Box::leak(Box::new(broken)), vec![PUZZLES[0].question(1)]);

        let (results, findings) = check(&context, Some(&scan), vec![job]);
        assert!(results.status == Status::Wrong);
        assert_eq!(findings.disagreements, ["nebula part 1: fast says 4, but reference says 9"]);
    }
}
