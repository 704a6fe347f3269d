//! The words for each notice, and where they go.

use anyhow::Error;
use itertools::Itertools;

use super::units::{counted, time};
use crate::{
    model::{NamedMistake, Notice, Objection, TimedScan},
    system::paths::shown,
};

pub const NO_PREVIOUS_STATE: &str = "this scan has no previous state";

pub struct Statement {
    pub level: Level,
    pub text: String,
}

#[derive(Clone, Copy)]
pub enum Level {
    /// A line on standard output.
    Result,
    /// One of the paragraphs below a table.
    Paragraph,
    Note,
    Warning,
    Error,
}

impl Level {
    pub fn says(self, text: impl Into<String>) -> Statement {
        Statement { level: self, text: text.into() }
    }
}

pub fn error(error: &Error) -> Statement {
    Level::Error.says(format!("{error:#}"))
}

pub fn objection(objection: &Objection) -> String {
    match objection {
        Objection::ExampleIsWrong { example, answer, expected } => {
            format!("{example} gives {answer}, and not {expected}")
        }
        Objection::ExampleFails(example) => format!("the solver fails on {example}"),
        Objection::ExamplesUnread(cause) => format!("the examples cannot be tried: {cause}"),
        Objection::GuessFails => "the example that we have guessed from the page fails".into(),
        Objection::LoneWord(word) => {
            format!("`{word}` may be a mistyped command, and not an answer")
        }
        Objection::OtherRecord { answer, recorded } => format!(
            "the solver says {answer}, but you have recorded {recorded}\n\
             help: if {answer} is right, give it to `record` by hand"
        ),
        Objection::SameAsPart1(answer) => {
            format!("this is for part 2, but {answer} is the answer to part 1")
        }
        Objection::OddNumber(answer) => {
            format!("the answer is {answer}, and the site's numbers have no fraction or commas")
        }
        Objection::StartingValue(answer) => {
            format!("the answer is {answer}, which a solver often gives when it has found nothing")
        }
        Objection::DebugText(answer) => {
            format!("the answer is {answer}, which looks like the output of `{{:?}}`")
        }
    }
}

fn took(scan: &TimedScan) -> String {
    format!("a scan of {}×{} took {}", scan.height, scan.width, time(scan.time))
}

/// A match can be chance, so this says only what *would* give the answer.
pub fn would_give(answer: &str, mistakes: &[NamedMistake]) -> String {
    let explain = |mistake: &NamedMistake| {
        format!(
            "{answer} is what the mistake `{}` would give:\n{}",
            mistake.name,
            explained(mistake)
        )
    };
    mistakes.iter().map(explain).join("\n")
}

/// What is wrong and how to mend it, as indented lines.
pub fn explained(NamedMistake { fault, cure, twins, .. }: &NamedMistake) -> String {
    const MOST_TWINS: usize = 3;
    let mut lines = vec![fault.clone()];
    if !twins.is_empty() {
        lines.push(
            "Our inputs cannot tell that from a mirror image or a near twin, so it may also be:"
                .into(),
        );
        lines.extend(twins.iter().take(MOST_TWINS).map(|twin| format!("- {twin}")));
    }
    if twins.len() > MOST_TWINS {
        lines.push(format!("- One of {} more like these.", twins.len() - MOST_TWINS));
    }
    lines.push(cure.clone());
    lines.iter().map(|line| format!("    {line}")).join("\n")
}

