//! All that a command tells the user beside its rows and findings. `report/notices.rs` has the words.

use std::path::PathBuf;

use super::{
    Verdict, date::Date, finding::NamedMistake, input::InputName, objection::Objection,
    outcome::Exit, puzzle::Puzzle, tally::TimedScan,
};

pub const MAY_HAVE_ARRIVED: &str =
    "the answer may have arrived: `automata fetch` shows whether it was accepted";

#[derive(Debug)]
pub enum Notice {
    /// Something could not be done, but the command goes on.
    Error(anyhow::Error),
    /// Something is left out for this reason, which is nobody's fault.
    Skipped(anyhow::Error),
    /// Something is done as the user asked, in spite of this.
    Doubtful(anyhow::Error),
    Note(String),
    Warning(String),
    WaitingForLock(PathBuf),
    /// Plain `automata` was typed inside a player's crate.
    CrateIsNotUsed {
        year: u16,
    },

    // Inputs and examples.
    PassedOverInInput {
        input: InputName,
        what: String,
    },
    CarriageReturns(InputName),
    NotPlainUtf8(InputName),
    OddSize {
        input: InputName,
        size: String,
    },
    SurvivedPanic {
        place: String,
        message: String,
    },

    // `check`.
    NoRandomInputs(Puzzle),
    /// The typed answer agrees with that of this solver.
    SameAnswerAs(String),
    CouldSaveInput,
    SavedInput(PathBuf),
    NoInputToSave(PathBuf),

    // Programs.
    NoShell,
    /// The program lacks a file in our copy of a folder such as the home.
    SharedFolder,
    NoFoobarFunction(String),
    /// A Foobar function is called by the Python that we have chosen.
    RunsUnder(String),
    FellBackOn {
        failed: String,
        used: String,
    },
    NoPython2 {
        /// Whether the function has a `/` that may be the cause.
        divides: bool,
    },
    /// A function is still right in a hunt, but is getting slow.
    SlowingDown(TimedScan),
    SlowestScan(TimedScan),
    CrashedAfterAnswer {
        part: u8,
        exit: Exit,
    },
    /// The file of `--reads` cannot take the place of the sample.
    OwnFileIsNoInput(anyhow::Error),
    /// A program has agreed on this many generated inputs too.
    Confirmed(u32),
    /// A program's only input is in its source.
    CannotConfirm,
    TimedAsAWhole,

    // The site, and `answers.toml`.
    SiteWouldRefuse(Puzzle),
    NotFetched(PathBuf, anyhow::Error),
    InputIsInPlace(Puzzle, PathBuf),
    InputFetched(Puzzle, PathBuf),
    BackupKept(Puzzle, PathBuf),
    SiteHasAccepted(Puzzle, Vec<String>),
    SiteOverrules {
        puzzle: String,
        part: u8,
        new: String,
        old: String,
    },
    /// The user has said no, or could not be asked.
    NotSent,
    /// The code or the input on disk is no longer what gave the answer in `play`.
    AnswerIsStale,
    MustWait {
        seconds: u64,
    },
    /// `sent_to` is `None` if the verdict was known without sending the answer.
    Judged {
        puzzle: Puzzle,
        part: u8,
        answer: String,
        verdict: Verdict,
        sent_to: Option<Date>,
    },
    WouldGive {
        answer: String,
        mistakes: Vec<NamedMistake>,
    },
    Recorded {
        puzzle: Puzzle,
        part: u8,
        answer: String,
        input: InputName,
        old: Option<String>,
    },
    /// `record --all` has left a part as it was.
    NotRecorded {
        puzzle: Puzzle,
        part: u8,
        objection: Objection,
    },
    SettledBySite {
        puzzle: Puzzle,
        part: u8,
        answer: String,
        verdict: Verdict,
    },
    RecordedAgainstSite {
        store: PathBuf,
        verdict: Verdict,
    },

    // The puzzle's text.
    TextSaved {
        puzzle: Puzzle,
        part: u8,
        path: PathBuf,
    },
    ExampleGuessed {
        puzzle: Puzzle,
        part: u8,
        answer: Option<String>,
        path: PathBuf,
    },
    NoGuess {
        part: u8,
        path: PathBuf,
    },
    /// `play` says where the day's files are.
    DayIsAt {
        date: Date,
        files: Vec<PathBuf>,
    },
    /// The answer is sent all the same.
    GuessFails(InputName),
    GuessDropped {
        puzzle: Puzzle,
        part: u8,
    },

    // `new` and `show`.
    CrateMade(PathBuf),
    DayAdded {
        day: u8,
        files: Vec<PathBuf>,
    },
    /// A puzzle is in our own checkout, as the day of its row.
    PuzzleAdded {
        puzzle: Puzzle,
        files: Vec<PathBuf>,
    },
    GridIsSample,
    NoPreviousState,
}
