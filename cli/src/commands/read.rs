//! `automata read`: show a puzzle's text.

use anyhow::{Context, Result};

use super::{day_files, globals::Globals, options::PuzzleOption};
use crate::{
    model::{Listener, Notice, Puzzle, Status},
    plan,
    project::{Project, PuzzleText},
    report::Reporter,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleOption,
}

pub fn run(args: &Args, globals: &Globals, reporter: &mut Reporter) -> Result<Status> {
    let project = globals.project(reporter)?;
    let puzzle = plan::named_or_current(&project, args.puzzle.name(), "read")?;
    reporter.reserve_output();
    let refreshed = day_files::refresh_text(&project, &puzzle, reporter);
    if let Err(error) = show(&project, &puzzle, reporter) {
        return refreshed.and(Err(error));
    }
    if let Err(error) = refreshed {
        reporter.notice(Notice::Warning(format!("this copy lacks part 2: {error:#}")));
    }
    Ok(Status::Fine)
}

/// Shows as much of the puzzle's text as is saved, and asks the site for nothing.
pub(super) fn show(project: &Project, puzzle: &Puzzle, reporter: &mut Reporter) -> Result<()> {
    let markdown = PuzzleText::open(&project.input_dir, puzzle)?.markdown();
    reporter.puzzle_text(&markdown.context("the puzzle's text has not been fetched")?);
    Ok(())
}
