//! A command in any language as a solver. It runs as its author runs it, and is judged on what it prints.
//!
//! A call goes down through these types. Each uses only those below it.
//!
//! | Type | Its job |
//! | --- | --- |
//! | `Program` | Takes a call, and returns an answer or a failure |
//! | `AnswerFinder` | Finds the answer in the output, with `output` and `part_choice`, and asks for the further runs that this needs |
//! | `FairRuns` | Rules out that a run went wrong through our doing |
//! | `Runs` | Makes each run once, in the user's folder or in the copy, and remembers it |
//! | `Launcher` | Writes the input where the program looks for it, and starts the process |

mod advice;
mod answer_finder;
mod command;
mod failures;
mod fair_runs;
mod function;
mod launcher;
mod literal;
mod output;
mod part_choice;
mod python;
mod reads;
mod run;
mod runs;
mod solver;

pub use self::{command::With, solver::Program};
