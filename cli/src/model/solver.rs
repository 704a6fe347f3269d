//! Whatever can answer one part of a puzzle.

use super::puzzle::Puzzle;

/// A solver only says who is to be asked. The executor owns the processes, and all that changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Solver {
    pub name: String,
    pub part: u8,
    /// Whether it answers when the user names no solver.
    pub is_default: bool,
    pub backend: Backend,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Backend {
    /// A function that is compiled into this command.
    BuiltIn(Function),
    /// A function in the player's crate.
    Crate(Function),
    /// The program of `--with`.
    Program,
    /// The source file of `--with`, whose function we call as Foobar did.
    Foobar(Language),
    /// The answer of `--answer`.
    Typed(String),
}

/// The day and the name in an `#[aoc]` attribute.
#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub day: u8,
    pub name: Option<String>,
    /// Whether it is still as `new` has written it.
    pub is_stub: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Python,
    Java,
}

impl Solver {
    /// The solver that `--with` or `--answer` brings.
    pub fn from_options(part: u8, backend: Backend) -> Self {
        let name = if matches!(backend, Backend::Typed(_)) { "yours" } else { "program" };
        Self { name: name.into(), part, is_default: false, backend }
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.backend, Backend::BuiltIn(_))
    }

    /// Whether it is one that we have written, and so prints nothing and touches no file.
    pub fn is_ours(&self, puzzle: &Puzzle) -> bool {
        let Backend::BuiltIn(Function { name, .. }) = &self.backend else { return false };
        puzzle.automaton().is_some() && name.as_ref().is_none_or(|name| name == "reference")
    }

    pub fn is_stub(&self) -> bool {
        matches!(&self.backend, Backend::BuiltIn(function) | Backend::Crate(function) if function.is_stub)
    }

    pub fn is_typed(&self) -> bool {
        matches!(self.backend, Backend::Typed(_))
    }

    /// Whether it comes from `--with`.
    pub fn is_a_program(&self) -> bool {
        matches!(self.backend, Backend::Program | Backend::Foobar(_))
    }
}