#[expect(clippy::too_many_lines, reason = "it is one flat table")]
pub fn statement(notice: &Notice) -> Statement {
    use Level::{Note, Paragraph, Result, Warning};
    match notice {
        Notice::Error(cause) => error(cause),
        Notice::Skipped(reason) => Note.says(reason.to_string()),
        Notice::WaitingForLock(path) => {
            Note.says(format!("waiting for another command to let go of {}", shown(path)))
        }
        Notice::CrateIsNotUsed { year } => Note.says(format!(
            "`automata` is for our three puzzles; for the days of this {year} crate, type `cargo automata`"
        )),

        Notice::Note(text) => Note.says(text),
        Notice::Warning(text) => Warning.says(text),
        Notice::PassedOverInInput { input, what } => {
            Note.says(format!("{}: {what}", input.title()))
        }
        Notice::CarriageReturns(input) => Note
            .says(format!("{} has carriage returns, and a generator gets them too", input.title())),
        Notice::NotPlainUtf8(input) => Note.says(format!(
            "{} is not plain UTF-8: save it so before you use `cargo aoc`",
            input.title()
        )),
        Notice::OddSize { input, size } => Note.says(format!("{} is {size}", input.title())),
        Notice::SurvivedPanic { place, message } => {
            Warning.says(format!("the solver went on after a panic at {place}: {message}"))
        }

        Notice::NoRandomInputs(puzzle) => {
            Note.says(format!("{} is passed over, since it has no random inputs", puzzle.name()))
        }
        Notice::SameAnswerAs(solver) => {
            Paragraph.says(format!("Your answer is the same as that of {solver}."))
        }
        Notice::CouldSaveInput => Paragraph.says("To save that input, add -o FILE."),
        Notice::SavedInput(path) => {
            Paragraph.says(format!("That input is saved as {}.", shown(path)))
        }
        Notice::NoInputToSave(path) => {
            Note.says(format!("{} is not written, since there is no input to save", shown(path)))
        }

        Notice::NoShell => Warning.says(
            "no shell runs the command\nhelp: for pipes or variables, write --with \"sh -c '…'\"",
        ),
        Notice::SharedFolder => Note.says(
            "our inputs run in a copy, which has only the files of this folder that the program names\n\
             help: if it needs others, give it a folder of its own",
        ),
        Notice::NoFoobarFunction(file) => Note.says(format!(
            "{file} has no function `solution` or `answer`, so it runs as a program"
        )),
        Notice::RunsUnder(python) => Note.says(format!("the function is called with `{python}`")),
        Notice::FellBackOn { failed, used } => Note.says(format!(
            "the program fails under `{failed}`, so it runs under `{used}` from now on"
        )),
        Notice::NoPython2 { divides } => Note.says(format!(
            "Foobar ran Python 2.7{}, but there is no Python 2 here to try\n\
             help: if the function was written for that, put a `python2` on the PATH",
            if *divides { ", where `/` rounds down" } else { "" }
        )),
        Notice::SlowingDown(scan) => Note.says(format!("it is right so far, but {}", took(scan))),
        Notice::SlowestScan(scan) => Paragraph.says(format!("At its slowest, {}.", took(scan))),
        Notice::CrashedAfterAnswer { part, exit } => Warning.says(format!(
            "the program {exit}, but it had printed the right answer to part {part}"
        )),
        Notice::OwnFileIsNoInput(cause) => {
            Warning.says(format!("the file that --reads names is not used as the input: {cause:#}"))
        }
        Notice::Confirmed(0) => Paragraph.says(
            "There was no time to try the program on other inputs, where a bug may still show.\n\
             --random 5 tries five.",
        ),
        Notice::Confirmed(count) => Paragraph.says(format!(
            "Where the program agrees, it also does so on {}.",
            counted((*count).into(), "generated input")
        )),
        Notice::CannotConfirm => Paragraph
            .says("The program has its input in its source, so it could be tried on no other."),
        Notice::TimedAsAWhole => Note
            .says("a program's time is that of its whole process, with every part that it solves"),

        Notice::SiteWouldRefuse(puzzle) => Note.says(format!(
            "{} is not fetched, since the site would refuse that too",
            puzzle.name()
        )),
        Notice::NotFetched(path, cause) => {
            Note.says(format!("{} is not fetched: {cause:#}", shown(path)))
        }
        Notice::InputIsInPlace(puzzle, path) => {
            Result.says(format!("{}: {} is your input", puzzle.name(), shown(path)))
        }
        Notice::InputFetched(puzzle, path) => {
            Result.says(format!("{}: saved your input as {}", puzzle.name(), shown(path)))
        }
        Notice::BackupKept(puzzle, path) => {
            Result.says(format!("{}: kept the old file as {}", puzzle.name(), shown(path)))
        }
        Notice::SiteHasAccepted(puzzle, answers) => {
            let mut parts =
                (1..).zip(answers).map(|(part, answer)| format!("{answer} for part {part}"));
            let list =
                if answers.is_empty() { "no answer yet".into() } else { parts.join(" and ") };
            Result.says(format!("{}: the site has accepted {list}", puzzle.name()))
        }
        Notice::SiteOverrules { puzzle, part, new, old } => {
            Note.says(format!("{puzzle} part {part}: the site's {new} replaces the recorded {old}"))
        }
        Notice::NotSent => Note.says("nothing was sent\nhelp: `submit --force` sends it all the same"),
        Notice::AnswerIsStale => {
            Note.says("nothing was sent, since the code, the input or an example has changed")
        }
        Notice::MustWait { seconds } => {
            Note.says(format!("the site takes no answer for {seconds} s"))
        }
        Notice::Judged { puzzle, part, answer, verdict, sent_to } => {
            let how = match sent_to {
                Some(date) => format!("sent to {date}"),
                None => "not sent, since the verdict is known".into(),
            };
            Result.says(format!("{} part {part}: {answer} is {verdict}; {how}", puzzle.name()))
        }
        Notice::WouldGive { answer, mistakes } => Result.says(would_give(answer, mistakes)),
        Notice::Recorded { puzzle, part, answer, input, old } => Result.says(format!(
            "{} part {part}: recorded {answer} for {}{}",
            puzzle.name(),
            input.title(),
            old.as_ref().map(|old| format!(", in place of {old}")).unwrap_or_default()
        )),
        Notice::NotRecorded { puzzle, part, objection: cause } => {
            Warning.says(format!("{} part {part} is not recorded: {}", puzzle.name(), objection(cause)))
        }
        Notice::SettledBySite { puzzle, part, answer, verdict } => Result.says(format!(
            "{} part {part}: {answer} is {verdict}, and the site's word stays",
            puzzle.name()
        )),
        Notice::Doubtful(cause) => Warning.says(format!("{cause:#}")),
        Notice::RecordedAgainstSite { store, verdict } => Warning.says(format!(
            "according to {}, this answer is {verdict}",
            shown(store)
        )),

        Notice::TextSaved { puzzle, part, path } => Result.says(format!(
            "{}: saved the text of part {part} in {}",
            puzzle.name(),
            shown(path)
        )),
        Notice::ExampleGuessed { puzzle, part, answer, path } => Result.says(format!(
            "{}: guessed an example for part {part}{} in {}",
            puzzle.name(),
            answer
                .as_ref()
                .map(|answer| format!(", with the answer {answer},"))
                .unwrap_or_default(),
            shown(path)
        )),
        Notice::NoGuess { part, path } => Note.says(format!(
            "no example for part {part} was found on the page, but you can paste one into {}",
            shown(path)
        )),
        Notice::DayIsAt { date, files } => {
            let files = files.iter().map(|file| shown(file));
            Result.says(format!("{date}: {}\n  {}", date.link(), files.format("\n  ")))
        }
        Notice::GuessDropped { puzzle, part } => Note.says(format!(
            "{}: the example that we had guessed for part {part} is dropped, since an accepted solver contradicts it",
            puzzle.name()
        )),
        Notice::GuessFails(example) => {
            Note.says(format!("{example} fails, but the fault may be with our guess"))
        }

        Notice::CrateMade(folder) => Result.says(format!("made the crate {}", shown(folder))),
        Notice::DayAdded { day, files } if files.is_empty() => {
            Result.says(format!("day{day}: the crate has this day already"))
        }
        Notice::DayAdded { day, files } => Result
            .says(format!("day{day}: wrote {}", files.iter().map(|file| shown(file)).format(", "))),
        Notice::PuzzleAdded { puzzle, files } => {
            let name = puzzle.name();
            let done = if files.is_empty() {
                "the project has this puzzle already".into()
            } else {
                format!("wrote {}", files.iter().map(|file| shown(file)).format(", "))
            };
            Result.says(format!("{name}: {done}\n{name}: `cargo aoc -d {}` runs it", puzzle.calendar.day))
        }
        Notice::GridIsSample => Note.says("this grid is the sample"),
        Notice::NoPreviousState => Note.says(NO_PREVIOUS_STATE),
    }
}
