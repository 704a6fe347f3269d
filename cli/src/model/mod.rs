//! The plain types that pass through the command, and the pure functions that judge them.
//! Nothing here reads, writes, waits or prints.

mod date;
mod event;
mod finding;
mod input;
mod line_ends;
mod notice;
mod objection;
mod outcome;
mod puzzle;
mod solver;
mod stage;
mod tally;
mod times;
mod trial;

pub use harness::answers::{Accepted, Bound, Key, Record, Rejection, Source, Verdict, normalised};

pub use self::{
    date::{DAY, Date, HOUR},
    event::{Event, Listener, Work},
    finding::{
        Comparison, Cutoff, Diagnosis, Dispute, Finding, NamedMistake, Naming, RejectedAnswer,
        Shrunk, Slice,
    },
    input::{Input, InputFile, InputName, Variation},
    line_ends::LineEnds,
    notice::{MAY_HAVE_ARRIVED, Notice},
    objection::{Objection, ensure_sendable},
    outcome::{Answer, Exit, Failure, Hint, LastLines, Obstacle, Outcome, OwnInput, Unreadable},
    puzzle::{Automaton, Day, Puzzle},
    solver::{Backend, Function, Host, Language, Solver},
    stage::{Position, Stage},
    tally::{Standing, Tally, TimedScan},
    times::{Measured, Median, Times},
    trial::{Attempt, Expectation, Question, Status, Trial},
};

#[cfg(test)]
pub mod fixtures;
