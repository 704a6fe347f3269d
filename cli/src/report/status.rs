//! The lines by which `play` says where the player stands, and which keys work.

use advent_automata::harness::printable;

use super::terminal::cut_to_width;
use crate::model::{Position, Puzzle, Stage};

/// The table above has all of an answer, and here it must leave room for the keys.
const LONGEST_ANSWER: usize = 20;

pub fn heading(puzzle: &Puzzle, open_part: Option<u8>) -> String {
    format!("── {} runs. A save starts it again, and Ctrl-C quits.", place(puzzle, open_part))
}

pub fn line(Position { puzzle, open_part, stage }: &Position) -> String {
    let state = match stage {
        Stage::NotRun => "nothing was run".into(),
        Stage::NotWritten => "write it and save".into(),
        Stage::ExampleFails => "an example fails".into(),
        Stage::NoInput => "your input is missing".into(),
        Stage::SolverFails => "the solver fails".into(),
        Stage::UnreadDrawing => {
            format!("read it, and type `submit {} LETTERS`", puzzle.calendar.day)
        }
        Stage::Wrong(answer) => format!("{} is wrong", short(answer)),
        Stage::Ready { answer, has_failed_guess: false } => short(answer),
        Stage::Ready { answer, .. } => format!("{} (example fails)", short(answer)),
        Stage::Waiting { answer, seconds: 0 } => format!("sending {}", short(answer)),
        Stage::Waiting { answer, seconds } => format!("{} is sent in {seconds} s", short(answer)),
        Stage::Solved => "solved".into(),
    };
    let keys = match stage {
        Stage::Ready { .. } => "[s]end [r]un [q]uit",
        Stage::Waiting { .. } => "[c]ancel [q]uit",
        _ => "[r]un [q]uit",
    };
    format!("{}: {state}   {keys}", place(puzzle, *open_part))
}

fn place(puzzle: &Puzzle, open_part: Option<u8>) -> String {
    match open_part {
        Some(part) => format!("{} part {part}", puzzle.name()),
        None => puzzle.name().into(),
    }
}

fn short(answer: &str) -> String {
    let whole = printable(answer);
    let start = cut_to_width(&whole, LONGEST_ANSWER);
    if start == whole { whole } else { format!("{start}…") }
}
