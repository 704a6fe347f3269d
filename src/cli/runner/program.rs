//! A command in any language as a solver.

use std::{
    cell::{Cell, RefCell},
    fs::{self, File, FileTimes},
    io::{self, Seek, Write},
    path::{Path, PathBuf},
    process::Command,
    rc::Rc,
    time::{Instant, UNIX_EPOCH},
};

use anyhow::{Context, Result, ensure};

use super::{
    Answer, Echo, Failure, Input, Job, Outcome, Times, Timing,
    capture::{Captured, quoted},
    output,
    process::Watch,
    scratch::{Scratch, Stage},
};
use crate::terminal;

/// The file that is a program's standard input, and that `{}` stands for.
const ROWS: &str = "rows.txt";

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
    /// The command for each part.
    words: [Vec<String>; 2],
    terms: Terms,
    pub literal: Option<fn(&str) -> String>,
    scratch: Scratch,
    stage: Option<Stage>,
    /// One run may answer both parts.
    last: RefCell<Option<(Rc<Input>, Run)>>,
    /// Unless it is seen to read our input, it is tried once on an empty one.
    may_listen: Cell<bool>,
    is_known_as_deaf: Cell<bool>,
}

impl Program {
    pub fn new(command: &str, terms: Terms) -> Result<Self> {
        let (words, scratch) = (words_of(command)?, Scratch::new()?);
        let mut words: [Vec<String>; 2] =
            ["1", "2"].map(|part| words.iter().map(|it| it.replace("{part}", part)).collect());
        let stage = terms.reads.as_ref().map(|name| Stage::new(&scratch, name, &mut words));
        let stage = stage.transpose()?;
        let adapter = terms.adapt.map(|adapt| adapt(&words[0], scratch.path()));
        let adapter = adapter.transpose()?.flatten();
        Ok(Self {
            may_listen: adapter.is_some().into(),
            literal: adapter.as_ref().map(|it| it.literal),
            words: adapter.map_or(words, |it| [it.words.clone(), it.words]),
            terms,
            scratch,
            stage,
            last: None.into(),
            is_known_as_deaf: false.into(),
        })
    }

    /// The end of a sentence about a program that ignores our input. The advice comes only once.
    pub fn deafness(&self) -> String {
        if self.is_known_as_deaf.replace(true) {
            return "seems not to read our input, so nothing is shrunk.".into();
        }
        let help = if self.stage.is_some() {
            "it must open the name that --reads gives in the current folder, and not in a fixed one"
        } else {
            "if it opens a file, name that with --reads; if it takes a path, write {} in the command"
        };
        format!(
            "gives the same answer for an empty input, so it seems not to read ours.\nhelp: {help}"
        )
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
                terminal::warning(format_args!("the program {}", self.deafness()));
            }
        }
        Ok(Answer {
            line: line.map(|line| format!("{:.200}", line.trim())),
            ..Answer::new(&text, times)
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
        self.terms.has_one_part || self.words[0] != self.words[1]
    }

    fn run(&self, part: u8, input: &Input, watch: &mut Watch) -> Run {
        if !input.settings.is_empty() {
            return Err(Failure::unchangeable("takes only an input", input));
        }
        let cannot_write = |error| Failure::Failed(format!("cannot be given its input: {error}"));
        let (command, mut stdin) = self.command(part, input).map_err(cannot_write)?;
        watch.restart();
        let run = Captured::from(command, watch)?;
        // Its standard input shares its position with ours, and most disks note when a file is read.
        let was_read = |path: &Path| path.metadata()?.accessed().map(|time| time > UNIX_EPOCH);
        let has_read = stdin.stream_position().is_ok_and(|at| at > 0)
            || self.input_files().any(|path| was_read(&path).unwrap_or(false));
        self.may_listen.set(self.may_listen.get() || has_read);
        if run.status.success() {
            return Ok(run.into());
        }
        Err(Failure::Failed(run.complaint() + self.advice_on(&run.stderr)))
    }

    fn advice_on(&self, complaint: &str) -> &'static str {
        let says = |words: &[&str]| words.iter().any(|words| complaint.contains(words));
        let lacks_a_file = says(&["No such file", "FileNotFound", "NoSuchFile", "ENOENT"])
            && !says(&["can't open file"]);
        match self.stage {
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
        let (mut command, stdin) = (Command::new(filled(&words[0])), File::open(&file)?);
        command.args(words[1..].iter().map(filled)).stdin(stdin.try_clone()?);
        // Python would leave its caches among the user's files.
        command.env("PYTHONDONTWRITEBYTECODE", "1").envs(input.env.iter().cloned());
        if let Some(stage) = &self.stage {
            stage.set(&mut command);
        }
        Ok((command, stdin))
    }

    /// The answer, and the line that it was taken from if there was any choice.
    fn answer_in<'a>(
        &self,
        run: &'a Captured,
        part: u8,
    ) -> Result<(String, Option<&'a str>), Failure> {
        let found = match run.stdout.rsplit_once(Adapter::RESULT) {
            Some((_, result)) if self.literal.is_some() => {
                let result = result.lines().next().unwrap_or_default();
                let number = output::last_number(result).ok().filter(|it| {
                    result.trim_end_matches(".0").starts_with(it.0) && !result.contains(' ')
                });
                let not_a_number =
                    || Failure::Failed(format!("returned {result:.200}, which is no whole number"));
                return Ok((number.ok_or_else(not_a_number)?.0.into(), None));
            }
            None if self.literal.is_some() => Err("ended before its function returned".into()),
            _ if self.is_for_one_part() => output::last_number(&run.stdout),
            _ => output::answer_to(&run.stdout, part, self.terms.is_one_part_asked),
        };
        found.map(|(number, line)| (number.replace(',', ""), Some(line))).map_err(|cause| {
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
            ensure!(
                first.is_file() || words[0].contains("{part}"),
                "there is no file {}",
                words[0]
            );
            words.insert(0, if language == "py" { "python3" } else { "java" }.into());
        }
        _ if words.len() == 1 && first.is_file() => {
            words[0] = Path::new(".").join(first).to_string_lossy().into();
        }
        _ => {}
    }
    Ok(words)
}
