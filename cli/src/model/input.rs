//! What a solver is given.

use std::{borrow::Cow, fmt, path::PathBuf};

use harness::printable;

use super::line_ends::LineEnds;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    pub name: InputName,
    /// Whether the user has written or saved exactly this input, so that a solver may run on it in their
    /// folder.
    pub is_the_users: bool,
    pub is_sample: bool,
    pub variation: Variation,
    /// The environment variables that an example sets.
    pub env: Vec<(String, String)>,
    /// The text that a generator is given.
    pub text: String,
    /// The input as clean rows (see [`Self::rows`]), or `None` if `text` already is that.
    pub clean: Option<String>,
    /// The line ends of the user's file. Inputs that are made from this one get them too.
    pub line_ends: LineEnds,
    /// The bytes of the user's file, if it is plain rows but cannot be rebuilt from the rows and `line_ends`.
    pub file: Option<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputName {
    /// A file, named by its path with `/` on every system.
    File(String),
    StandardInput,
    BuiltInSample,
    Example(usize),
    /// An example that we took from the puzzle's page, and may have got wrong.
    GuessedExample(usize),
    Random(u32),
    /// An input that we have made up to learn about a solver.
    Generated,
}

/// A file that the user has named as an input.
#[derive(Clone)]
pub struct InputFile {
    pub path: PathBuf,
    /// The grid as clean rows, if the file is a program's source or holds it among other text.
    pub literal: Option<String>,
}

/// The numbers by which the user changes a puzzle's question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variation {
    pub steps: Option<u64>,
    pub dims: Option<u64>,
}

impl Input {
    pub fn new(name: InputName, text: String) -> Self {
        Self {
            name,
            is_the_users: false,
            is_sample: false,
            variation: Variation::default(),
            env: Vec::new(),
            text,
            clean: None,
            line_ends: LineEnds::CLEAN,
            file: None,
        }
    }

    /// Makes an input of a file that we do not parse, since only a program will read it.
    pub fn of_unread_bytes(bytes: Vec<u8>) -> Self {
        let text = String::from_utf8_lossy(&bytes).into();
        Self { is_the_users: true, file: Some(bytes), ..Self::new(InputName::Generated, text) }
    }

    /// Returns the bytes that a program is given: the user's file byte for byte, or, if the grid was pasted
    /// among other text, the rows that we have read from it.
    pub fn for_a_program(&self) -> Cow<'_, [u8]> {
        self.file.as_ref().map_or_else(|| self.line_ends.apply(self.rows()), Cow::from)
    }

    /// Returns the input as clean rows: one row on each line, each with its line feed.
    pub fn rows(&self) -> &str {
        self.clean.as_ref().unwrap_or(&self.text)
    }

    /// Returns a generated input of other rows, with the same variation, environment variables and line ends.
    pub fn with_rows(&self, rows: &str) -> Self {
        Self {
            variation: self.variation,
            env: self.env.clone(),
            line_ends: self.line_ends.clone(),
            ..Self::new(InputName::Generated, rows.into())
        }
    }
}

impl InputName {
    pub fn is_a_file(&self) -> bool {
        matches!(self, Self::File(_) | Self::StandardInput)
    }

    pub fn is_example(&self) -> bool {
        matches!(self, Self::Example(_) | Self::GuessedExample(_))
    }

    pub fn is_guessed(&self) -> bool {
        matches!(self, Self::GuessedExample(_))
    }

    /// Returns the name as it reads in a sentence, such as "standard input" for `-`.
    pub fn title(&self) -> String {
        if *self == Self::StandardInput {
            "standard input".into()
        } else {
            printable(&self.to_string())
        }
    }
}

/// The name in a table and in JSON.
impl fmt::Display for InputName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => f.write_str(path),
            Self::StandardInput => f.write_str("-"),
            Self::BuiltInSample => f.write_str("built-in sample"),
            Self::Example(number) => write!(f, "example {number}"),
            Self::GuessedExample(number) => write!(f, "example {number} (guessed)"),
            Self::Random(number) => write!(f, "random {number}"),
            Self::Generated => f.write_str("a generated input"),
        }
    }
}

impl Variation {
    pub const NONE: Self = Self { steps: None, dims: None };

    /// Returns the name and the value of each option that is set, such as `("steps", 4)`.
    pub fn given(self) -> impl Iterator<Item = (&'static str, u64)> {
        [("steps", self.steps), ("dims", self.dims)]
            .into_iter()
            .filter_map(|(name, value)| Some((name, value?)))
    }

    /// Returns these settings, with any gaps filled from `others`.
    pub fn or(self, others: Self) -> Self {
        Self { steps: self.steps.or(others.steps), dims: self.dims.or(others.dims) }
    }
}
