//! The plain types that pass through the command, and the pure functions that judge them.
//! Nothing here reads, writes, waits or prints.

mod automaton;
mod date;
mod event;
mod input;
mod line_ends;
mod notice;
mod objection;
mod outcome;
mod puzzle;
mod solver;
mod stage;
mod times;
mod trial;

pub use harness::answers::{Accepted, Bound, Key, Record, Rejection, Source, Verdict, normalised};

pub use self::{
    automaton::{Automaton, corners_in, dimensions_in},
    date::{DAY, Date, HOUR},
    event::{Event, Listener, Work},
    input::{Input, InputFile, InputName, Variation},
    line_ends::LineEnds,
    notice::Notice,
    objection::{Objection, ensure_sendable},
    outcome::{Answer, Exit, Failure, LastLines, Obstacle, Outcome},
    puzzle::{Day, Puzzle},
    solver::{Backend, Function, Host, Language, Solver},
    stage::{Position, Stage},
    times::{Measured, Median, Times},
    trial::{Attempt, Expectation, Question, Status, Trial},
};

#[cfg(test)]
pub mod fixtures;
