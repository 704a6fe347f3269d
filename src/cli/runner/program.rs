//! A command in any language as a solver.

use std::{
    cell::{Cell, RefCell},
    fs::{self, File},
    io::{self, Seek},
    path::{Path, PathBuf},
    process::Command,
    rc::Rc,
    time::Instant,
};

use anyhow::{Context, Result, ensure};

use super::{
    Answer, Echo, Failure, Input, Job, Outcome, Times, Timing,
    capture::{Captured, quoted},
    output,
    process::Watch,
    scratch::{Scratch, seen_from},
};
use crate::terminal;

pub const DEAF: &str = "gives the same answer for an empty input, so it seems not to read ours\n\
    help: if it opens a file, name that with --reads; if it takes a path, write {} in the command";

/// Makes a command that calls the function in a source file, if that is how the puzzle is set.
pub type Adapt = fn(&[String], &Path) -> Result<Option<Adapter>>;

pub struct Adapter {
    /// This command prints the function's result on a last line, after [`Adapter::RESULT`].
    pub words: Vec<String>,
    /// Writes clean rows as the function's argument, in its own language.
    pub literal: fn(&str) -> String,
}

impl Adapter {
    pub const RESULT: &str = "The function returned ";
}

/// What the puzzle and the user's options mean for a program.
pub struct Terms {
    pub reads: Option<PathBuf>,
    pub has_one_part: bool,
    pub is_one_part_asked: bool,
    pub adapt: Option<Adapt>,
    /// Makes an empty input from clean rows.
    pub nothing: Box<dyn Fn(&str) -> String>,
}

type Run = Result<Rc<Captured>, Failure>;

pub struct Program {
    words: Vec<String>,
    terms: Terms,
    pub literal: Option<fn(&str) -> String>,
    scratch: Scratch,
    /// Where it runs, if that is not here.
    folder: Option<PathBuf>,
    /// One run may answer both parts.
    last: RefCell<Option<(Rc<Input>, Run)>>,
    /// Whether it has read its standard input, or has been given another way to the input.
    may_listen: Cell<bool>,
}

impl Program {
    pub fn new(command: &str, terms: Terms) -> Result<Self> {
        let (mut words, scratch) = (words_of(command)?, Scratch::new()?);
        let folder =
            terms.reads.as_ref().map(|name| scratch.folder_with_room_for(name)).transpose()?;
        if let (Some(folder), Some(name)) = (&folder, &terms.reads) {
            let is_from_path =
                |i: usize, word: &str| i == 0 && Path::new(word).components().count() == 1;
            for (i, word) in words.iter_mut().enumerate() {
                if !is_from_path(i, word)
                    && Path::new(word.trim_start_matches("./"))
                        != name.strip_prefix(".").unwrap_or(name)
                {
                    *word =
                        seen_from(folder, word).with_context(|| format!("cannot copy {word}"))?;
                }
            }
        }
        let adapter = terms.adapt.map(|adapt| adapt(&words, scratch.path())).transpose()?.flatten();
        let may_listen =
            adapter.is_some() || folder.is_some() || words.iter().any(|it| it.contains("{}"));
        let (words, literal) = adapter.map_or((words, None), |it| (it.words, Some(it.literal)));
        Ok(Self {
            words,
            terms,
            literal,
            scratch,
            folder,
            last: None.into(),
            may_listen: may_listen.into(),
        })
    }

    pub(super) fn ask(&self, part: u8, job: &Job, echo: Echo, watch: &mut Watch) -> Outcome {
        let start = Instant::now();
        let run = self.run_once(part, job, echo, watch)?;
        let (text, line) = self.answer_in(&run, part)?;
        let mut times = Times::default();
        times.add_process(run.time);
        while match job.timing {
            Timing::Repeat(repeat) => times.runs < repeat.into(),
            Timing::For(span) => start.elapsed() < span,
        } {
            times.add_process(self.run(part, job.input, watch)?.time);
        }
        times.note_first();

        if !self.may_listen.replace(true) {
            let nothing = job.input.with_rows(&(self.terms.nothing)(job.input.rows()));
            if nothing.rows() != job.input.rows()
                && let Ok(run) = self.run(part, &nothing, watch)
                && self.answer_in(&run, part).is_ok_and(|found| found.0 == text)
            {
                terminal::warning(format_args!("the program {DEAF}"));
            }
        }
        Ok(Answer {
            line: line.map(|line| format!("{:.200}", line.trim())),
            ..Answer::new(text, times)
        })
    }

    /// Takes the other part's run, if that was for both.
    fn run_once(&self, part: u8, job: &Job, echo: Echo, watch: &mut Watch) -> Run {
        let may_share = !self.is_for_one_part() && matches!(job.timing, Timing::Repeat(_));
        if let Some((_, run)) =
            self.last.take().filter(|it| may_share && Rc::ptr_eq(&it.0, job.input))
        {
            // Its words have been quoted once already.
            return run.map_err(|failure| match failure {
                Failure::Failed(_) => Failure::Failed(failure.headline()),
                Failure::TimedOut(limit, _) => Failure::TimedOut(limit, String::new()),
                other => other,
            });
        }
        let run = self.run(part, job.input, watch);
        if let (Ok(run), Echo::All) = (&run, echo) {
            let own = run.stdout.rsplit_once(Adapter::RESULT).filter(|_| self.literal.is_some());
            let own = own.map_or("", |it| it.0.trim_end());
            own.lines().chain(run.stderr.lines()).for_each(terminal::pass_on);
        }
        self.last.replace(may_share.then(|| (Rc::clone(job.input), run.clone())));
        run
    }

