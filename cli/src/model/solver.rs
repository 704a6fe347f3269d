//! Whatever can answer one part of a puzzle.

/// A solver only says who is to be asked. The executor owns the processes, and all that changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Solver {
    pub name: String,
    pub part: u8,
    /// Whether it answers when the user names no solver.
    pub is_default: bool,
    /// Whether `--solver` names it.
    pub is_requested: bool,
    pub backend: Backend,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Backend {
    Function(Function),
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
    /// Whether we have written it, so that it prints nothing and touches no file.
    pub is_ours: bool,
    pub host: Host,
}

/// The program that a function is compiled into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Host {
    /// This command.
    BuiltIn,
    /// The worker that was built from our checkout.
    Checkout,
    /// The worker that was built from any other crate.
    Crate,
}

impl Host {
    /// Whether it has our own days, whose generators can take steps and dimensions.
    pub fn has_our_days(self) -> bool {
        self != Self::Crate
    }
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
        Self { name: name.into(), part, is_default: false, is_requested: false, backend }
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    /// Whether it is one that we have written for our puzzles.
    pub fn is_ours(&self) -> bool {
        matches!(&self.backend, Backend::Function(function) if function.is_ours)
    }

    /// Whether it is the one of ours that judges all others.
    pub fn is_referee(&self) -> bool {
        self.is_ours() && self.is_default
    }

    pub fn is_stub(&self) -> bool {
        matches!(&self.backend, Backend::Function(function) if function.is_stub)
    }

    /// Whether steps and dimensions can reach it.
    pub fn takes_a_variation(&self) -> bool {
        matches!(&self.backend, Backend::Function(function) if function.host.has_our_days())
    }

    pub fn is_typed(&self) -> bool {
        matches!(self.backend, Backend::Typed(_))
    }

    /// Whether it comes from `--with`.
    pub fn is_a_program(&self) -> bool {
        matches!(self.backend, Backend::Program | Backend::Foobar(_))
    }
}
