//! Calling a solver that may fail or panic, without ending the program.

use std::{
    cell::{Cell, RefCell},
    error::Error,
    fmt,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

use aoc_runner::{ArcStr, Runner};

use super::Solver;
use crate::{LimitError, harness::Settings};

/// Why a solver gave no answer. It displays as the end of a sentence about the solver.
#[derive(Debug)]
pub enum Failure {
    /// The job is past one of our solvers' limits.
    Limit(LimitError),
    /// The solver has a generator of its own, which never saw this option.
    Ignores(&'static str),
    Error(String),
    Panic(String),
}

impl Solver {
    /// Runs the generator.
    pub fn generate(&self, text: &ArcStr, settings: Settings) -> Result<Box<dyn Runner>, Failure> {
        let settings = Settings { prints_notes: true, ..settings };
        let (runner, were_read) = settings.during(|| (self.generator)(text.clone()));
        let changed = settings.dims.map(|_| "--dims").or(settings.steps.map(|_| "--steps"));
        match changed {
            Some(option) if !were_read => Err(Failure::Ignores(option)),
            _ => Ok(runner?),
        }
    }

    /// Runs the generator and the solver once.
    pub fn answer(&self, text: &ArcStr, settings: Settings) -> Result<String, Failure> {
        guarded(|| Ok(written(&self.generate(text, settings)?.try_run()?)))
    }
}

/// An answer as text. The space around one line is no part of it, but a drawing keeps its indent.
pub(super) fn written(answer: &dyn fmt::Display) -> String {
    let text = answer.to_string().replace("\r\n", "\n");
    if text.trim().contains('\n') { text.trim_matches('\n') } else { text.trim() }.into()
}

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Turns a panic in `work` into a failure, which holds the message instead of printing it.
pub fn guarded<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    install_hook();
    let was_guarded = IS_GUARDED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(was_guarded);
    outcome.unwrap_or_else(|_| Err(Failure::Panic(LAST_PANIC.take())))
}

fn install_hook() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_GUARDED.get() {
                return usual(panic);
            }
            let payload = panic.payload();
            let formatted = payload.downcast_ref::<String>().map(String::as_str);
            let message =
                formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
            let place = panic.location().map(|place| format!(" at {place}")).unwrap_or_default();
            LAST_PANIC.set(format!("{place}: {message}"));
        }));
    });
}

impl From<Box<dyn Error>> for Failure {
    fn from(error: Box<dyn Error>) -> Self {
        error
            .downcast()
            .map_or_else(|other| Self::Error(other.to_string()), |limit| Self::Limit(*limit))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Limit(limit) => write!(f, "cannot do this job: {limit}"),
            Self::Ignores(option) => {
                write!(
                    f,
                    "has its own generator, which cannot change the question, so {option} does not apply to it"
                )
            }
            Self::Error(error) => write!(f, "failed: {error}"),
            Self::Panic(panic) => write!(f, "panicked{panic}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_to_fail_is_told_apart() {
        let failure = |generator, steps| {
            let settings = Settings { steps, ..Settings::default() };
            Solver::new(1, "mine", generator)
                .answer(&ArcStr::from(""), settings)
                .unwrap_err()
                .to_string()
        };
        assert_eq!(failure(|_| Err("no".into()), None), "failed: no");
        assert!(failure(|_| Err("no".into()), Some(4)).contains("--steps does not apply"));
        assert!(
            failure(|_| Err(LimitError::new("a", "b").into()), None)
                .starts_with("cannot do this job")
        );
        let panic = failure(|_| todo!(), Some(4));
        assert!(panic.contains("call.rs:") && panic.ends_with("not yet implemented"), "{panic}");
        assert_eq!(Settings::current().steps, None);
    }

    #[test]
    fn a_drawing_keeps_its_indent() {
        assert_eq!([" -5\n", "\n #\r\n##\r\n"].map(|answer| written(&answer)), ["-5", " #\n##"]);
    }
}