    fn is_for_one_part(&self) -> bool {
        self.terms.has_one_part || self.words.iter().any(|word| word.contains("{part}"))
    }

    fn run(&self, part: u8, input: &Input, watch: &mut Watch) -> Run {
        if !input.settings.is_empty() {
            return Err(Failure::unchangeable("is a program", input));
        }
        let cannot_write = |error| Failure::Failed(format!("cannot be given its input: {error}"));
        let (command, mut stdin) = self.command(part, input).map_err(cannot_write)?;
        watch.restart();
        let run = Captured::from(command, watch)?;
        // Its standard input shares its position with ours.
        self.may_listen
            .set(self.may_listen.get() || stdin.stream_position().is_ok_and(|at| at > 0));
        if run.status.success() {
            return Ok(run.into());
        }
        Err(Failure::Failed(run.complaint() + self.advice_on(&run.stderr)))
    }

    fn advice_on(&self, complaint: &str) -> &'static str {
        let says = |words: &[&str]| words.iter().any(|words| complaint.contains(words));
        let lacks_a_file = says(&["No such file", "FileNotFound", "NoSuchFile", "ENOENT"])
            && !says(&["can't open file"]);
        match self.folder {
            None if lacks_a_file => {
                "\nhelp: --reads NAME puts the input where a program looks for it"
            }
            Some(_) if lacks_a_file => {
                "\nhelp: it ran in a scratch folder, so --reads needs the very name that it opens"
            }
            _ if says(&[
                "Missing parentheses in call",
                "'xrange'",
                "name 'reduce'",
                "'iteritems'",
            ]) =>
            {
                "\nhelp: this may be Python 2, so try --with 'python2 FILE'"
            }
            _ => "",
        }
    }

    fn command(&self, part: u8, input: &Input) -> io::Result<(Command, File)> {
        let file = self.scratch.path().join("rows.txt");
        let named =
            self.folder.iter().zip(&self.terms.reads).map(|(folder, name)| folder.join(name));
        for path in named.chain([file.clone()]) {
            // The program may have put a link in its place.
            let _ = fs::remove_file(&path);
            fs::write(path, input.rows())?;
        }
        let filled = |word: &String| {
            word.replace("{part}", &part.to_string()).replace("{}", &file.to_string_lossy())
        };
        let (mut command, stdin) = (Command::new(filled(&self.words[0])), File::open(&file)?);
        command.args(self.words[1..].iter().map(filled)).stdin(stdin.try_clone()?);
        // Python would leave its caches among the user's files.
        command.env("PYTHONDONTWRITEBYTECODE", "1").envs(input.env.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        Ok((command, stdin))
    }

    /// The answer, and the line that it was taken from if there was any choice.
    fn answer_in<'a>(
        &self,
        run: &'a Captured,
        part: u8,
    ) -> Result<(&'a str, Option<&'a str>), Failure> {
        let found = match run.stdout.rsplit_once(Adapter::RESULT) {
            Some((_, result)) if self.literal.is_some() => {
                let result = result.lines().next().unwrap_or_default();
                let number = output::last_number(result).ok().filter(|it| {
                    result.trim_end_matches(".0").starts_with(it.0) && !result.contains(' ')
                });
                let not_a_number =
                    || Failure::Failed(format!("returned {result:.200}, which is no whole number"));
                return Ok((number.ok_or_else(not_a_number)?.0, None));
            }
            None if self.literal.is_some() => Err("ended before its function returned".into()),
            _ if self.is_for_one_part() => output::last_number(&run.stdout),
            _ => output::answer_to(&run.stdout, part, self.terms.is_one_part_asked),
        };
        found.map(|(number, line)| (number, Some(line))).map_err(|cause| {
            let (cause, help) = cause.split_at(cause.find('\n').unwrap_or(cause.len()));
            Failure::Failed(format!("{cause}{}{}{help}", quoted(&run.stdout), quoted(&run.stderr)))
        })
    }
}

/// A file's name is one word, whatever is in it, and a source file gets its interpreter.
fn words_of(command: &str) -> Result<Vec<String>> {
    let words = if Path::new(command).is_file() {
        Some(vec![command.into()])
    } else {
        shlex::split(command)
    };
    let mut words = words.context("--with has a quote that is not closed")?;
    ensure!(!words.is_empty(), "--with needs a command, such as 'python3 day18.py'");
    if words[0].contains('=')
        || words.iter().any(|word| ["|", "<", ">", "&&", ";"].contains(&&**word))
    {
        terminal::warning(
            "no shell runs the command\nhelp: for pipes or variables, write --with \"sh -c '…'\"",
        );
    }
    let first = PathBuf::from(&words[0]);
    match first.extension().and_then(|it| it.to_str()) {
        Some(language @ ("py" | "java")) => {
            ensure!(first.is_file(), "there is no file {}", words[0]);
            words.insert(0, if language == "py" { "python3" } else { "java" }.into());
        }
        _ if words.len() == 1 && first.is_file() => {
            words[0] = Path::new(".").join(first).to_string_lossy().into();
        }
        _ => {}
    }
    Ok(words)
}
