//! The lines by which `play` says where the player stands, and which keys work.

use harness::printable;
use unicode_width::UnicodeWidthStr;

use super::terminal::cut_to_width;
use crate::model::{Position, Puzzle, Stage};

/// The most columns that an answer gets in the status line, which must leave room for the keys. The table
/// above has the whole answer.
const LONGEST_ANSWER: usize = 20;

pub fn heading(puzzle: &Puzzle, open_part: Option<u8>) -> String {
    format!("── {} runs. A save starts it again, and Ctrl-C quits.", place(puzzle, open_part))
}

pub fn line(
    Position { puzzle, open_part, stage, has_examples_only }: &Position,
    columns: usize,
) -> String {
    let state = match stage {
        Stage::NotRun => "nothing was run".into(),
        Stage::NotWritten => "write it and save".into(),
        Stage::ExampleFails => "an example fails".into(),
        Stage::Examples { count: 0, .. } => "there is no example".into(),
        Stage::Examples { has_failed_guess: true, .. } => "the guessed example fails".into(),
        Stage::Examples { .. } => "no example fails".into(),
        Stage::NoInput => "your input is missing".into(),
        Stage::SolverFails => "your code fails".into(),
        Stage::UnreadDrawing => {
            format!("read it, and type `submit {} LETTERS`", puzzle.calendar.day)
        }
        Stage::Wrong(answer) => format!("{} is wrong", short(answer)),
        Stage::Ready { answer, has_failed_guess: false } => short(answer),
        Stage::Ready { answer, .. } => format!("{} (guessed example fails)", short(answer)),
        Stage::Waiting { answer, seconds: 0 } => format!("sending {}", short(answer)),
        Stage::Waiting { answer, seconds } => format!("{} is sent in {seconds} s", short(answer)),
        Stage::Solved => "solved".into(),
    };
    let mut keys = match stage {
        Stage::Ready { .. } => vec!["[s]end"],
        Stage::Waiting { .. } => {
            return format!("{}: {state}   [c]ancel [q]uit", place(puzzle, *open_part));
        }
        Stage::Solved => vec!["[n]ext day"],
        _ => Vec::new(),
    };
    keys.extend([
        "[r]un",
        if *has_examples_only { "[e]: input too" } else { "[e]xamples" },
        "[t]ext",
        "[q]uit",
    ]);
    let line =
        |keys: &[&str]| format!("{}: {state}   {}", place(puzzle, *open_part), keys.join(" "));
    // Keys are left out until the line fits, but they still work.
    while keys.len() > 1 && line(&keys).width() > columns {
        keys.remove(keys.len() - 2);
    }
    line(&keys)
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
