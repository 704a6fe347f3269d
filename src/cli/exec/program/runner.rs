//! Giving a program its input, running it, and finding its answer.

use std::{
    fs::{self, File, FileTimes},
    io::{self, Seek, Write},
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
    time::{Instant, UNIX_EPOCH},
};

use anyhow::Result;

use super::{
    function::{self, RESULT},
    output,
    scratch::{Scratch, Stage},
    words::words_of,
};
use crate::{
    exec::{
        call::{Call, Echo, Timing},
        process::{Captured, Stdin, capture},
    },
    model::{
        Answer, Automaton, Backend, Event, Exit, Failure, Hint, Input, Language, LastLines,
        Listener, Notice, Obstacle, Outcome, Puzzle, Settings, Times, Unreadable,
    },
    puzzles,
};

/// The file that is a program's standard input, and that `{}` stands for.
const ROWS: &str = "rows.txt";

/// What the user has said about a program.
pub struct With<'a> {
    pub command: &'a str,
    pub reads: Option<&'a Path>,
    pub part: Option<u8>,
}

type Run = Result<Arc<Captured>, Failure>;

pub struct Program {
    /// The command for each part.
    words: [Vec<String>; 2],
    has_one_part: bool,
    is_one_part_asked: bool,
    language: Option<Language>,
    scratch: Scratch,
    stage: Option<Stage>,
    /// One run may answer both parts.
    last: Option<(Arc<Input>, Run)>,
    /// Unless it is seen to read our input, it is tried once on an empty one.
    may_read_input: bool,
}

impl Program {
    pub fn new(with: &With, puzzle: &Puzzle, listener: &mut dyn Listener) -> Result<Self> {
        let template = words_of(with.command, listener)?;
        let scratch = Scratch::new()?;
        let mut words: [Vec<String>; 2] = ["1", "2"]
            .map(|part| template.iter().map(|word| word.replace("{part}", part)).collect());
        let stage = with.reads.map(|name| Stage::new(&scratch, name, &mut words)).transpose()?;
        let mut language = None;
        if puzzle.automaton() == Some(Automaton::Nebula)
            && let Some(caller) = function::caller(&words[0], scratch.path(), listener)?
        {
            words = [caller.words.clone(), caller.words];
            language = Some(caller.language);
        }
        Ok(Self {
            words,
            has_one_part: puzzle.parts.len() == 1,
            is_one_part_asked: with.part.is_some(),
            language,
            scratch,
            stage,
            last: None,
            may_read_input: language.is_some(),
        })
    }

    pub fn backend(&self) -> Backend {
        self.language.map_or(Backend::Program, Backend::Foobar)
    }

    /// Any of these may be a file that it needs.
    pub fn named_files(with: &With) -> Vec<PathBuf> {
        let mut words = shlex::split(with.command).unwrap_or_default();
        // A word may be a whole command itself, as after `sh -c`.
        let inner: Vec<String> =
            words.iter().filter_map(|word| shlex::split(word)).flatten().collect();
        words.extend(inner);
        words.push(with.command.into());
        let for_each_part = |word: String| ["1", "2"].map(|part| word.replace("{part}", part));
        let mut files: Vec<PathBuf> =
            words.into_iter().flat_map(for_each_part).map(PathBuf::from).collect();
        files.extend(with.reads.map(PathBuf::from));
        files
    }

    pub fn call(&mut self, call: &Call, listener: &mut dyn Listener) -> Outcome {
        let start = Instant::now();
        let run = self.run_for_both_parts(call, listener)?;
        let answer = self.answer_in(&run, call.solver.part)?;
        let mut times = vec![run.time];
        while match call.timing {
            Timing::Repeat(repeat) => times.len() < repeat as usize,
            Timing::For(span) => start.elapsed() < span,
        } {
            times.push(self.run(call, call.input, listener)?.time);
        }
        if !self.may_read_input {
            self.may_read_input = true;
            let empty = call.input.with_rows(&puzzles::empty_rows(call.puzzle, call.input.rows()));
            if empty.rows() != call.input.rows()
                && let Ok(run) = self.run(call, &empty, listener)
                && self.answer_in(&run, call.solver.part).is_ok_and(|same| same.text == answer.text)
            {
                listener.notice(Notice::SeemsToIgnoreInput { has_reads: self.stage.is_some() });
            }
        }
        Ok(Answer { times: Times::of_processes(&times), ..answer })
    }

    fn run_for_both_parts(&mut self, call: &Call, listener: &mut dyn Listener) -> Run {
        let may_share = !self.is_for_one_part() && matches!(call.timing, Timing::Repeat(_));
        if let Some((input, run)) = self.last.take()
            && may_share
            && input == *call.input
        {
            return run;
        }
        let run = self.run(call, call.input, listener);
        if let (Ok(run), Echo::FirstCall) = (&run, call.echo) {
            let printed = run.stdout.rsplit_once(RESULT).filter(|_| self.language.is_some());
            let printed = printed.map_or("", |(printed, _)| printed.trim_end());
            for line in printed.lines().chain(run.stderr.lines()) {
                listener.hear(Event::Printed(line));
            }
        }
        self.last = may_share.then(|| (Arc::clone(call.input), run.clone()));
        run
    }

