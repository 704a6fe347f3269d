//! Whatever can answer one part of a puzzle.

/// A description of one solver: its name, its part and how it is called. The executor owns the processes,
/// and all other state that changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Solver {
    pub name: String,
    pub part: u8,
    /// Whether it answers when the user names no solver.
    pub is_default: bool,
    /// Whether `--solver` names it.
    pub is_requested: bool,
    /// Whether it is compiled into this command, and joins the solvers of a crate on disk only to judge them.
    pub is_a_guest: bool,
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

/// A Rust solver, identified by the day and the name in its `#[aoc]` attribute.
#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub day: u8,
    pub name: Option<String>,
    /// Whether it is still the empty solver that the `new` command wrote.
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
    /// Whether the program has our own days, whose generators can take steps and dimensions.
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
    /// Returns the solver that stands for `--with` or `--answer`.
    pub fn from_options(part: u8, backend: Backend) -> Self {
        let name = if matches!(backend, Backend::Typed(_)) { "yours" } else { "program" };
        Self {
            name: name.into(),
            part,
            is_default: false,
            is_requested: false,
            is_a_guest: false,
            backend,
        }
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    /// Whether it is one that we have written for our puzzles.
    pub fn is_ours(&self) -> bool {
        matches!(&self.backend, Backend::Function(function) if function.is_ours)
    }

    /// Whether this is the referee: our own default solver, with which all others are compared.
    pub fn is_referee(&self) -> bool {
        self.is_ours() && self.is_default
    }

    pub fn is_stub(&self) -> bool {
        matches!(&self.backend, Backend::Function(function) if function.is_stub)
    }

    /// Whether `--steps` and `--dims` can be passed to this solver.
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
