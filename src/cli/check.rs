//! `automata check`: every solver against the others and the recorded answers.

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
    check(context, args, args.selection.jobs(None, None)?)
}

fn check(context: &Context, args: &Args, jobs: Vec<Job>) -> Result<Status> {
    let mut results = Results::new(context, 1);
    let (mut parts, mut unrecorded) = (0, 0);
    for (puzzle, questions) in jobs {
        results.attempt(|results| {
            let loaded = context.load(puzzle, args.selection.input.as_deref(), false)?;
            for question in questions {
                let title = format!("{} part {}", puzzle.name, question.part().unwrap_or_default());
                let (fast, verdict) = results.solve(puzzle, &loaded, question, Solver::Fast)?;
                parts += 1;
                unrecorded += usize::from(matches!(verdict, Verdict::Sample | Verdict::Unknown));
                match results.solve(puzzle, &loaded, question, Solver::Reference) {
                    Ok((reference, _)) if reference == fast => {}
                    Ok((reference, _)) => {
                        terminal::error(&anyhow!("{title}: the fast solver says {fast}, but the reference says {reference}"));
                        results.status = results.status.max(Status::Wrong);
                    }
                    Err(limit) => terminal::note(format_args!("{title}: the reference solver is left out: {limit}")),
                }
            }
            Ok(())
        });
    }
    results.report.names_solvers = true;
    let status = results.print(args.json)?;
    terminal::note(format_args!("{unrecorded} of {parts} answers had nothing recorded"));
    Ok(status)
}

#[cfg(test)]
mod tests {
    use advent_automata::runner::{PUZZLES, Puzzle};
    use clap::Parser;

    use super::*;
    use crate::cli::args::{Cli, Command};

    #[test]
    fn solvers_that_disagree_fail_the_check() {
        let folder = tempfile::tempdir().unwrap();
        let cli =
            Cli::parse_from(["automata", "check", "--input-dir", folder.path().to_str().unwrap()]);
        let (Some(Command::Check(args)), context) =
            (cli.command, Context::new(cli.globals).unwrap())
        else {
            panic!()
        };
        let broken =
            Puzzle { solve: |_, _, solver, _| Ok(solver.name().len().into()), ..PUZZLES[0] };
        let job = (&*Box::leak(Box::new(broken)), vec![PUZZLES[0].question(1)]);
        assert!(check(&context, &args, vec![job]).unwrap() == Status::Wrong);
    }
}
