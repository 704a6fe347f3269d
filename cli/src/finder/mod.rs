//! The bug finder: all that exists only to check someone's solution and to find its bug.
//!
//! Only the commands import it. `commands/check.rs` calls its steps in this order:
//!
//! 1. [`Program`] makes the command of `--with` one more solver. [`UsersCode`] runs that, and the user's
//!    Rust solvers, in a `copy` of their folder whenever the input is not the user's own.
//! 2. `trials::ask_all`, which is outside this folder, asks every solver about the user's input. Most bugs
//!    show there. [`confirm`] then tries generated `inputs` on a program that has agreed so far. With
//!    `--random`, a [`Hunt`] tries generated inputs instead of the user's.
//! 3. A [`Tally`] counts the results, and collects a [`Dispute`] wherever two solvers differ.
//! 4. [`diagnose`] makes a [`Finding`] of a dispute. It searches the known `mistakes` for the one that
//!    behaves as the suspect does, and shrinks the input.
//! 5. [`words`] turns findings into paragraphs.

mod confirm;
mod copy;
mod diagnose;
mod finding;
mod hunt;
mod inputs;
mod mistakes;
mod program;
mod tally;
mod users_code;
pub mod words;

pub use self::{
    confirm::confirm,
    diagnose::{Budget, diagnose, explain_rejections},
    finding::{Dispute, Finding},
    hunt::{Hunt, USUAL_LIMIT},
    mistakes::mistakes_giving,
    program::{Program, With},
    tally::Tally,
    users_code::UsersCode,
};