    fn is_for_one_part(&self) -> bool {
        self.has_one_part || self.words[0] != self.words[1]
    }

    fn run(&mut self, call: &Call, input: &Input, listener: &mut dyn Listener) -> Run {
        if input.settings != Settings::NONE {
            return Err(Failure::CannotTakeSettings(Obstacle::TakesOnlyAnInput));
        }
        let cannot_write = |error| Failure::Error(format!("it cannot be given its input: {error}"));
        let (command, mut stdin) = self.command(call.solver.part, input).map_err(cannot_write)?;
        let its_stdin = Stdin::File(stdin.try_clone().map_err(cannot_write)?);
        let run = capture(command, its_stdin, call.limit, listener)?;
        // Its standard input shares its position with ours, and most disks note when a file is read.
        let was_read = |path: &Path| path.metadata()?.accessed().map(|time| time > UNIX_EPOCH);
        self.may_read_input |= stdin.stream_position().is_ok_and(|at| at > 0)
            || self.input_files().any(|path| was_read(&path).unwrap_or(false));
        if run.exit == Exit::SUCCESS {
            return Ok(run.into());
        }
        // A traceback's frames are indented, and its message is not.
        let mut lines = run.stderr.lines().filter(|line| line.starts_with(char::is_alphabetic));
        let message = lines
            .clone()
            .rfind(|line| line.contains("rror") || line.contains("xception"))
            .or(lines.next());
        let words = if run.stderr.trim().is_empty() { &run.stdout } else { &run.stderr };
        let says_more = message.is_none() || words.trim().contains('\n');
        Err(Failure::Crashed {
            exit: run.exit,
            message: message.map(|line| format!("{line:.200}")),
            last_lines: if says_more { LastLines::of(&[words]) } else { LastLines::default() },
            hint: self.hint_in(&run.stderr),
        })
    }

    fn hint_in(&self, stderr: &str) -> Option<Hint> {
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| stderr.contains(phrase));
        if says(&["No such file", "FileNotFound", "NoSuchFile", "ENOENT"])
            && !says(&["can't open file"])
        {
            return Some(if self.stage.is_some() {
                Hint::ReadsAnotherName
            } else {
                Hint::NeedsReads
            });
        }
        says(&["Missing parentheses in call", "'xrange'", "name 'reduce'", "'iteritems'"])
            .then_some(Hint::Python2)
    }

    fn input_files(&self) -> impl Iterator<Item = PathBuf> {
        let staged = self.stage.iter().flat_map(|stage| stage.inputs.iter().cloned());
        staged.chain([self.scratch.path().join(ROWS)])
    }

    fn command(&self, part: u8, input: &Input) -> io::Result<(Command, File)> {
        for path in self.input_files() {
            // The program may have put a link in its place.
            let _ = fs::remove_file(&path);
            let mut file = File::create(path)?;
            file.write_all(input.rows().as_bytes())?;
            let _ = file.set_times(FileTimes::new().set_accessed(UNIX_EPOCH));
        }
        let file = self.scratch.path().join(ROWS);
        let words = &self.words[usize::from(part - 1)];
        let filled = |word: &String| word.replace("{}", &file.to_string_lossy());
        let mut command = Command::new(filled(&words[0]));
        command.args(words[1..].iter().map(filled));
        // Python would leave its caches among the user's files.
        command.env("PYTHONDONTWRITEBYTECODE", "1").envs(input.env.iter().cloned());
        if let Some(stage) = &self.stage {
            stage.set(&mut command);
        }
        Ok((command, File::open(&file)?))
    }

    fn answer_in(&self, run: &Captured, part: u8) -> Outcome {
        let found = match run.stdout.rsplit_once(RESULT) {
            Some((_, result)) if self.language.is_some() => {
                let result = result.lines().next().unwrap_or_default();
                let number = output::last_number(result).ok().filter(|(number, _)| {
                    result.trim_end_matches(".0").starts_with(number) && !result.contains(' ')
                });
                let why = Unreadable::NoWholeNumber(format!("{result:.200}"));
                let (number, _) = number.ok_or(Failure::Unreadable(why, LastLines::default()))?;
                return Ok(Answer::new(number, Times::default()));
            }
            None if self.language.is_some() => Err(Unreadable::FunctionDidNotReturn),
            _ if self.is_for_one_part() => output::last_number(&run.stdout),
            _ => output::answer_to(&run.stdout, part, self.is_one_part_asked),
        };
        let (number, line) = found
            .map_err(|why| Failure::Unreadable(why, LastLines::of(&[&run.stdout, &run.stderr])))?;
        let line = Some(format!("{:.200}", line.trim()));
        Ok(Answer { line, ..Answer::new(&number.replace(',', ""), Times::default()) })
    }
}
