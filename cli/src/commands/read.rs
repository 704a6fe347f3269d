//! `automata read`: show a puzzle's text.

use anyhow::Result;

use super::{day_files, globals::Globals, options::PuzzleOption};
use crate::{
    model::{Listener, Notice, Status},
    plan,
    project::PuzzleText,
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
    let Some(markdown) = PuzzleText::open(&project.input_dir, &puzzle)?.markdown() else {
        return refreshed.map(|()| Status::NotDone);
    };
    reporter.puzzle_text(&markdown);
    if let Err(error) = refreshed {
        reporter.notice(Notice::Doubtful(error.context("this copy lacks part 2")));
    }
    Ok(Status::Fine)
}
